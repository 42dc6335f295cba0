#pragma once

#include <vector>

#include "runtime/model/effort.h"
#include "runtime/model/model.h"

namespace river {

// Moves that together do what this one does, of which at most one applies in any state. A move that
// indexes an array by a field, as in `board[gap] = 0`, picks among all the cells; split by the value of that
// field, each case touches only its own. Each case is simplified by `assuming_guard`.
// Once the effort is used up, a move stays whole.
std::vector<Move> cases_of(Graph& graph, const Move& move, Effort& effort);

}  // namespace river
