#pragma once

#include <vector>

#include "runtime/output/map/links.h"

namespace river::output {

// A place along its ring for each state, such that linked states are near each other. `dot` puts the tail of
// a line within a ring before its head, so such lines must agree on a direction or they tangle the map.
std::vector<double> sideways_places(const StateMap& map, const std::vector<Link>& links);

}  // namespace river::output
