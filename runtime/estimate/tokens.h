// A puzzle turned inside out: not which piece is in each place, but where each piece is, and how it is
// turned. Forgetting some pieces is then just hiding their fields. It serves any Model that only permutes its
// arrays.
#pragma once

#include <optional>
#include <set>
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

  // What a move does, with all places numbered through the families. A token has the number of its place in
  // the goal, which is also that of the field that says where it is.
  struct Shuffle {
    struct Test {
      std::uint32_t token;
      std::uint32_t place;
      bool is_there;

      auto operator<=>(const Test&) const = default;
    };

    std::vector<std::uint32_t> destinations;
    std::vector<std::int64_t> turns;  // of the piece that leaves each place
    std::int64_t cost = 0;
    std::set<Test> guard;

    auto operator<=>(const Shuffle&) const = default;
  };

  Model model;
  State goal;
  std::vector<Shuffle> shuffles;
  std::vector<Family> families;
  std::vector<std::uint32_t> moves;  // for each of its moves, the original
  // Where each move has a last place of its own among those that it disturbs, those places.
  std::vector<std::int64_t> own_places;
  bool slides = false;  // no move shifts more than one piece and the gap
};

std::optional<TokenModel> as_tokens(const Model& original, const State& goal);

}  // namespace river
