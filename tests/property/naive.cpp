#include "tests/property/naive.h"

#include <limits>
#include <map>
#include <set>
#include <utility>

namespace river::property {
namespace {

struct Edge {
  std::size_t to;
  Number cost;
};

constexpr std::uint64_t kTooMany = std::numeric_limits<std::uint64_t>::max();

void add_ways(std::uint64_t& sum, std::uint64_t more) { sum = more > kTooMany - sum ? kTooMany : sum + more; }

// Dijkstra's algorithm on (cost, moves). Every move raises that pair, so free moves need no care.
std::optional<Best> best_of(const std::vector<std::vector<Edge>>& edges, const std::vector<bool>& goals) {
  using Distance = std::pair<Number, std::size_t>;
  std::map<Distance, std::map<std::size_t, std::uint64_t>> ways;
  ways[{0, 0}][0] = 1;
  std::vector<bool> settled(edges.size());
  for (const auto& [distance, arrivals] : ways) {
    std::uint64_t solutions = 0;
    for (const auto& [state, count] : arrivals) {
      if (settled[state]) continue;
      settled[state] = true;
      if (goals[state]) add_ways(solutions, count);
      for (const Edge& edge : edges[state]) {
        add_ways(ways[{distance.first + edge.cost, distance.second + 1}][edge.to], count);
      }
    }
    if (solutions == kTooMany) return Best{distance.first, distance.second, std::nullopt};
    if (solutions > 0) return Best{distance.first, distance.second, solutions};
  }
  return std::nullopt;
}

// Dijkstra's algorithm backwards from the goals.
std::vector<std::optional<Number>> costs_left(const std::vector<std::vector<Edge>>& edges,
                                              const std::vector<bool>& goals) {
  std::vector<std::vector<Edge>> backwards(edges.size());
  std::set<std::pair<Number, std::size_t>> open;
  for (std::size_t from = 0; from < edges.size(); ++from) {
    for (const Edge& edge : edges[from]) backwards[edge.to].push_back({from, edge.cost});
    if (goals[from]) open.emplace(0, from);
  }
  std::vector<std::optional<Number>> left(edges.size());
  while (!open.empty()) {
    const auto [cost, state] = *open.begin();
    open.erase(open.begin());
    if (left[state]) continue;
    left[state] = cost;
    for (const Edge& edge : backwards[state]) {
      if (!left[edge.to]) open.emplace(cost + edge.cost, edge.to);
    }
  }
  return left;
}

}  // namespace

std::optional<Truth> search_naively(const Invented& puzzle, std::size_t most_states) {
  Truth truth;
  std::map<Position, std::size_t> ids{{puzzle.start, 0}};
  std::vector<std::vector<Edge>> edges;
  std::vector<bool> goals;
  try {
    for (std::vector<Position> ring{puzzle.start}; !ring.empty();) {
      std::vector<Position> next;
      for (const Position& position : ring) {
        goals.push_back(puzzle.is_goal(position));
        edges.emplace_back();
        for (const Option& option : puzzle.options(position)) {
          if (option.next == position) continue;
          const auto [entry, is_new] = ids.try_emplace(option.next, ids.size());
          if (is_new) next.push_back(option.next);
          edges.back().push_back({entry->second, option.cost});
        }
        if (ids.size() > most_states) return std::nullopt;
      }
      truth.rings.push_back(std::exchange(ring, std::move(next)));
    }
  } catch (const Slip&) {
    return Truth{.slips = true};
  }
  truth.best = best_of(edges, goals);
  const auto left = costs_left(edges, goals);
  for (const auto& [position, id] : ids) {
    if (left[id]) truth.cost_left.emplace_hint(truth.cost_left.end(), position, *left[id]);
  }
  return truth;
}

}  // namespace river::property
