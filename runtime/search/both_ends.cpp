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
  if (reversal == nullptr) return "its big boat cannot be run backwards";
  const bool asked = engine.options.strategy == Strategy::kBidirectional;
  const double most =
      asked ? kMostTriesIfAsked : kMostTriesForEachMove * static_cast<double>(engine.packed.branches());
  if (reversal->tries > most) return "its moves forget too much of the state before them to be run backwards";
  if (auto goals = list_goals(engine.model)) return std::move(*goals);
  return "it has too many goal states to list";
}

BothEnds::BothEnds(Engine& engine, Explorer& forward, const std::vector<State>& goals, bool one_will_do)
    : engine_(engine),
      big_boat_(!engine.packed.staged.empty()),
      one_will_do_(one_will_do),
      forward_(forward),
      backward_(engine, {.by_cost = true, .keep_layers = big_boat_, .direction = Direction::kBackward},
                goals) {}

// Whether one more move forwards meets the backward search.
bool BothEnds::look_ahead() {
  const auto advance_within = [this](Visited& states) {
    forward_.confine_to(&states);
    const bool advanced = big_boat_ && one_will_do_ ? forward_.advance_a_little() : forward_.advance();
    forward_.confine_to(nullptr);
    return advanced;
  };
  if (!advance_within(backward_.visited())) return false;
  // Each state of a big boat is costly, so the forward search is led through the backward layers one by one.
  for (std::size_t layer = backward_.layers().size() - 1; layer-- > 0;) {
    Visited states(engine_, Direction::kBackward);
    states.admit(backward_.layers()[layer].chunks);
    advance_within(states);
  }
  return true;
}

BothEnds::Outcome BothEnds::run(std::int64_t& lower_bound, std::uint64_t most_states) {
  const std::optional<std::int64_t> step = forward_.step_cost();
  const bool may_yield = engine_.options.strategy == Strategy::kAuto && !engine_.options.as_if_large;
  const std::optional<Numbering> space = may_yield ? engine_.numbering() : std::nullopt;
  std::uint64_t growth = 1;
  for (;;) {
    const std::int64_t ahead = forward_.last().depth.cost;
    lower_bound = step ? fold(Op::kAdd, fold(Op::kAdd, ahead, backward_.last().depth.cost), *step) : ahead;
    engine_.proved_cost = lower_bound;
    if (space && static_cast<double>(forward_.stored() + stored()) >
                     kCrowdedShare * static_cast<double>(space->size())) {
      return Outcome::kCrowded;
    }
    const bool looked = step && (growth >= kFastGrowth || big_boat_);
    if (looked && look_ahead()) break;
    // With costs, layers vary too much in size to go by. Looking ahead is done forwards, so that side stays
    // smaller.
    const bool back = step ? backward_.last().states <= forward_.last().states * (looked ? 2 : 1)
                           : stored() <= forward_.stored();
    Explorer& side = back ? backward_ : forward_;
    const std::uint64_t before = side.last().states;
    if (forward_.stored() + stored() + before * growth > most_states) return Outcome::kTooLarge;
    if (!side.advance()) return back ? Outcome::kGoalIsDone : Outcome::kStartIsDone;
    growth = side.last().states / before;
    if (!looked && side.meets(back ? forward_ : backward_)) break;
  }
  forward_.confine_to(&backward_.visited());
  return Outcome::kMet;
}

}  // namespace river
