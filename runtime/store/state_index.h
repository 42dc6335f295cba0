// Numbers states 0, 1, 2, … in the order that they are added, so that facts about them can sit in arrays.
// Any number of threads may look states up while none adds.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/kernels/rows.h"

namespace river {

class StateIndex {
 public:
  explicit StateIndex(std::size_t words) : words_(words), slots_(2 * (words + 1)) {}

  // Makes room for this many states in all.
  void reserve(std::size_t states);

  // The state's number, and whether it is new.
  std::pair<std::uint32_t, bool> add(const Batch& rows, std::size_t row);

  std::optional<std::uint32_t> find(const Batch& rows, std::size_t row) const {
    const Word number = slots_[slot_of(rows.data + row, rows.stride)];
    return number == 0 ? std::nullopt : std::optional(number - 1);
  }

  // Asks for the memory that `add` or `find` will read.
  void prefetch(const Batch& rows, std::size_t row) const {
    __builtin_prefetch(&slots_[home_of(rows.data + row, rows.stride)]);
  }

  std::span<const Word> operator[](std::uint32_t number) const { return {&states_[number * words_], words_}; }
  std::size_t size() const { return size_; }

 private:
  std::size_t home_of(const Word* state, std::size_t stride) const {
    std::uint64_t hash = 0;
    for (std::size_t word = 0; word < words_; ++word)
      hash = (hash ^ hash >> 32 ^ state[word * stride]) * 0x9E3779B97F4A7C15;
    return ((hash >> 32) * capacity_ >> 32) * (words_ + 1);
  }

  std::size_t slot_of(const Word* state, std::size_t stride) const {
    for (std::size_t at = home_of(state, stride);;
         at = at + words_ + 1 == slots_.size() ? 0 : at + words_ + 1) {
      Word differs = 0;
      for (std::size_t word = 0; word < words_; ++word)
        differs |= slots_[at + 1 + word] ^ state[word * stride];
      if (differs == 0 || slots_[at] == 0) return at;
    }
  }

  void place(std::size_t slot, std::uint32_t number);

  std::size_t words_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 2;
  std::vector<Word> states_;
  std::vector<Word> slots_;  // each is the number plus 1, or 0 if empty, and then the state
};

}  // namespace river
