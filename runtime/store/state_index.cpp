#include "runtime/store/state_index.h"

#include <algorithm>

namespace river {

void StateIndex::place(std::size_t slot, std::uint32_t number) {
  slots_[slot] = number + 1;
  std::ranges::copy((*this)[number], &slots_[slot + 1]);
}

void StateIndex::reserve(std::size_t states) {
  if (2 * states <= capacity_) return;
  capacity_ = std::max(3 * states, 2 * capacity_);
  slots_.assign(capacity_ * (words_ + 1), 0);
  for (std::uint32_t number = 0; number < size_; ++number) place(slot_of((*this)[number].data(), 1), number);
}

std::pair<std::uint32_t, bool> StateIndex::add(const Batch& rows, std::size_t row) {
  reserve(size_ + 1);
  const std::size_t slot = slot_of(rows.data + row, rows.stride);
  if (slots_[slot] != 0) return {slots_[slot] - 1, false};
  for (std::size_t word = 0; word < words_; ++word) states_.push_back(rows.column(word)[row]);
  const auto number = static_cast<std::uint32_t>(size_++);
  place(slot, number);
  return {number, true};
}

}  // namespace river
