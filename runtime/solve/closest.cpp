#include "runtime/solve/closest.h"

#include "runtime/model/tape.h"
#include "runtime/search/goals.h"

namespace river {

// Bisects on the shortfall. Searches that succeed end early, so few go through every state.
std::optional<Path> closest_to_goal(const Model& model, const SearchOptions& options) {
  Model relaxed = model;
  const Node missing = shortfall(relaxed);
  Tape at_end(relaxed.graph, std::array{missing});
  const auto missing_in = [&](const State& state) {
    at_end.run(state);
    return at_end.value(0);
  };
  SearchOptions remaining = options;
  Path best;
  for (std::int64_t too_few = 0, enough = missing_in(model.start); too_few + 1 < enough;) {
    const std::int64_t allowed = too_few + (enough - too_few) / 2;
    relaxed.goal = {relaxed.graph.less(missing, relaxed.graph.constant(allowed + 1))};
    SolveResult result = solve(relaxed, {}, remaining);
    if (result.limit) return std::nullopt;
    if (remaining.seconds) *remaining.seconds -= result.stats.seconds;
    if (!result.path) {
      too_few = allowed;
      continue;
    }
    best = std::move(*result.path);
    enough = missing_in(best.back().state);
  }
  return best;
}

}  // namespace river
