#include "runtime/search/both_ends.h"

#include "runtime/search/goals.h"

namespace river {
namespace {

// Earlier states tried for each move: past this, going backwards is much slower than going forwards.
constexpr double kMostTriesForEachMove = 4;
constexpr double kMostTriesIfAsked = 1e6;

// Where rings grow this fast, the last holds most of the states, and it pays to look before storing it.
constexpr std::uint64_t kFastGrowth = 3;

constexpr double kCrowdedShare = 0.25;

}  // namespace

std::variant<std::vector<State>, std::string> goals_to_search_from(Engine& engine) {
  const Reversal* reversal = engine.reversal();
  if (reversal == nullptr) return "the boat has too many loads to run its crossings backwards";
  const bool asked = engine.options.strategy == Strategy::kBidirectional;
  const double most =
      asked ? kMostTriesIfAsked : kMostTriesForEachMove * static_cast<double>(engine.packed.moves.size());
  if (reversal->tries > most) return "its moves forget too much of the state before them to be run backwards";
  if (auto goals = list_goals(engine.model)) return std::move(*goals);
  return "it has too many goal states to list";
}

BothEnds::BothEnds(Engine& engine, Explorer& forward, const std::vector<State>& goals)
    : engine_(engine),
      forward_(forward),
      backward_(engine, {.by_cost = true, .direction = Direction::kBackward}, goals) {}

BothEnds::Outcome BothEnds::run(std::int64_t& lower_bound) {
  const std::optional<std::int64_t> step = forward_.step_cost();
  const std::optional<double> space =
      engine_.options.strategy == Strategy::kAuto ? forward_.most_states() : std::nullopt;
  bool growing_fast = false;
  for (;;) {
    const std::int64_t ahead = forward_.last().depth.cost;
    lower_bound = step ? fold(Op::kAdd, fold(Op::kAdd, ahead, backward_.last().depth.cost), *step) : ahead;
    if (space && !engine_.options.as_if_large &&
        static_cast<double>(forward_.stored() + stored()) > kCrowdedShare * *space) {
      return Outcome::kCrowded;
    }
    const bool looked = step && growing_fast;
    if (looked) {
      forward_.confine_to(&backward_);
      if (forward_.advance()) return Outcome::kMet;
      forward_.confine_to(nullptr);
    }
    // With costs, layers vary too much in size to go by. Looking ahead is done forwards, so that side stays
    // smaller.
    const bool back = step ? backward_.last().states <= forward_.last().states * (looked ? 2 : 1)
                           : stored() <= forward_.stored();
    Explorer& side = back ? backward_ : forward_;
    const std::uint64_t before = side.last().states;
    if (!side.advance()) return back ? Outcome::kGoalIsDone : Outcome::kStartIsDone;
    growing_fast = side.last().states >= kFastGrowth * before;
    if (!looked && side.meets(back ? forward_ : backward_)) {
      forward_.confine_to(&backward_);
      return Outcome::kMet;
    }
  }
}

}  // namespace river
