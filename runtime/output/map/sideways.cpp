#include "runtime/output/map/sideways.h"

#include <algorithm>
#include <cmath>

namespace river::output {

// Each state moves towards its neighbours, and each ring is centred again, until only the smoothest spread is
// left.
std::vector<double> sideways_places(const StateMap& map, const std::vector<Link>& links) {
  constexpr int kRounds = 1000;
  const std::size_t size = map.nodes.size();
  const std::size_t rings = std::ranges::max(map.nodes, {}, &StateMap::Node::ring).ring + std::size_t{1};
  std::vector<double> members(rings);
  std::vector<double> pulls(size, 1);
  std::vector<double> places(size);
  for (std::size_t id = 0; id < size; ++id) {
    ++members[map.nodes[id].ring];
    places[id] = std::sqrt(static_cast<double>(id));
  }
  for (const Link& link : links) {
    ++pulls[link.from];
    ++pulls[link.to];
  }

  for (int round = 0; round < kRounds; ++round) {
    std::vector<double> next = places;
    for (const Link& link : links) {
      next[link.from] += places[link.to];
      next[link.to] += places[link.from];
    }
    std::vector<double> sums(rings);
    for (std::size_t id = 0; id < size; ++id) sums[map.nodes[id].ring] += next[id] /= pulls[id];
    double farthest = 0;
    for (std::size_t id = 0; id < size; ++id) {
      next[id] -= sums[map.nodes[id].ring] / members[map.nodes[id].ring];
      farthest = std::max(farthest, std::abs(next[id]));
    }
    if (farthest == 0) break;
    for (std::size_t id = 0; id < size; ++id) places[id] = next[id] / farthest;
  }
  return places;
}

}  // namespace river::output
