// A solution in two stages, as Thistlethwaite and Kociemba solve the cube, for any puzzle whose pieces turn.
// Some of its moves turn no piece. The first stage turns every piece the right way, and brings each to a
// place from which those moves can take it home. The second uses only those moves. Each is a far smaller
// puzzle.
#pragma once

#include <optional>

#include "runtime/estimate/estimator.h"

namespace river {

// In the original Model. Nothing if the puzzle has no such stages, or they do not solve it. Throws
// OutOfBudget.
std::optional<Path> solve_in_stages(const Guidance& guidance, Engine& engine);

}  // namespace river
