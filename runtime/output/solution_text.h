// Solutions as text. In every layout a step is its number, a full stop, a space and its label, and the label
// ends at two spaces or at the end of the line; so the steps can be read back from the page.
#pragma once

#include <string>

#include "runtime/output/screen/line.h"
#include "runtime/output/trail.h"
#include "runtime/output/why_not.h"
#include "runtime/solve/solve.h"

namespace river::output {

// What the search proved: solved and at what cost, unsolvable, or how far it got.
Lines solve_summary(const Model& model, const SolveResult& result);

// Ends the line with "solved in 7 crossings, the fewest possible." The result must have a path.
Line add_solved(Line line, const Model& model, const SolveResult& result);

Lines unsafe_goal_summary(const Model& model, const std::string& reason);

// What follows "no solution": the changes that would help, and the closest state. Throws TrailError.
Lines why_not_lines(const Model& model, const WhyNot& why, const Screen& screen);

// The start, then each step with the state that it leads to. Throws TrailError.
Lines path_lines(const Model& model, const Path& path, const Screen& screen);

// The same, and then the moves on one line if they are many and short.
Lines solution_lines(const Model& model, const Path& path, const Screen& screen);

// The moves that lead to a mistake, with the variables in place of any `show`.
Lines trail_lines(const Model& model, const Trail& trail, const Screen& screen);

}  // namespace river::output
