#include "runtime/solve/stages.h"

#include <algorithm>
#include <numeric>

#include "runtime/model/transition.h"
#include "runtime/paths/best_paths.h"
#include "runtime/search/goals.h"
#include "runtime/solve/solve.h"

namespace river {
namespace {

// A stage that needs more is not the quick way that was hoped for.
constexpr std::uint64_t kMostStageBytes = std::uint64_t{3} << 30;

std::vector<bool> moves_that_turn_nothing(const TokenModel& tokens, std::size_t moves) {
  // The places come first among the fields.
  const auto is_turn = [&](const Write& write) {
    return write.field > tokens.families.back().tokens.back()[0];
  };
  std::vector<bool> gentle(moves, true);
  for (std::size_t move = 0; move < tokens.moves.size(); ++move) {
    if (std::ranges::any_of(tokens.model.moves[move].writes, is_turn)) gentle[tokens.moves[move]] = false;
  }
  return gentle;
}

// The puzzle in which pieces are alike if these moves can take them to each other's places in the goal.
Model first_stage(const Model& original, Model gentle, State goal) {
  std::vector<std::uint32_t> orbit(goal.size());
  std::iota(orbit.begin(), orbit.end(), 0);
  Model stage = original;
  const State pieces = goal;
  for (const Arrangement& arrangement : original.invariants.arrangements) {
    for (const Transition& transition : transitions_of(gentle)) {
      const auto sources = rearrangement(gentle.graph, transition, arrangement.fields).value();
      for (const auto& [field, source] : sources) {
        std::ranges::replace(orbit, std::uint32_t{orbit[field]}, std::uint32_t{orbit[source]});
      }
    }
    for (const std::uint32_t field : arrangement.fields) {
      const std::uint32_t home = *std::ranges::find(arrangement.fields, original.start[field],
                                                    [&](std::uint32_t place) { return pieces[place]; });
      stage.start[field] = pieces[orbit[home]];
      goal[field] = pieces[orbit[field]];
    }
  }
  stage.invariants = {};
  stage.goal = Condition{};
  for (std::uint32_t field = 0; field < goal.size(); ++field) {
    const Node there = stage.graph.equal(stage.graph.field(field, stage.fields[field].size),
                                         stage.graph.constant(goal[field]));
    stage.goal->holds = stage.graph.both(stage.goal->holds, there);
  }
  return stage;
}

std::optional<Path> solve_stage(const Model& stage, Engine& engine) {
  SearchOptions options = engine.options_for_helper();
  options.strategy = Strategy::kBidirectional;
  options.bytes = std::min(*options.bytes, kMostStageBytes);
  SolveResult result = solve(stage, {}, options);
  if (result.limit && result.limit != Limit::kMemory) throw OutOfBudget{*result.limit};
  return std::move(result.path);
}

}  // namespace

std::optional<Path> solve_in_stages(const Guidance& guidance, Engine& engine) {
  const Model& original = *guidance.original;
  const auto always = [](const Move& move) { return move.guard == Node::kTrue; };
  if (!guidance.tokens || !std::ranges::all_of(original.moves, always)) return std::nullopt;
  const std::vector<bool> gentle = moves_that_turn_nothing(*guidance.tokens, original.moves.size());
  if (std::ranges::count(gentle, true) == 0 || std::ranges::count(gentle, false) == 0) return std::nullopt;
  Model second = original;
  for (std::size_t move = 0; move < gentle.size(); ++move) {
    if (!gentle[move]) second.moves[move].guard = Node::kFalse;
  }
  try {
    std::optional<Path> path =
        solve_stage(first_stage(original, second, list_goals(original).value().front()), engine);
    if (!path) return std::nullopt;
    path = with_true_costs(original, std::move(*path));
    if (!path->empty()) second.start = path->back().state;
    const std::optional<Path> rest = solve_stage(second, engine);
    if (!rest) return std::nullopt;
    path->insert(path->end(), rest->begin(), rest->end());
    return path;
  } catch (const StrategyError&) {
    return std::nullopt;
  }
}

}  // namespace river
