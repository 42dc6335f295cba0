// What interval arithmetic proves about a Model: the values that each field can reach, and faults that
// can never happen.
#pragma once

#include <vector>

#include "runtime/model/effort.h"
#include "runtime/model/model.h"

namespace river {

// For each field, a range that holds its value in every state that the start can reach.
std::vector<Range> reachable_ranges(const Model& model);

// The fault without those of its cases that contradict themselves, such as `x < 3 and x + 1 > 3`.
Node possible_faults(Graph& graph, Node fault, Effort& effort);

}  // namespace river
