#pragma once

#include <map>
#include <optional>
#include <vector>

#include "runtime/model/effort.h"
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

// The same, which tells through `effort` whether some moves had to stay whole.
std::vector<Transition> transitions_of(Model& model, Effort& effort);

// For each of some groups that share no field, the transitions that write or fix a field of it, with only
// those fields in their `writes` and `known`.
std::vector<std::vector<Transition>> transitions_by_group(
    const std::vector<Transition>& transitions, const std::vector<std::vector<std::uint32_t>>& groups);

// For each written field of the group, the field whose value it takes; nothing if the transition does more
// to them than rearrange.
std::optional<std::map<std::uint32_t, std::uint32_t>> rearrangement(const Graph& graph,
                                                                    const Transition& transition,
                                                                    const std::vector<std::uint32_t>& group);

}  // namespace river
