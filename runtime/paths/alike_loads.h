// Where a big boat's loads are made only up to symmetry: a canonical state gives rows that are equal their
// loads in falling order.
#pragma once

#include <vector>

#include "runtime/model/model.h"
#include "runtime/paths/counts.h"

namespace river {

// How many loads this one stands for, in this canonical state.
std::vector<Counts::Ratio> loads_alike(const Symmetry& symmetry, const State& state, const Action& action);

// The action that does to `state` what this one does to its canonical form.
Action with_real_names(const Symmetry& symmetry, const State& state, const Action& action);

}  // namespace river
