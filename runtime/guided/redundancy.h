// Pairs of moves that no search needs to play one after the other: the second undoes the first, or a single
// move does the same, or they commute and are out of order. Each rule swaps the pair for a cheaper, shorter
// or earlier sequence, so the least of the best solutions has no such pair.
#pragma once

#include <vector>

#include "runtime/batch/packed_model.h"

namespace river {

// [first * branches + second]. Empty if there are too many moves to compare.
std::vector<std::uint8_t> redundant_pairs(PackedModel& model);

}  // namespace river
