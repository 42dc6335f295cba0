#include "cli/commands/answers.h"

namespace river::cli {

bool asks_for_solutions(const Expectation::Mentions& mentions) {
  return mentions.solvable || mentions.cost || mentions.moves || mentions.solutions;
}

std::optional<Limit> find_answers(const Model& model, const Expectation::Mentions& mentions,
                                  const SearchOptions& options, Answers& answers, bool& trusts_estimate) {
  if (asks_for_solutions(mentions) && (!answers.solvable || (mentions.solutions && !answers.solutions))) {
    const SolveResult result = solve(model, {.count = mentions.solutions}, options);
    if (result.limit) return result.limit;
    if (result.proof == Proof::kTrustsEstimate) trusts_estimate = true;
    answers.solvable = result.path.has_value();
    if (result.path) {
      answers.cost = result.cost;
      answers.moves = std::ssize(*result.path);
    }
    if (mentions.solutions) answers.solutions = result.solutions;
  }
  if ((mentions.states || mentions.rings) && !answers.states) {
    const RingsResult result = rings(model, 0, options);
    if (result.limit) return result.limit;
    answers.states = static_cast<std::int64_t>(result.states);
    answers.rings.emplace(result.sizes.begin(), result.sizes.end());
  }
  return std::nullopt;
}

}  // namespace river::cli
