#include <fmt/format.h>

#include "runtime/model/proofs.h"
#include "runtime/search/both_ends.h"
#include "runtime/search/goals.h"
#include "runtime/solve/solve.h"
#include "runtime/solve/with_bounds.h"
#include "text/figures.h"

namespace river {
namespace {

std::string why_this_set(const Engine& engine, const SetChoice& choice) {
  if (engine.options.set) return "it was asked for";
  if (!choice.numbering) return "one bit for each possible state would not fit in memory";
  std::string reason = "one bit for each of " + quantity(choice.numbering->size(), "state");
  if (choice.bitset_from > 0) reason += ", after a hash set for the first " + with_commas(choice.bitset_from);
  return reason;
}

void choose_strategy(Engine& engine, bool small, SearchPlan& plan) {
  const std::optional<std::int64_t> cost = engine.packed.same_cost;
  const Strategy asked = engine.options.strategy;
  plan.strategy = "bfs";
  plan.reason = cost ? fmt::format("every move costs {}, so the first ring with a goal is the best", *cost)
                     : "moves differ in cost, so states are taken cheapest first";
  if (!engine.model.goal || asked == Strategy::kBfs || (small && asked == Strategy::kAuto)) return;
  if (const auto invariant = separating_invariant(engine.model)) {
    plan.strategy = "invariant";
    plan.reason = "there is no solution. " + *invariant;
    return;
  }
  const std::optional<Guidance> guidance = Guidance::of(engine.model);
  if (guidance) plan.bounds = guidance->description();
  const bool large = is_worth_tables(engine);
  const bool dives = guidance && guidance->is_tree_like() && can_dive(engine);
  if (guidance &&
      (asked > Strategy::kBidirectional || (asked == Strategy::kAuto && large && guidance->is_strong()))) {
    plan.strategy = asked == Strategy::kIdastar || (asked == Strategy::kAuto && dives) ? "idastar" : "astar";
    plan.reason = "lower bounds on the cost left rule out most states";
    return;
  }
  const auto goals = goals_to_search_from(engine);
  if (const auto* obstacle = std::get_if<std::string>(&goals)) {
    plan.reason += "; not from both ends, as " + *obstacle;
    return;
  }
  plan.strategy = "bidirectional";
  plan.reason = "moves can be run backwards from the " + quantity(std::get<0>(goals).size(), "goal state");
  if (guidance && may_leave_both_ends(engine, *guidance))
    plan.reason += fmt::format("; then {}, if the two do not meet soon", dives ? "idastar" : "astar");
}

void choose_symmetry(Engine& engine, bool small, SearchPlan& plan) {
  const Keeping keeping = engine.model.goal ? Keeping::kGoal : Keeping::kStart;
  const auto canonical = engine.find_symmetry(keeping);
  if (!canonical) return;
  plan.symmetries = symmetry_phrases(engine.model, canonical->symmetry);
  if (!engine.options.symmetry) {
    plan.symmetry_use = "not used, as asked";
  } else if (small) {
    plan.symmetry_use = "not used, as the search is small";
  } else if (engine.reduce_if_it_pays(keeping, Engine::Loads::kUpToSymmetry)) {
    plan.symmetry_use = "one state is stored for all that are alike, if the search proves large";
  } else {
    plan.symmetry_use = "not used, as it would cost more time than it saves";
  }
}

}  // namespace

SearchPlan plan_search(const Model& model, const SearchOptions& options) {
  Engine engine(model, options);
  const bool small = !engine.surely_large() && model.encoding.possible_states() <= kSmallSearch;
  SearchPlan plan;
  choose_symmetry(engine, small, plan);
  choose_strategy(engine, small, plan);
  const SetChoice choice = choose_set(engine, Direction::kForward);
  plan.set = choice.numbering ? SetKind::kBitset : SetKind::kHash;
  plan.set_reason = why_this_set(engine, choice);
  plan.vector_target = engine.kernels.name;
  plan.unrolled_moves = engine.packed.moves.size();
  plan.enumerated_moves = engine.packed.staged.size();
  plan.instructions = Expansion(engine.packed, {.cost = !engine.packed.same_cost}).instructions();
  return plan;
}

std::vector<std::string> vector_targets() {
  std::vector<std::string> names;
  for (const Kernels& kernels : available_kernels()) names.emplace_back(kernels.name);
  return names;
}

}  // namespace river
