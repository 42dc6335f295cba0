// The searches. They throw FaultError, with the path from the start, where the puzzle goes wrong.
// No result depends on the number of threads or on the kind of set.
#pragma once

#include "runtime/search/search.h"

namespace river {

// The Model must have a goal. Throws StrategyError and EstimateError.
SolveResult solve(const Model& model, const SolveRequest& request = {}, const SearchOptions& options = {});

struct RingsResult {
  std::vector<std::uint64_t> sizes;  // after giving up, the rings that were finished
  std::uint64_t states = 0;
  std::optional<Limit> limit;
  std::vector<std::vector<State>> members;  // each ring, sorted; empty if more states than asked for
  std::optional<State> farthest;            // one state of the last ring, the same on every run
  SearchStats stats;
};

// `each_ring` sees the result so far, whenever a ring is added to it.
RingsResult rings(const Model& model, std::uint64_t most_members = 0, const SearchOptions& options = {},
                  const std::function<void(const RingsResult&)>& each_ring = {});

// What the searches would do with this Model, for `river explain`.
struct SearchPlan {
  std::string strategy;                 // "bfs"
  std::string reason;                   // "every move costs 1, so the first ring with a goal is the best"
  std::vector<std::string> symmetries;  // each as a phrase
  std::string symmetry_use;             // whether they are used, and why
  std::string bounds;                   // where A* and IDA* would get their lower bounds, if anywhere
  SetKind set = SetKind::kHash;
  std::string set_reason;
  std::string vector_target;
  std::uint64_t unrolled_moves = 0;    // one for each move, and each load of a small boat
  std::uint64_t enumerated_moves = 0;  // crossings whose loads are found at run time
  std::uint64_t instructions = 0;
};

// Throws OutOfBudget.
SearchPlan plan_search(const Model& model, const SearchOptions& options = {});

// The instruction sets that this machine can run the evaluator on, best first.
std::vector<std::string> vector_targets();

}  // namespace river
