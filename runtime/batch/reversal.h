// Moves run backwards. The value that a field had before a move is often plain: the guard fixed it, or a
// write holds it in a form that can be undone. Any other becomes a choice, which the guard then checks.
#pragma once

#include <optional>

#include "runtime/batch/packed_model.h"

namespace river {

struct Reversal {
  // The successors of a state are the safe states with a move to it, and the actions are those moves.
  PackedModel model;
  // How many states before each state are tried, at most. It is the number of moves if all can be undone.
  double tries = 0;
};

// Nothing where a big boat's loads are ordered by symmetry, or its crossings cannot be undone.
std::optional<Reversal> reverse_moves(const PackedModel& forward);

}  // namespace river
