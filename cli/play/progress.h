// Which of several refused moves the player most likely meant.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/model/model.h"

namespace river::cli {

struct Furthest {
  std::size_t index = 0;
  bool fits = false;  // whether it passes the equations that tell such moves apart
};

// The action whose guard comes nearest to holding; the first wins a tie.
Furthest furthest(const Model& model, const State& state, const std::vector<Action>& actions);

}  // namespace river::cli
