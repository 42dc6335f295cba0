#include "runtime/solve/with_bounds.h"

#include "runtime/guided/informed.h"
#include "runtime/model/tape.h"
#include "runtime/paths/best_paths.h"
#include "runtime/solve/stages.h"

namespace river {
namespace {

// Up to this many possible states, tables of lower bounds take longer to build than they could save.
constexpr std::uint64_t kMostStatesToExplore = 1 << 28;

// On weak bounds IDA* may go round in circles for ever. It gets about a hundred times the states that memory
// would hold, and at least some seconds' worth.
std::uint64_t most_expanded_on_weak_bounds(const Engine& engine) {
  constexpr std::uint64_t kLeastExpanded = 50'000'000;
  constexpr std::uint64_t kBytesForEachStoredWord = 25;
  return std::max(kLeastExpanded,
                  engine.budget.room() / kBytesForEachStoredWord / engine.packed.columns.words * 100);
}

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

bool is_worth_tables(const Engine& engine) {
  const std::optional<Numbering> numbering = engine.numbering();
  return !numbering || numbering->size() > kMostStatesToExplore || engine.model.estimate;
}

bool can_dive(const Engine& engine) {
  return engine.packed.same_cost > 0 && engine.packed.same_cost <= kMostDivingCost &&
         engine.packed.staged.empty();
}

bool may_leave_both_ends(const Engine& engine, const Guidance& guidance) {
  return engine.options.strategy == Strategy::kAuto && guidance.tokens && !engine.numbering();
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
    engine.proved_cost = result.cost;
    const Informed informed{engine, estimator, result, first};
    const bool wants_one = !request.count && !request.each_solution;
    const bool may_dive = options.strategy == Strategy::kAuto && wants_one && can_dive(engine);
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
    const std::optional<Limit> limit =
        guidance.is_blind ? Limit::kMemory : within_budget([&] { search_astar(informed, inner); });
    if (!limit) return;
    if (limit != Limit::kMemory || !may_dive) throw OutOfBudget{*limit};
    const bool is_weak = !guidance.tokens && !original.estimate;
    search_idastar(informed, is_weak ? most_expanded_on_weak_bounds(engine) : UINT64_MAX);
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
