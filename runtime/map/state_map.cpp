#include "runtime/map/state_map.h"

#include <algorithm>
#include <numeric>
#include <queue>

#include "runtime/map/builder.h"

namespace river {
namespace {

struct Distance {
  std::int64_t cost = 0;
  std::uint32_t moves = 0;

  Distance after(const StateMap::Edge& edge) const {
    return {overflows(Op::kAdd, cost, edge.cost) ? Range{}.high : cost + edge.cost, moves + 1};
  }
  auto operator<=>(const Distance&) const = default;
};

// The items of a sorted list that have this key.
template <class Item, class Key>
std::span<Item> equal_run(std::span<Item> items, std::uint32_t wanted, Key key) {
  return {std::ranges::lower_bound(items, wanted, {}, key), std::ranges::upper_bound(items, wanted, {}, key)};
}

struct Distances {
  std::vector<std::optional<Distance>> of;
  std::vector<std::uint32_t> nearest_first;
};

// Dijkstra's method. `each_edge(node, visit)` calls `visit(edge, neighbour)`.
template <class EachEdge>
Distances distances(const StateMap& map, const std::vector<std::uint32_t>& sources, EachEdge each_edge) {
  Distances found{std::vector<std::optional<Distance>>(map.nodes.size())};
  using Entry = std::pair<Distance, std::uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  const auto reach = [&](std::uint32_t node, Distance distance) {
    if (found.of[node] && *found.of[node] <= distance) return;
    found.of[node] = distance;
    queue.emplace(distance, node);
  };
  for (const std::uint32_t source : sources) reach(source, {});
  while (!queue.empty()) {
    const Entry entry = queue.top();
    queue.pop();
    if (entry.first != found.of[entry.second]) continue;
    found.nearest_first.push_back(entry.second);
    each_edge(entry.second,
              [&](const StateMap::Edge& edge, std::uint32_t next) { reach(next, entry.first.after(edge)); });
  }
  return found;
}

}  // namespace

StateMap::StateMap(const Model& model, const MapRequest& request, const SearchOptions& options)
    : clock_(std::make_shared<Budget>(options.seconds, 0, options.interrupt)) {
  const auto limit = within_budget([&] {
    Builder(*this, model, request, options).build();
    mark_best();
    if (request.solutions) keep_best();
  });
  if (limit) {
    // The last node's ring may be unfinished.
    const bool by_ring = !nodes.empty() && nodes.back().kind != Kind::kUnreachable && nodes.back().ring > 0;
    throw MapRefused{MapRefused::Reason::kLimit,
                     by_ring ? std::optional<std::uint64_t>(nodes.back().ring - 1) : std::nullopt, limit};
  }
  if (nodes.size() > request.most_states) throw MapRefused{};
}

State StateMap::state(std::uint32_t node) const {
  clock_->check();
  return encoding_.unpack(std::span(states_).subspan(std::size_t{node} * encoding_.words, encoding_.words));
}

std::span<const StateMap::Edge> StateMap::edges_from(std::uint32_t node) const {
  return equal_run(std::span(edges), node, &Edge::from);
}

void StateMap::mark_best() {
  const auto is_reachable_goal = [](const Node& node) { return node.goal && node.kind == Kind::kReachable; };
  if (std::ranges::none_of(nodes, is_reachable_goal)) return;
  const Distances from_start = distances(*this, {0}, [this](std::uint32_t node, const auto& visit) {
    clock_->check();
    for (const Edge& edge : edges_from(node)) visit(edge, edge.to);
  });
  std::optional<Distance> best;
  std::vector<std::uint32_t> within;
  for (const std::uint32_t node : from_start.nearest_first) {
    if (best && from_start.of[node] > best) break;
    if (nodes[node].goal) best = from_start.of[node];
    within.push_back(node);
  }
  // A move that was left out might begin a better solution than any that is here.
  const auto cut_short = [&](std::uint32_t node) { return nodes[node].cut && from_start.of[node] < best; };
  if (std::ranges::any_of(within, cut_short)) return;
  for (auto node = within.rbegin(); node != within.rend(); ++node) {
    nodes[*node].best = nodes[*node].goal;
    for (Edge& edge : equal_run(std::span(edges), *node, &Edge::from)) {
      edge.best = nodes[edge.to].best && from_start.of[*node]->after(edge) == from_start.of[edge.to];
      nodes[*node].best = nodes[*node].best || edge.best;
    }
  }
}

// The start stays even if there is no solution, and so do the unsafe states next to a best one.
void StateMap::keep_best() {
  std::vector<bool> kept(nodes.size());
  kept[0] = true;
  std::erase_if(edges, [&](const Edge& edge) {
    const bool stays = edge.best || (nodes[edge.from].best && nodes[edge.to].kind == Kind::kUnsafe);
    if (stays) kept[edge.to] = true;
    if (!stays) nodes[edge.from].cut = true;
    return !stays;
  });
  std::vector<std::uint32_t> numbers(nodes.size());
  std::uint32_t count = 0;
  const std::size_t words = encoding_.words;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!kept[node]) continue;
    nodes[count] = nodes[node];
    for (std::size_t word = 0; word < words; ++word)
      states_[count * words + word] = states_[node * words + word];
    numbers[node] = count++;
  }
  // With no solution, what matters to a reader is that every state was searched.
  whole = whole && (count == nodes.size() || !nodes[0].best);
  nodes.resize(count);
  states_.resize(count * words);
  for (Edge& edge : edges) {
    edge.from = numbers[edge.from];
    edge.to = numbers[edge.to];
  }
}

std::vector<std::optional<StateMap::Onward>> StateMap::ways_to_goal() const {
  std::vector<std::uint32_t> arriving(edges.size());
  std::iota(arriving.begin(), arriving.end(), 0);
  const auto destination = [this](std::uint32_t edge) { return edges[edge].to; };
  std::ranges::sort(arriving, {}, destination);
  std::vector<std::uint32_t> goals;
  for (std::uint32_t node = 0; node < nodes.size(); ++node) {
    if (nodes[node].goal) goals.push_back(node);
  }
  const Distances left = distances(*this, goals, [&](std::uint32_t node, const auto& visit) {
    clock_->check();
    for (const std::uint32_t edge : equal_run(std::span(arriving), node, destination)) {
      visit(edges[edge], edges[edge].from);
    }
  });
  std::vector<std::optional<Onward>> ways(nodes.size());
  for (const std::uint32_t node : left.nearest_first) {
    const std::span<const Edge> onward = edges_from(node);
    const auto first = std::ranges::find_if(onward, [&](const Edge& edge) {
      return left.of[edge.to] && left.of[edge.to]->after(edge) == left.of[node];
    });
    const std::size_t edge = first == onward.end() ? 0 : &*first - edges.data();
    ways[node] = {left.of[node]->cost, left.of[node]->moves, edge};
  }
  return ways;
}

}  // namespace river
