// Which of several refused moves the player most likely meant.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/model/model.h"

namespace river::cli {

// The index of the action whose guard comes nearest to holding; the first wins a tie.
std::size_t furthest(const Model& model, const State& state, const std::vector<Action>& actions);

}  // namespace river::cli
