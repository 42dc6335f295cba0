// The lines of a map: all the moves between two states, either way, are one line.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/map/state_map.h"

namespace river::output {

struct Link {
  std::uint32_t from = 0;  // a line that runs both ways starts at the end nearer the start
  std::uint32_t to = 0;
  bool both_ways = false;
  bool best = false;
};

std::vector<Link> links_of(const StateMap& map);

// The moves of a line in few words, with their costs: `goat` for `farmer, goat -> right`.
// Throws MistakeError.
std::vector<std::string> link_labels(const Model& model, const StateMap& map, const Link& link);

// Whether some state stands for several.
bool is_merged(const StateMap& map);

// `× 3`; empty for a state that stands only for itself.
std::string alike_mark(const StateMap::Node& node);

// Sentences on what the map holds, and what it leaves out.
std::string map_summary(const Model& model, const StateMap& map, std::size_t links);

}  // namespace river::output
