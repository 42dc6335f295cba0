#include "runtime/output/map/links.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "runtime/output/map/cards.h"
#include "runtime/output/screen/words.h"

namespace river::output {
namespace {

// The load, less the rower who is on every crossing. The cards at its ends tell the banks.
std::string load_label(const Scene& scene, const Crossing& crossing, const Action& action) {
  const Scene::Boat& boat = scene.boats[crossing.boat];
  std::vector<std::int64_t> load = action.choices;
  load.resize(scene.entities.size());
  if (boat.sole_rower) load[*boat.sole_rower] = 0;
  std::vector<std::string> parties = party_names(scene, load);
  std::erase(parties, "");
  std::string label = fmt::format("{}", fmt::join(parties, ", "));
  if (label.empty()) label = boat.sole_rower ? "alone" : "empty";
  return scene.boats.size() > 1 ? label + " by " + boat.name : label;
}

std::string cost_label(const StateMap& map, const StateMap::Edge& edge) {
  std::optional<std::int64_t> back;
  for (const StateMap::Edge& other : map.edges_from(edge.to)) {
    if (other.to != edge.from) continue;
    if (other.cost == edge.cost) return fmt::format(" ({})", edge.cost);
    back = std::min(back.value_or(other.cost), other.cost);
  }
  return back ? fmt::format(" ({}, back {})", edge.cost, *back) : fmt::format(" ({})", edge.cost);
}

}  // namespace

std::vector<Link> links_of(const StateMap& map) {
  // Each state's moves, sorted by where they lead, so that a dense map costs no more than a sort.
  struct End {
    std::uint32_t to;
    bool best;
  };
  std::vector<End> ends;
  ends.reserve(map.edges.size());
  std::vector<std::size_t> first(map.nodes.size() + 1);
  for (const StateMap::Edge& edge : map.edges) {
    ends.push_back({edge.to, edge.best});
    ++first[edge.from + 1];
  }
  std::partial_sum(first.begin(), first.end(), first.begin());
  const auto ends_of = [&](std::uint32_t node) {
    return std::span(ends).subspan(first[node], first[node + 1] - first[node]);
  };
  for (std::uint32_t node = 0; node < map.nodes.size(); ++node) {
    std::ranges::sort(ends_of(node), {}, [](const End& end) { return std::pair(end.to, !end.best); });
  }

  std::vector<Link> links;
  for (std::uint32_t node = 0; node < map.nodes.size(); ++node) {
    std::uint32_t previous = node;
    for (const End& end : ends_of(node)) {
      if (std::exchange(previous, end.to) == end.to) continue;
      const std::span<End> returns = ends_of(end.to);
      const auto back = std::ranges::lower_bound(returns, node, {}, &End::to);
      const bool both_ways = back != returns.end() && back->to == node;
      if (both_ways && end.to < node) continue;
      links.push_back({node, end.to, both_ways, end.best || (both_ways && back->best)});
    }
  }
  return links;
}

std::vector<std::string> link_labels(const Model& model, const StateMap& map, const Link& link) {
  const Describer& describer = *model.describer;
  std::vector<std::string> labels;
  for (const StateMap::Edge& edge : map.edges_from(link.from)) {
    if (edge.to != link.to) continue;
    const Action& action = map.actions[edge.action];
    const std::optional<Crossing> crossing = describer.crossing(action.move);
    std::string label = crossing ? load_label(describer.scene(), *crossing, action)
                                 : describer.label(map.state(edge.from), action);
    if (map.costs_vary) label += cost_label(map, edge);
    if (std::ranges::find(labels, label) != labels.end()) continue;
    labels.insert(edge.best ? labels.begin() : labels.end(), std::move(label));
  }
  return labels;
}

bool is_merged(const StateMap& map) {
  return std::ranges::any_of(map.nodes, [](const StateMap::Node& node) { return node.alike > 1; });
}

std::string alike_mark(const StateMap::Node& node) {
  return node.alike > 1 ? "× " + with_commas(node.alike) : "";
}

std::string map_summary(const Model& model, const StateMap& map, std::size_t links) {
  const auto count = [&](StateMap::Kind kind) {
    return std::ranges::count(map.nodes, kind, &StateMap::Node::kind);
  };
  std::string text = quantity(count(StateMap::Kind::kReachable), "state");
  if (const auto unsafe = count(StateMap::Kind::kUnsafe)) text += " + " + with_commas(unsafe) + " unsafe";
  if (const auto apart = count(StateMap::Kind::kUnreachable))
    text += " + " + with_commas(apart) + " unreachable";
  text += ", " + quantity(links, "line") + (map.whole ? "." : ": part of the whole map.");
  if (is_merged(map)) text += " Alike states are merged.";
  if (const auto& positions = map.positions) {
    text += fmt::format(" {} of {} positions are safe, {} reachable.", with_commas(positions->safe),
                        with_commas(positions->all), with_commas(positions->reachable));
  }
  const auto goal = std::ranges::find_if(map.nodes, [](const auto& node) { return node.goal && node.best; });
  if (goal == map.nodes.end()) {
    const bool reached = std::ranges::any_of(
        map.nodes, [](const auto& node) { return node.goal && node.kind == StateMap::Kind::kReachable; });
    return model.goal && map.whole && !reached ? text + " No solution." : text;
  }
  if (!map.costs_vary) return text + " A best solution takes " + quantity(goal->ring, move_noun(model)) + ".";
  const std::optional<StateMap::Onward> way = map.ways_to_goal()[0];
  return way ? text + " A best solution costs " + with_commas(way->cost) + "." : text;
}

}  // namespace river::output
