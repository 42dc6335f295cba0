// A symmetry of a puzzle of tokens that keeps its goal shows each state another way, which is just as far
// from the goal. One table then gives several bounds, and tables that are images of each other are built
// once.
#pragma once

#include <vector>

#include "runtime/estimate/patterns.h"

namespace river {

// The piece at place p, turned by k, is seen at places[p], turned by sense * k + offsets[p].
struct View {
  std::vector<std::uint32_t> places;
  std::vector<std::int64_t> offsets;
  std::int64_t sense = 1;
};

// Those that are found within a fixed amount of work. Each is proved to map the moves to themselves.
std::vector<View> views_of(const TokenModel& tokens);

// The writes that show these fields of a state through the view.
std::vector<Write> seen_through(const View& view, const Fields& fields, const TokenModel& tokens,
                                Graph& graph);

// A sum of tables, and the way that states are shown to it.
struct Look {
  std::size_t sum = 0;
  const View* view = nullptr;  // null for the state as it is
};

// Drops the sums that only repeat another through a view, and chooses looks that cover the tokens evenly.
std::vector<Look> choose_looks(std::vector<PatternSum>& sums, const std::vector<View>& views);

}  // namespace river
