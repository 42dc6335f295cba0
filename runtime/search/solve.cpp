#include "runtime/search/best_paths.h"
#include "runtime/search/faults.h"
#include "runtime/search/search.h"

namespace river {
namespace {

// Up to this many states, every best solution is traced, so that the one printed is the first in the order
// of the file's moves: the one that a reader of the file expects.
constexpr std::uint64_t kMostStatesForFirstSolution = 50'000;

std::vector<Chunk> nearest_goals(Engine& engine, Explorer& explorer, std::int64_t& lower_bound) {
  try {
    do {
      lower_bound = explorer.last().depth.cost;
      if (std::vector<Chunk> goals = explorer.goals(); !goals.empty()) return goals;
      lower_bound = fold(Op::kAdd, lower_bound, explorer.step_cost().value_or(0));
    } while (explorer.advance());
  } catch (const BatchFault&) {
    report_fault(engine, explorer);
  }
  lower_bound = 0;
  return {};
}

}  // namespace

SolveResult solve(const Model& model, const SolveRequest& request, const SearchOptions& options) {
  Engine engine(model, options);
  SolveResult result{.stats = {"bfs"}};
  std::optional<Explorer> explorer;
  const auto finish = [&] {
    result.stats.stored = explorer ? explorer->stored() : 0;
    result.stats.seconds = engine.budget.elapsed();
  };
  const bool count = request.count || request.each_solution;
  result.limit = within_budget([&] {
    explorer.emplace(engine, Explorer::Way{.by_cost = true, .keep_layers = true});
    const std::vector<Chunk> goals = nearest_goals(engine, *explorer, result.cost);
    if (goals.empty()) {
      if (count) result.solutions = "0";
      return;
    }
    const bool all = count || explorer->stored() <= kMostStatesForFirstSolution;
    BestPaths paths(engine, *explorer, goals, all ? BestPaths::Keep::kAll : BestPaths::Keep::kOne);
    result.path = paths.first();
    if (count) result.solutions = paths.count();
    finish();
    if (request.before_solutions) request.before_solutions(result);
    if (request.each_solution) paths.for_each(request.each_solution);
  });
  finish();
  return result;
}

}  // namespace river
