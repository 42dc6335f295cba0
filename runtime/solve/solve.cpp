#include <utility>

#include "runtime/paths/best_paths.h"
#include "runtime/paths/faults.h"
#include "runtime/search/both_ends.h"
#include "runtime/search/goals.h"
#include "runtime/solve/solve.h"
#include "runtime/solve/with_bounds.h"
#include "text/figures.h"

namespace river {
namespace {

// Words of state that a search from both ends may store before lower bounds are worth their tables.
constexpr std::uint64_t kMostWordsWithoutBounds = 50'000'000;
// Where IDA* can take over, it keeps a state in a tenth of the room and time.
constexpr std::uint64_t kMostStatesBeforeDiving = 300'000;
constexpr std::uint64_t kMostStatesIfQuick = 1'500'000;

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
      if (guided_) return;
      note_stats();
      goals_.empty() ? explain_failure() : trace_solutions(engine_, *forward_, goals_, request_, result_);
    });
    note_stats();
    const bool ran_out =
        result_.limit == Limit::kMemory && engine_.options.strategy == Strategy::kAuto && !result_.path;
    if (!guided_ && !ran_out) return std::move(result_);
    both_ends_.reset();
    forward_.reset();
    goals_.clear();
    if (const auto limit = within_budget([this] { go_on_with_bounds(); })) result_.limit = limit;
    return std::move(result_);
  }

 private:
  bool counting() const { return request_.count || request_.each_solution; }

  bool is_quick() const { return request_.quick && engine_.options.strategy == Strategy::kAuto; }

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
    if (strategy <= Strategy::kBfs && !engine_.surely_large()) {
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
    guided_ = wants_bounds();
    if (guided_) return;
    const auto loads = request_.each_solution ? Engine::Loads::kAll : Engine::Loads::kUpToSymmetry;
    if (engine_.reduce_if_it_pays(Keeping::kGoal, loads) || !forward_) begin();
    if (strategy != Strategy::kBfs && from_both_ends()) return;
    guided_ = !go_forwards(is_quick() && !met_ ? kMostStatesIfQuick : UINT64_MAX);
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
    const BothEnds::Outcome outcome = meet(states);
    met_ = outcome == BothEnds::Outcome::kMet;
    if (outcome == BothEnds::Outcome::kTooLarge) return guided_ = true;
    if (outcome == BothEnds::Outcome::kGoalIsDone) {
      result_.reason = "The start is not among the states that lead to a goal, all of which were searched.";
    }
    return outcome == BothEnds::Outcome::kGoalIsDone || outcome == BothEnds::Outcome::kStartIsDone;
  }

  BothEnds::Outcome meet(const std::vector<State>& goals) {
    std::uint64_t most_states = UINT64_MAX;
    if (!engine_.numbering() && guidance() && may_leave_both_ends(engine_, *guidance())) {
      const bool dives = guidance()->is_tree_like() && !counting() && can_dive(engine_);
      most_states = dives ? kMostStatesBeforeDiving : kMostWordsWithoutBounds / engine_.packed.columns.words;
    }
    return both_ends_.emplace(engine_, *forward_, goals, !counting())
        .run(result_.cost, is_quick() ? kMostStatesIfQuick : most_states);
  }

  void explain_failure() {
    result_.cost = 0;
    if (counting()) result_.solutions = "0";
    if (result_.reason.empty() && engine_.packed.canonical) {
      result_.reason = "All reachable states were searched: " + with_commas(forward_->stored()) +
                       ", counting as one those that differ only by a symmetry.";
    }
  }

  const std::optional<Guidance>& guidance() {
    if (std::exchange(guidance_sought_, true)) return guidance_;
    guidance_ = Guidance::of(engine_.model);
    if (!guidance_ && is_quick()) guidance_ = Guidance::guessed(engine_.model);
    return guidance_;
  }

  // What did not fit memory without bounds may fit with them, or with no states stored at all.
  void go_on_with_bounds() {
    if (!guidance() && !counting() && can_dive(engine_)) guidance_ = Guidance::blind(engine_.model);
    if (!guidance()) return;
    engine_.proved_cost.reset();
    const double began = engine_.budget.elapsed();
    const SearchStats before = result_.stats;
    result_ = solve_informed(*guidance(), request_, engine_.options_for_helper(), result_.cost);
    const double seconds = began + result_.stats.seconds;
    // Of two searches that gave up, the one that got further is the one to tell of.
    if (result_.limit && !result_.path && before.stored > result_.stats.stored) result_.stats = before;
    result_.stats.seconds = seconds;
  }

  // Whether the search is to go on with lower bounds at once.
  bool wants_bounds() {
    const Strategy strategy = engine_.options.strategy;
    if (strategy == Strategy::kAuto) {
      if (engine_.options.as_if_large || !is_worth_tables(engine_))
        return engine_.options.as_if_large && request_.quick && guidance();
      return guidance() && guidance()->is_strong();
    }
    if (strategy != Strategy::kAstar && strategy != Strategy::kIdastar) return false;
    if (strategy == Strategy::kIdastar && counting())
      throw StrategyError("IDA* finds one best solution, and cannot count or list them");
    if (!guidance())
      throw StrategyError("river finds no lower bounds for this puzzle; give it an `estimate`");
    return true;
  }

  void note_stats() {
    const bool only_forwards = !both_ends_ || (goals_.empty() && !result_.limit && result_.reason.empty());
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
  std::optional<Guidance> guidance_;
  bool guidance_sought_ = false;
  bool guided_ = false;
  bool met_ = false;
};

}  // namespace

SolveResult solve(const Model& model, const SolveRequest& request, const SearchOptions& options) {
  SolveResult result{.stats = {"bfs"}};
  if (const auto limit = within_budget([&] { result = Solver(model, request, options).solve(); }))
    result.limit = limit;
  return result;
}

}  // namespace river
