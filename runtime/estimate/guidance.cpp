#include "runtime/estimate/guidance.h"

#include "runtime/estimate/patterns.h"
#include "runtime/search/goals.h"

namespace river {
namespace {

Model without_invariants(Model model) {
  model.invariants = {};
  return model;
}

}  // namespace

std::optional<Guidance> Guidance::of(const Model& model) {
  Guidance guidance{&model};
  if (model.estimate) return guidance;
  std::optional<std::vector<State>> goals = list_goals(model);
  if (!goals || goals->empty()) return std::nullopt;
  if (goals->size() == 1) guidance.tokens = as_tokens(model, goals->front());
  guidance.goals = guidance.tokens ? std::vector<State>{guidance.tokens->goal} : std::move(*goals);
  if (!guidance.tokens) guidance.loose = without_invariants(model);
  if (!guidance.tokens && field_patterns(guidance.loose, kFirstTableEntries).empty()) return std::nullopt;
  return guidance;
}

Guidance Guidance::guessed(const Model& model) {
  Guidance guidance{.original = &model, .is_guess = true, .loose = model};
  guidance.loose.estimate = shortfall(guidance.loose);
  return guidance;
}

Guidance Guidance::blind(const Model& model) {
  Guidance guidance{.original = &model, .is_blind = true, .loose = model};
  guidance.loose.estimate = Node::kFalse;
  return guidance;
}

bool Guidance::is_tree_like() const {
  // On a narrower board, pieces go round in short circles.
  constexpr double kFewestMovesFromEachPlace = 2.9;
  constexpr std::size_t kFewestMovesOfWideTree = 12;
  if (!tokens) return false;
  const std::size_t moves = tokens->moves.size();
  if (!is_strong()) return moves >= kFewestMovesOfWideTree;
  return tokens->slides &&
         static_cast<double>(moves) >= kFewestMovesFromEachPlace * static_cast<double>(tokens->goal.size());
}

std::string Guidance::description() const {
  if (goals.empty()) return "the puzzle's own estimate, which is trusted";
  if (!tokens) return "tables that each keep some of the fields";
  return is_strong() ? "tables that each follow a few pieces, added up"
                     : "tables that each follow a few pieces";
}

}  // namespace river
