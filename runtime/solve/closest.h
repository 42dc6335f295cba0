#pragma once

#include <optional>

#include "runtime/solve/solve.h"

namespace river {

// A best way to a reachable state that meets as many parts of the goal as any; nothing if the search gives
// up. The Model must have a goal.
std::optional<Path> closest_to_goal(const Model& model, const SearchOptions& options);

}  // namespace river
