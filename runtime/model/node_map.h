// A map from nodes to small values. Unrolling makes thousands of short-lived ones, so it takes no
// allocation for each entry.
#pragma once

#include <utility>
#include <vector>

#include "runtime/model/graph.h"

namespace river {

template <class Value>
class NodeMap {
 public:
  const Value* find(Node node) const {
    const Slot& slot = slots_[place_of(node)];
    return slot.used ? &slot.value : nullptr;
  }

  void set(Node node, Value value) {
    Slot& slot = slots_[place_of(node)];
    const bool added = !slot.used;
    slot = {node, true, value};
    if (!added || 2 * ++size_ < slots_.size()) return;
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(4 * slots_.size()))) {
      if (old.used) slots_[place_of(old.node)] = old;
    }
  }

 private:
  struct Slot {
    Node node{};
    bool used = false;
    Value value{};
  };

  std::size_t place_of(Node node) const {
    std::size_t place = std::uint64_t{id(node) * 0x9E3779B1} * slots_.size() >> 32;
    while (slots_[place].used && slots_[place].node != node) place = (place + 1) & (slots_.size() - 1);
    return place;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::size_t size_ = 0;
};

}  // namespace river
