#include "cli/commands/why_not.h"

#include <algorithm>
#include <array>

#include "cli/commands/countdown.h"
#include "compiler/relaxations.h"
#include "runtime/solve/closest.h"

namespace river::cli {
namespace {

// Nobody asked for this search, so it must not keep them waiting.
constexpr double kWhyNotSeconds = 1;
constexpr double kShareForClosest = 0.4;
// A shorter turn would go on starting the search.
constexpr double kShortestTurnSeconds = 0.005;

constexpr std::array kRelaxationKinds{
    std::pair{Relaxation::Kind::kLargerBoat, "with a larger boat"},
    std::pair{Relaxation::Kind::kAnotherRower, "with any one more rower"},
    std::pair{Relaxation::Kind::kWithoutRule, "without any one rule"},
};

// One change, and what is known of it so far. For a boat, that is a range in which its least size lies.
class Trial {
 public:
  enum class Stage : std::uint8_t {
    kOpen,
    kProved,
    kBroken,  // the changed puzzle has a mistake, or is too large to search
  };

  Trial(const Compiled& puzzle, const Relaxation& change)
      : puzzle_(&puzzle), change_(change), too_small_(change.size), enough_(change.ample) {}

  void take_turn(SearchOptions options, const Countdown& turn) {
    while (stage == Stage::kOpen && turn.left() > 0) {
      if (is_boat()) change_.size = next_size();
      Compiled relaxed = compile_relaxed(*puzzle_, change_);
      relaxed.model.estimate.reset();  // it need not hold for an easier puzzle
      options.seconds = std::max(turn.left(), kShortestTurnSeconds);
      const std::optional<SolveResult> result = search(relaxed, options);
      if (!result || result->limit == Limit::kMemory) {
        stage = Stage::kBroken;
      } else if (result->limit) {
        return;
      } else {
        learn(*result);
      }
    }
  }

  Relaxation::Kind kind() const { return change_.kind; }

  Stage stage = Stage::kOpen;
  std::optional<output::Remedy> remedy;

 private:
  bool is_boat() const { return kind() == Relaxation::Kind::kLargerBoat; }

  // A larger boat allows every load of a smaller one, so sizes can be bisected. Until one works they grow
  // by doubling steps, as large boats are slow to search.
  std::int64_t next_size() const {
    const std::int64_t gap = enough_ - 1 - too_small_;
    return too_small_ + 1 + (remedy ? gap / 2 : std::min(skip_, gap));
  }

  static std::optional<SolveResult> search(const Compiled& relaxed, const SearchOptions& options) {
    if (!relaxed.ok()) return std::nullopt;
    if (relaxed.unsafe_goal) return SolveResult{};
    try {
      return solve(relaxed.model, {}, options);
    } catch (const FaultError&) {
      return std::nullopt;
    }
  }

  void learn(const SolveResult& result) {
    if (result.path) remedy = {describe(*puzzle_, change_), result.cost, result.path->size()};
    (result.path ? enough_ : too_small_) = change_.size;
    if (skip_ < enough_ / 2) skip_ = 2 * skip_ + 1;
    if (!is_boat() || too_small_ >= enough_ - (remedy ? 1 : 0)) stage = Stage::kProved;
    if (remedy) remedy->smaller_may_do = stage != Stage::kProved;
  }

  const Compiled* puzzle_;
  Relaxation change_;
  std::int64_t too_small_;
  std::int64_t enough_;  // without a remedy, only the largest worth trying
  std::int64_t skip_ = 0;
};

// Each open trial gets an equal share of the time left. What quick ones save goes to the others in a second
// round.
void run_trials(std::vector<Trial>& trials, const SearchOptions& options, const Countdown& time,
                const std::function<void()>& before_turn) {
  for (int round = 0; round < 2; ++round) {
    auto waiting = static_cast<double>(std::ranges::count(trials, Trial::Stage::kOpen, &Trial::stage));
    for (Trial& trial : trials) {
      if (time.left() <= 0 || (options.interrupt != nullptr && *options.interrupt)) return;
      if (trial.stage != Trial::Stage::kOpen) continue;
      before_turn();
      trial.take_turn(options, Countdown(std::max(time.left() / waiting--, kShortestTurnSeconds)));
    }
  }
}

output::WhyNot with_findings(output::WhyNot why, const std::vector<Trial>& trials) {
  for (const Trial& trial : trials) {
    if (trial.remedy) why.remedies.push_back(*trial.remedy);
    if (!trial.remedy && trial.stage == Trial::Stage::kOpen) ++why.unsettled;
  }
  for (const auto& [kind, phrase] : kRelaxationKinds) {
    bool tried = false;
    bool useless = true;
    for (const Trial& trial : trials) {
      if (trial.kind() != kind) continue;
      tried = true;
      useless = useless && trial.stage == Trial::Stage::kProved && !trial.remedy;
    }
    if (tried && useless) why.useless.emplace_back(phrase);
  }
  return why;
}

}  // namespace

output::WhyNot ask_why_not(const Compiled& puzzle, const SolveResult& proof, SearchOptions options,
                           const std::function<void(const output::WhyNot&)>& so_far) {
  const Countdown time(std::min(options.seconds.value_or(kWhyNotSeconds), kWhyNotSeconds));
  std::vector<Trial> trials;
  for (const Relaxation& change : relaxations_of(puzzle)) trials.emplace_back(puzzle, change);

  options.progress = nullptr;
  options.cache = nullptr;             // nobody will ask for the changed puzzles again
  options.strategy = Strategy::kAuto;  // the one asked for may not serve a changed puzzle
  options.seconds = time.left() * (trials.empty() ? 1 : kShareForClosest);
  // A proof without a search is made where there are too many states to look through.
  output::WhyNot why{.closest_sought = proof.stats.stored > 0, .changes = trials.size()};
  if (why.closest_sought) why.closest = closest_to_goal(puzzle.model, options);

  run_trials(trials, options, time, [&] { so_far(with_findings(why, trials)); });
  return with_findings(why, trials);
}

}  // namespace river::cli
