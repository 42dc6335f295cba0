#include "runtime/estimate/informed.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/estimate/stages.h"
#include "runtime/model/tape.h"
#include "runtime/search/best_paths.h"
#include "runtime/search/faults.h"

namespace river {
namespace {

// A limit that adds fewer states than this many times the last is raised by twice as much the next time.
constexpr double kLeastGrowth = 2.5;
constexpr double kMostGrowth = 16;
constexpr std::uint64_t kTellingPass = 10'000;

Path in_original(const Guidance& guidance, const Path& path) {
  if (!guidance.tokens) return path;
  Stepper stepper(*guidance.original);
  Path real;
  for (const Step& step : path) {
    real.push_back(stepper
                       .attempt(real.empty() ? guidance.original->start : real.back().state,
                                {guidance.tokens->moves[step.action.move]})
                       .value());
  }
  return real;
}

// Where the start's bound is exact, there may be a great many best solutions, and A* would meet them all.
// This follows one for as long as each move brings the bound down by all that it costs.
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

void check_estimate(const Model& model, const Path& path, std::int64_t cost) {
  Tape estimate(model.graph, std::array{*model.estimate});
  for (std::size_t steps = 0; steps <= path.size(); ++steps) {
    if (steps > 0) cost -= path[steps - 1].cost;
    estimate.run(steps == 0 ? model.start : path[steps - 1].state);
    if (estimate.value(0) > cost)
      throw EstimateError({path.begin(), path.begin() + static_cast<std::ptrdiff_t>(steps)},
                          estimate.value(0), cost);
  }
}

}  // namespace

std::optional<std::int64_t> Informed::next_limit(std::int64_t limit, std::uint64_t states,
                                                 bool may_overshoot) {
  const std::optional<std::int64_t> excess = estimator.take_least_excess();
  if (!excess || estimator.rules_out_start()) return std::nullopt;
  result.cost = std::max(result.cost, fold(Op::kAdd, limit, *excess));
  const double growth =
      static_cast<double>(states) / static_cast<double>(std::max<std::uint64_t>(states_before, 1));
  const bool slow = may_overshoot && growth < kLeastGrowth && states > kBatch;
  step = std::max(*excess, slow && step < INT32_MAX                                ? 2 * step
                           : growth < kLeastGrowth * kLeastGrowth && may_overshoot ? step
                                                                                   : 0);
  states_before = states;
  // Every limit up to the proved bound is still to come, though small passes say little about large ones.
  const double passes =
      states < kTellingPass
          ? 1
          : std::min(static_cast<double>(result.cost - limit) / static_cast<double>(step), 2.0);
  if (estimator.grow_for(static_cast<double>(states),
                         std::pow(std::clamp(growth, kLeastGrowth, kMostGrowth), std::max(passes, 1.0)))) {
    states_before = may_overshoot ? 0 : states;
    step = *excess;
  }
  return fold(Op::kAdd, limit, step);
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

SolveResult solve_informed(const Guidance& guidance, const SolveRequest& request,
                           const SearchOptions& options, std::int64_t lower_bound) {
  const Model& original = *guidance.original;
  Engine engine(guidance.searched(), options);
  SolveResult result{.cost = lower_bound,
                     .stats = {options.strategy == Strategy::kIdastar ? "idastar" : "astar"}};
  result.proof = original.estimate ? Proof::kTrustsEstimate : Proof::kComplete;
  const auto translated = [&](SolveResult found) {
    found.stats.seconds = engine.budget.elapsed();
    if (found.path) found.path = in_original(guidance, *found.path);
    if (found.path && original.estimate) check_estimate(original, *found.path, found.cost);
    return found;
  };
  SolveRequest inner{.count = request.count};
  if (request.each_solution)
    inner.each_solution = [&](const Path& path) {
      return request.each_solution(in_original(guidance, path));
    };
  if (request.before_solutions)
    inner.before_solutions = [&](const SolveResult& found) { request.before_solutions(translated(found)); };

  std::optional<Path> staged;
  engine.proved_cost = lower_bound;
  result.limit = within_budget([&] {
    Estimator estimator(engine, guidance);
    const Word first = estimator.bound_of(engine.model.start);
    if (first >= Estimator::kDead) return;
    if (!guidance.is_guess) result.cost = std::max<std::int64_t>(result.cost, first);
    const Informed informed{engine, estimator, result, first};
    const bool wants_one = !request.count && !request.each_solution;
    const bool may_dive = options.strategy == Strategy::kAuto && wants_one && engine.packed.same_cost > 0 &&
                          engine.packed.staged.empty();
    if (request.quick && options.strategy == Strategy::kAuto) {
      staged = options.as_if_large ? std::nullopt : solve_in_stages(guidance, engine);
      return staged ? void() : search_quickly(informed);
    }
    if (wants_one && !options.as_if_large && engine.packed.staged.empty()) {
      result.path = follow_bounds(engine, estimator, first);
      if (result.path) return;
    }
    if (options.strategy == Strategy::kIdastar || (may_dive && guidance.is_tree_like()))
      return search_idastar(informed);
    const std::optional<Limit> limit = within_budget([&] { search_astar(informed, inner); });
    if (limit == Limit::kMemory && may_dive && (guidance.tokens || original.estimate))
      return search_idastar(informed);
    if (limit) throw OutOfBudget{*limit};
  });
  if (staged) {
    const std::int64_t cost = total_cost(*staged);
    return {.path = std::move(staged),
            .cost = cost,
            .proof = cost <= result.cost ? Proof::kComplete : Proof::kNone,
            .lower_bound = result.cost,
            .stats = {"stages", 0, engine.budget.elapsed()}};
  }
  if (!result.path && !result.limit) {
    result = {
        .solutions = request.count || request.each_solution ? "0" : "",
        .reason = "Every reachable state was searched, except those that are proved to lead to no goal.",
        .stats = result.stats};
  }
  return translated(std::move(result));
}

}  // namespace river
