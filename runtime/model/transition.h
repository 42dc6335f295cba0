#pragma once

#include <map>
#include <optional>
#include <vector>

#include "runtime/model/model.h"

namespace river {

// One case of a move, as proofs and abstractions see it.
struct Transition {
  std::uint32_t move = 0;
  Node guard{};
  Node cost{};
  std::vector<Write> writes;
  std::map<std::uint32_t, std::int64_t> known;  // the fields whose value the guard fixes
};

// It needs the Model's encoding, to leave out the fields that never change.
std::vector<Transition> transitions_of(Model& model);

// For each written field of the group, the field whose value it takes; nothing if the transition does more
// to them than rearrange.
std::optional<std::map<std::uint32_t, std::uint32_t>> rearrangement(const Graph& graph,
                                                                    const Transition& transition,
                                                                    const std::vector<std::uint32_t>& group);

}  // namespace river
