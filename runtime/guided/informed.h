// The searches that use lower bounds.
#pragma once

#include "runtime/estimate/estimator.h"
#include "runtime/search/explorer.h"

namespace river {

// What they share. They leave their answer in the result, in the terms of the searched Model.
struct Informed {
  Engine& engine;
  Estimator& estimator;
  SolveResult& result;  // its `cost` comes in as a proved lower bound, and stays one until there is a path

  // The start's bound. Passes begin there even if more is proved, as the early ones show what tables are
  // needed.
  std::int64_t first_limit = 0;

  // After a pass within `limit` that met this many states and no goal, the next limit; nothing if no state
  // was cut off, so that there is no solution. It may build larger tables.
  std::optional<std::int64_t> next_limit(std::int64_t limit, std::uint64_t states, bool may_overshoot);

  std::uint64_t states_before = 0;
  std::int64_t step = 0;
};

// Where the start's bound is exact, there may be a great many best solutions, and A* would meet them all.
// This follows one for as long as each move brings the bound down by all that it costs.
std::optional<Path> follow_bounds(Engine& engine, Estimator& estimator, Word bound);

// A* as Zhou and Hansen's breadth-first heuristic search: the plain search, leaving out the states whose
// bound shows that they are on no solution within a limit, which rises until there is one.
void search_astar(Informed informed, const SolveRequest& request);

// Even at IDA*'s greatest depth, a total of moves that cost this much fits a field.
inline constexpr std::int64_t kMostDivingCost = 1 << 20;

// Korf's IDA*, which stores no states. Throws StrategyError if a move may be free. Past `most_expanded`
// states it gives up for want of the memory that would have spared it meeting them again.
void search_idastar(Informed informed, std::uint64_t most_expanded = UINT64_MAX);

// Beam search: each ring keeps only the states that seem nearest. The beam widens while that is cheap.
void search_quickly(Informed informed);

}  // namespace river
