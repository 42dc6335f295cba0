#include <utility>

#include "runtime/guided/informed.h"
#include "runtime/paths/best_paths.h"
#include "runtime/paths/faults.h"

namespace river {

std::optional<Path> follow_bounds(Engine& engine, Estimator& estimator, Word bound) {
  const Columns columns = engine.packed.columns;
  const Expansion expansion(engine.packed, {.cost = true, .trace = true});
  const BatchCondition goal(engine.packed, engine.packed.goal);
  Machine machine(engine.kernels);
  Rows state(columns.words);
  state.append(engine.packed.encoding.pack(engine.model.start));
  Path path;
  std::vector<Word> next;
  Expander expander(expansion, engine.kernels, [&](Rows& rows) {
    const Word* bounds = estimator.bounds(0, rows);
    for (std::size_t row = 0; row < rows.count && next.empty(); ++row) {
      if (bounds[row] >= bound || columns.cost_of(rows, row) != bound - bounds[row]) continue;
      next = rows.row(row, columns.words);
      bound = bounds[row];
      path.push_back({engine.packed.action(rows, row)});
    }
  });
  try {
    while (engine.kernels.select(goal.test(machine, state), 1).count == 0) {
      engine.budget.check();
      expander.expand(state);
      expander.flush();
      if (next.empty()) return std::nullopt;
      state.count = 0;
      state.append(std::exchange(next, {}));
    }
  } catch (const BatchFault&) {
    return std::nullopt;  // the full search reports it
  }
  return with_true_costs(engine.model, std::move(path));
}

void search_astar(Informed informed, const SolveRequest& request) {
  Engine& engine = informed.engine;
  SolveResult& result = informed.result;
  result.stats.strategy = "astar";
  const std::span<const Word> words(kRowNumbers.data(), engine.packed.columns.words);
  for (std::optional<std::int64_t> limit = informed.first_limit; limit;) {
    engine.proved_cost = result.cost;
    Explorer explorer(engine, {.by_cost = true, .keep_layers = true});
    explorer.sift_with([&](unsigned member, Batch& rows, std::int64_t cost) {
      informed.estimator.sift(member, rows, *limit - cost, words);
    });
    std::vector<Chunk> goals;
    try {
      for (goals = explorer.goals(); goals.empty() && explorer.advance();) {
        result.stats.stored = explorer.stored();
        goals = explorer.goals();
      }
    } catch (const BatchFault&) {
      report_fault(engine, explorer);
    }
    if (!goals.empty()) return trace_solutions(engine, explorer, goals, request, result);
    limit = informed.next_limit(*limit, explorer.stored(), true);
  }
}

}  // namespace river
