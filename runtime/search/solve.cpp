#include "runtime/output/page/words.h"
#include "runtime/search/best_paths.h"
#include "runtime/search/both_ends.h"
#include "runtime/search/faults.h"
#include "runtime/search/goals.h"
#include "runtime/search/search.h"

namespace river {
namespace {

// Up to this many states, every best solution is traced, so that the one printed is the first in the order
// of the file's moves: the one that a reader of the file expects.
constexpr std::uint64_t kMostStatesForFirstSolution = 50'000;

class Solver {
 public:
  Solver(const Model& model, const SolveRequest& request, const SearchOptions& options)
      : request_(request), engine_(model, options), result_{.stats = {"bfs"}} {}

  SolveResult solve() && {
    result_.limit = within_budget([this] {
      try {
        search();
      } catch (const BatchFault&) {
        report_fault(engine_, *forward_);
      }
      goals_.empty() ? explain_failure() : trace();
    });
    note_stats();
    return std::move(result_);
  }

 private:
  bool counting() const { return request_.count || request_.each_solution; }

  void begin() { forward_.emplace(engine_, Explorer::Way{.by_cost = true, .keep_layers = true}); }

  // Returns false if it stopped at this many states, with no goal met and more to come.
  bool go_forwards(std::uint64_t most_states = UINT64_MAX) {
    do {
      const std::int64_t cost = forward_->last().depth.cost;
      goals_ = forward_->goals();
      result_.cost = std::max(
          result_.cost, goals_.empty() ? fold(Op::kAdd, cost, forward_->step_cost().value_or(0)) : cost);
      if (!goals_.empty()) return true;
      if (forward_->stored() >= most_states) return false;
    } while (forward_->advance());
    return true;
  }

  void search() {
    const Strategy strategy = engine_.options.strategy;
    if (strategy != Strategy::kBidirectional && !engine_.surely_large()) {
      begin();
      if (go_forwards(kSmallSearch)) return;
    }
    if (const auto invariant =
            strategy == Strategy::kBfs ? std::nullopt : separating_invariant(engine_.model)) {
      result_.reason = *invariant;
      result_.stats.strategy = "invariant";
      forward_.reset();
      return;
    }
    const auto loads = request_.each_solution ? Engine::Loads::kAll : Engine::Loads::kUpToSymmetry;
    if (engine_.reduce_if_it_pays(Keeping::kGoal, loads) || !forward_) begin();
    if (strategy == Strategy::kBfs || !from_both_ends()) go_forwards();
  }

  // Returns false if the forward search is to go on.
  bool from_both_ends() {
    const auto goals = goals_to_search_from(engine_);
    if (const auto* obstacle = std::get_if<std::string>(&goals)) {
      if (engine_.options.strategy == Strategy::kBidirectional) {
        throw StrategyError("this puzzle cannot be searched from both ends: " + *obstacle);
      }
      return false;
    }
    result_.stats.strategy = "bidirectional";
    if (go_forwards(0)) return true;
    const auto& states = std::get<std::vector<State>>(goals);
    if (states.empty()) {
      result_.reason =
          "Every goal state is unsafe, or differs from the start in something that no move changes.";
      return true;
    }
    const BothEnds::Outcome outcome =
        both_ends_.emplace(engine_, *forward_, states, !counting()).run(result_.cost);
    if (outcome == BothEnds::Outcome::kGoalIsDone) {
      result_.reason = "The start is not among the states that lead to a goal, all of which were searched.";
    }
    return outcome == BothEnds::Outcome::kGoalIsDone || outcome == BothEnds::Outcome::kStartIsDone;
  }

  void explain_failure() {
    result_.cost = 0;
    if (counting()) result_.solutions = "0";
    if (result_.reason.empty() && engine_.packed.canonical) {
      result_.reason = "All reachable states were searched: " + output::with_commas(forward_->stored()) +
                       ", counting as one those that differ only by a symmetry.";
    }
  }

  void trace() {
    const bool all = counting() || forward_->stored() <= kMostStatesForFirstSolution;
    BestPaths paths(engine_, *forward_, goals_, all ? BestPaths::Keep::kAll : BestPaths::Keep::kOne);
    result_.path = paths.first();
    if (counting()) result_.solutions = paths.count();
    note_stats();
    if (request_.before_solutions) request_.before_solutions(result_);
    if (request_.each_solution) paths.for_each(request_.each_solution);
  }

  void note_stats() {
    const bool only_forwards = !both_ends_ || (!result_.path && !result_.limit && result_.reason.empty());
    result_.stats.stored = (forward_ ? forward_->stored() : 0) + (only_forwards ? 0 : both_ends_->stored());
    result_.stats.seconds = engine_.budget.elapsed();
    result_.stats.symmetry = engine_.packed.canonical != nullptr;
  }

  const SolveRequest& request_;
  Engine engine_;
  SolveResult result_;
  std::optional<Explorer> forward_;
  std::optional<BothEnds> both_ends_;
  std::vector<Chunk> goals_;
};

}  // namespace

SolveResult solve(const Model& model, const SolveRequest& request, const SearchOptions& options) {
  return Solver(model, request, options).solve();
}

}  // namespace river
