// A list of whole numbers of one width, which can be any size. Counting solutions is one addition for each
// move on a best path, so they lie side by side in plain 64-bit limbs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace river {

class Counts {
 public:
  struct Ratio {
    std::uint64_t times = 1;
    std::uint64_t over = 1;
  };

  explicit Counts(std::size_t limbs = 1) : limbs_(limbs) {}

  std::size_t limbs() const { return limbs_; }
  const std::uint64_t* operator[](std::size_t index) const { return &data_[index * limbs_]; }
  std::uint64_t* operator[](std::size_t index) { return &data_[index * limbs_]; }

  void assign_zeros(std::size_t size) { data_.assign(size * limbs_, 0); }
  void push_back(const std::uint64_t* count) { data_.insert(data_.end(), count, count + limbs_); }
  void append(const Counts& others) { data_.insert(data_.end(), others.data_.begin(), others.data_.end()); }

  // Enough limbs for any sum of up to 2^32 of these.
  std::size_t limbs_for_sums() const;

  // Adds `terms[from[i]]` to `(*this)[to[i]]`, for each i. The terms are no wider than these.
  void add(std::span<const std::uint32_t> to, const Counts& terms, const std::uint32_t* from);

  // Adds one of the terms, multiplied by each ratio in turn. Every product must be whole, and the sum must
  // fit.
  void add_scaled(std::size_t to, const Counts& terms, std::size_t from, std::span<const Ratio> ratios);

  std::string decimal(std::size_t index) const;

 private:
  std::size_t limbs_;
  std::vector<std::uint64_t> data_;
};

}  // namespace river
