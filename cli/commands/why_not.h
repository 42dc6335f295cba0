#pragma once

#include "compiler/compile.h"
#include "runtime/output/why_not.h"
#include "runtime/solve/solve.h"

namespace river::cli {

// Spends about a second on an unsolvable puzzle: its closest state, and single changes that make it solvable.
output::WhyNot ask_why_not(const Compiled& puzzle, const SolveResult& proof, SearchOptions options,
                           const std::function<void(const output::WhyNot&)>& so_far);

}  // namespace river::cli
