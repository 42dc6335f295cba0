#include "runtime/store/state_index.h"

namespace river {

std::size_t StateIndex::slot_of(const Word* state, std::size_t stride) const {
  std::uint64_t hash = 0;
  for (std::size_t word = 0; word < words_; ++word)
    hash = (hash ^ hash >> 32 ^ state[word * stride]) * 0x9E3779B97F4A7C15;
  const auto holds_state = [&](std::uint32_t slot) {
    for (std::size_t word = 0; word < words_; ++word) {
      if (states_[(slot - 1) * words_ + word] != state[word * stride]) return false;
    }
    return true;
  };
  std::size_t at = (hash >> 32) * slots_.size() >> 32;
  while (slots_[at] != 0 && !holds_state(slots_[at])) at = (at + 1) & (slots_.size() - 1);
  return at;
}

std::optional<std::uint32_t> StateIndex::find(const Batch& rows, std::size_t row) const {
  const std::uint32_t slot = slots_[slot_of(rows.data + row, rows.stride)];
  return slot == 0 ? std::nullopt : std::optional(slot - 1);
}

std::pair<std::uint32_t, bool> StateIndex::add(const Batch& rows, std::size_t row) {
  std::uint32_t& slot = slots_[slot_of(rows.data + row, rows.stride)];
  if (slot != 0) return {slot - 1, false};
  for (std::size_t word = 0; word < words_; ++word) states_.push_back(rows.column(word)[row]);
  const auto count = static_cast<std::uint32_t>(size());
  slot = count;
  if (std::size_t{2} * count > slots_.size()) {
    slots_.assign(2 * slots_.size(), 0);
    for (std::uint32_t number = 0; number < count; ++number)
      slots_[slot_of(&states_[number * words_], 1)] = number + 1;
  }
  return {count - 1, true};
}

}  // namespace river
