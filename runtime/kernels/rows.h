// States travel in batches, stored by column: word 0 of every state, then word 1, and so on.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <vector>

#include "runtime/model/encoding.h"

namespace river {

// Enough states to make the cost of dispatching an instruction small, and few enough that the columns in
// use stay in the second-level cache.
inline constexpr std::size_t kBatch = 2048;

// Instructions work on whole groups, so they read and write up to this many lanes past a batch's end.
inline constexpr std::size_t kGroup = 32;

// The odd cache line keeps the columns from competing for the same cache sets.
inline constexpr std::size_t kStride = kBatch + kGroup + 16;

// One bit for each row of a batch.
struct alignas(64) Mask {
  std::array<std::uint64_t, kBatch / 64> words;
};

struct Batch {
  Word* data = nullptr;
  std::size_t stride = 0;
  std::size_t count = 0;

  Word* column(std::size_t index) const { return data + index * stride; }
  Batch slice(std::size_t first, std::size_t rows) const { return {data + first, stride, rows}; }

  // Orders states by their words, to choose among them in a way that does not depend on threads.
  bool starts_below(const Batch& other, std::size_t words) const {
    std::size_t word = 0;
    while (word + 1 < words && *column(word) == *other.column(word)) ++word;
    return *column(word) < *other.column(word);
  }

  std::vector<Word> row(std::size_t index, std::size_t columns) const {
    std::vector<Word> words(columns);
    for (std::size_t i = 0; i < columns; ++i) words[i] = column(i)[index];
    return words;
  }
};

// Memory that starts on a cache line and is not cleared, so that pages never used are never touched.
class Lines {
 public:
  Lines() = default;
  explicit Lines(std::size_t bytes) : data_(static_cast<std::byte*>(::operator new(bytes, kAlignment))) {}
  std::byte* data() const { return data_.get(); }

 private:
  static constexpr std::align_val_t kAlignment{64};
  struct Free {
    void operator()(std::byte* data) const { ::operator delete(data, kAlignment); }
  };
  std::unique_ptr<std::byte, Free> data_;
};

// A batch that owns room for kBatch rows.
class Rows : public Batch {
 public:
  explicit Rows(std::size_t columns) : memory_(columns * kStride * sizeof(Word)) {
    data = reinterpret_cast<Word*>(memory_.data());
    stride = kStride;
  }

  Batch end() const { return slice(count, 0); }
  bool fits(std::size_t rows) const { return count + rows <= kBatch; }

  void append(const Batch& rows, std::size_t columns) {
    for (std::size_t i = 0; i < columns; ++i) std::copy_n(rows.column(i), rows.count, column(i) + count);
    count += rows.count;
  }

  void append(std::span<const Word> words) {
    for (std::size_t i = 0; i < words.size(); ++i) column(i)[count] = words[i];
    ++count;
  }

 private:
  Lines memory_;
};

// What the columns of a row hold. Only those that a search asks for are filled.
struct Columns {
  std::uint32_t words = 1;  // the state comes first

  std::uint32_t key() const { return words; }         // two: where the state belongs in a set
  std::uint32_t cost() const { return words + 2; }    // two: the move's cost, low half first
  std::uint32_t branch() const { return words + 4; }  // which move it was
  std::uint32_t origin() const { return words + 5; }  // the row that it came from
  std::uint32_t load() const { return words + 6; }    // the rest: a load that was enumerated

  std::int64_t cost_of(const Batch& rows, std::size_t row) const {
    return std::int64_t{rows.column(cost() + 1)[row]} << 32 | rows.column(cost())[row];
  }
};

}  // namespace river
