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

namespace {

// Returns the number of states met, or nothing if a solution was among them.
std::optional<std::uint64_t> astar_pass(Informed& informed, const SolveRequest& request, std::int64_t limit) {
  Engine& engine = informed.engine;
  const std::span<const Word> words(kRowNumbers.data(), engine.packed.columns.words);
  Explorer explorer(engine, {.by_cost = true, .keep_layers = true});
  explorer.sift_with([&](unsigned member, Batch& rows, std::int64_t cost) {
    informed.estimator.sift(member, rows, limit - cost, words);
  });
  std::vector<Chunk> goals;
  try {
    for (goals = explorer.goals(); goals.empty() && explorer.advance();) {
      informed.result.stats.stored = explorer.stored();
      goals = explorer.goals();
    }
  } catch (const BatchFault&) {
    report_fault(engine, explorer);
  }
  if (goals.empty()) return explorer.stored();
  trace_solutions(engine, explorer, goals, request, informed.result);
  return std::nullopt;
}

}  // namespace

void search_astar(Informed informed, const SolveRequest& request) {
  informed.result.stats.strategy = "astar";
  for (std::optional<std::int64_t> limit = informed.first_limit; limit;) {
    informed.engine.proved_cost = informed.result.cost;
    const std::optional<std::uint64_t> states = astar_pass(informed, request, *limit);
    if (!states) return;
    limit = informed.next_limit(*limit, *states, true);
  }
}

}  // namespace river
