// When `auto` turns to lower bounds, and the search that it then runs.
#pragma once

#include "runtime/estimate/guidance.h"
#include "runtime/search/engine.h"

namespace river {

// Whether the puzzle is too large to explore in the time that tables would take.
bool is_worth_tables(const Engine& engine);

// Whether IDA* can stand in for a search that stores its states, and find as few moves.
bool can_dive(const Engine& engine);

// Tables that only hide fields are too often weak to give up a search from both ends that still fits.
bool may_leave_both_ends(const Engine& engine, const Guidance& guidance);

// Solves the original Model. Running out of memory, kAuto goes on from A* to IDA*.
SolveResult solve_informed(const Guidance& guidance, const SolveRequest& request,
                           const SearchOptions& options, std::int64_t lower_bound);

}  // namespace river
