#include "runtime/search/closest.h"

#include "runtime/model/describer.h"
#include "runtime/model/tape.h"

namespace river {
namespace {

// How many parts of the goal a state fails. Where banks hold entities, each one out of place counts.
Node shortfall(Model& model) {
  Graph& graph = model.graph;
  constexpr Range kCounts{0, 1'000'000'000};
  const bool counts_heads = model.describer && !model.describer->scene().entities.empty();
  Node total = Node::kFalse;
  for (const Node part : graph.conjuncts(model.goal->holds)) {
    const Expression test = graph[part];
    const auto [a, b, unused] = test.operands;
    const bool by_heads = counts_heads && test.op == Op::kEqual && graph.range(a).within(kCounts) &&
                          graph.range(b).within(kCounts);
    total = graph.add(total, by_heads ? graph.apply(Op::kMax, graph.subtract(a, b), graph.subtract(b, a))
                                      : graph.negate(part));
  }
  return total;
}

}  // namespace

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
