// Numbers states 0, 1, 2, … in the order that they are added, so that facts about them can sit in arrays.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "runtime/batch/rows.h"

namespace river {

class StateIndex {
 public:
  explicit StateIndex(std::size_t words) : words_(words) {}

  // The state's number, and whether it is new.
  std::pair<std::uint32_t, bool> add(const Batch& rows, std::size_t row);
  std::optional<std::uint32_t> find(const Batch& rows, std::size_t row) const;

  std::span<const Word> operator[](std::uint32_t number) const { return {&states_[number * words_], words_}; }
  std::size_t size() const { return states_.size() / words_; }

 private:
  std::size_t slot_of(const Word* state, std::size_t stride) const;

  std::size_t words_;
  std::vector<Word> states_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(4);  // 0 is empty, else the number plus 1
};

}  // namespace river
