// A map as DOT, as JSON and as plain lists. Each throws MistakeError where a `show`, an `as` or a `because`
// goes wrong.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <vector>

#include "runtime/map/state_map.h"
#include "runtime/output/map/links.h"

namespace river::output {

// Past these, Graphviz takes minutes and the picture is a blot.
inline constexpr std::uint64_t kMostDrawnStates = 10'000;
inline constexpr std::uint64_t kMostDrawnLinks = 50'000;
// The lists run the puzzle's `show` on every state, which can take half a millisecond.
inline constexpr std::uint64_t kMostTextStates = 100'000;
// About a gigabyte of JSON.
inline constexpr std::uint64_t kMostStreamedStates = 2'000'000;

// Size decides the style, and the DOT names the layout engine that suits it.
void write_map_dot(std::ostream& out, const Model& model, const StateMap& map, const std::vector<Link>& links,
                   bool letters);

void write_map_json(std::ostream& out, const Model& model, const StateMap& map);

// States go by their letters where the puzzle has them, and else by number.
void write_map_text(std::ostream& out, const Model& model, const StateMap& map);

}  // namespace river::output
