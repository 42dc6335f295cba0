// Sums and parities that no move changes. Give each feature of a state an unknown weight. That a move keeps
// the weighted sum is then a few linear equations in the weights, and every solution, modulo a prime, is an
// invariant. This finds the fifteen puzzle's parity, the cube's twists and peg solitaire's position classes.
#pragma once

#include "runtime/model/transition.h"

namespace river {

// Adds the checksums, and settles the parity of each permutation, in the Model's invariants.
void find_checksums(Model& model, const std::vector<Transition>& transitions);

}  // namespace river
