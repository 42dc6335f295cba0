#include "cli/play/progress.h"

#include <algorithm>
#include <utility>

#include "runtime/model/tape.h"

namespace river::cli {
namespace {

// How many equations of the guard fail, then how many of its other parts. Moves that share a label are told
// apart by equations such as `keeper == s`, so a move that fails one is seldom the one meant.
std::pair<int, int> failures_of(const Model& model, const State& state, const Action& action) {
  const std::vector<Node> parts = model.graph.conjuncts(model.moves[action.move].guard);
  Tape tape(model.graph, parts);
  tape.run(state, action.choices);
  std::pair<int, int> failures;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (tape.value(i) != 0) continue;
    const Op op = model.graph[parts[i]].op;
    ++(op == Op::kEqual || op == Op::kConstant ? failures.first : failures.second);
  }
  return failures;
}

}  // namespace

Furthest furthest(const Model& model, const State& state, const std::vector<Action>& actions) {
  std::vector<std::pair<int, int>> failures;
  failures.reserve(actions.size());
  for (const Action& action : actions) failures.push_back(failures_of(model, state, action));
  const auto least = std::ranges::min_element(failures);
  return {static_cast<std::size_t>(least - failures.begin()), least->first == 0};
}

}  // namespace river::cli
