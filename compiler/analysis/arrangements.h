#pragma once

#include <map>
#include <optional>
#include <vector>

#include "compiler/analysis/transition.h"

namespace river {

// The groups of fields that moves only rearrange. Their parity is left to `find_checksums`.
std::vector<Arrangement> find_arrangements(const Model& model, const std::vector<Transition>& transitions);

// For each written field of the group, the field whose value it takes; nothing if the transition does more
// to them than rearrange.
std::optional<std::map<std::uint32_t, std::uint32_t>> rearrangement(const Graph& graph,
                                                                    const Transition& transition,
                                                                    const std::vector<std::uint32_t>& group);

}  // namespace river
