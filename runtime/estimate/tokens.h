// A puzzle turned inside out: not which piece is in each place, but where each piece is, and how it is
// turned. Forgetting some pieces is then just hiding their fields. It serves any Model that only permutes its
// arrays.
#pragma once

#include <optional>
#include <vector>

#include "runtime/model/model.h"

namespace river {

using Fields = std::vector<std::uint32_t>;

struct TokenModel {
  // The pieces of one array, in the order of their places in the goal.
  struct Family {
    std::vector<Fields> tokens;                        // each one's place, and then its turn if it has one
    std::optional<std::size_t> gap;                    // which of them
    std::vector<std::vector<std::size_t>> neighbours;  // where each move slides one piece into the gap
  };

  Model model;
  State goal;
  std::vector<Family> families;
  std::vector<std::uint32_t> moves;  // for each of its moves, the original
  // Where each move has a last place of its own among those that it disturbs, those places.
  std::vector<std::int64_t> own_places;
  bool slides = false;  // no move shifts more than one piece and the gap
};

std::optional<TokenModel> as_tokens(const Model& original, const State& goal);

}  // namespace river
