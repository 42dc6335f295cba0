#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/estimate/tokens.h"

namespace river {

// The Model to search with bounds, and where they come from.
struct Guidance {
  // Nothing if there can be no bounds.
  static std::optional<Guidance> of(const Model& model);

  // For a quick solution where there are no bounds: how much of the goal is unmet, which only suggests.
  static Guidance guessed(const Model& model);

  // Bounds of 0, which let IDA* serve where there are no others.
  static Guidance blind(const Model& model);

  const Model& searched() const { return is_guess || is_blind ? loose : tokens ? tokens->model : *original; }
  const Model& abstracted() const { return tokens ? tokens->model : loose; }
  std::string description() const;

  // Whether few short ways lead to the same state, so that IDA* loses little by not storing them.
  bool is_tree_like() const;

  // Whether the bounds are likely to be close, so that a search should use them from the first.
  bool is_strong() const {
    return (goals.empty() && !is_guess && !is_blind) ||
           (tokens && (tokens->slides || !tokens->own_places.empty()));
  }

  const Model* original = nullptr;
  bool is_guess = false;
  bool is_blind = false;
  std::optional<TokenModel> tokens;
  Model loose;  // without tokens: the original less its invariants, which a move with part of its guard
                // hidden can break
  std::vector<State> goals;  // of the searched Model; none where the puzzle has its own estimate
};

}  // namespace river
