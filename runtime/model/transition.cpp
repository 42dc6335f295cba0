#include "runtime/model/transition.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "runtime/model/cases.h"
#include "runtime/model/rewrite.h"

namespace river {

std::vector<Transition> transitions_of(Model& model) {
  Effort effort;
  return transitions_of(model, effort);
}

std::vector<Transition> transitions_of(Model& model, Effort& effort) {
  Graph& graph = model.graph;
  const std::vector<Placement>& placements = model.encoding.fields;
  Rewriter fold_fixed(graph, graph, [&](const Expression& leaf) -> std::optional<Node> {
    if (leaf.op != Op::kField || placements[leaf.number].size > 1) return std::nullopt;
    return graph.constant(placements[leaf.number].base);
  });
  std::vector<Transition> transitions;
  for (std::uint32_t move = 0; move < model.moves.size(); ++move) {
    for (Move& part : cases_of(graph, fold_fixed(model.moves[move]), effort)) {
      std::erase_if(part.writes, [&](const Write& write) { return placements[write.field].size == 1; });
      if (part.guard == Node::kFalse || part.writes.empty()) continue;
      Transition& transition =
          transitions.emplace_back(Transition{move, part.guard, part.cost, std::move(part.writes)});
      for (const auto& [field, range] : implied_ranges(graph, part.guard)) {
        if (range.single()) transition.known.emplace(field, range.low);
      }
    }
  }
  return transitions;
}

std::vector<std::vector<Transition>> transitions_by_group(
    const std::vector<Transition>& transitions, const std::vector<std::vector<std::uint32_t>>& groups) {
  std::unordered_map<std::uint32_t, std::size_t> group_of;
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const std::uint32_t field : groups[group]) group_of.emplace(field, group);
  }
  std::vector<std::vector<Transition>> found(groups.size());
  std::vector<const Transition*> latest(groups.size());
  for (const Transition& whole : transitions) {
    const auto part_with = [&](std::uint32_t field) -> Transition* {
      const auto entry = group_of.find(field);
      if (entry == group_of.end()) return nullptr;
      std::vector<Transition>& parts = found[entry->second];
      if (std::exchange(latest[entry->second], &whole) != &whole)
        parts.push_back({whole.move, whole.guard, whole.cost});
      return &parts.back();
    };
    for (const Write& write : whole.writes) {
      if (Transition* part = part_with(write.field)) part->writes.push_back(write);
    }
    for (const auto& known : whole.known) {
      if (Transition* part = part_with(known.first)) part->known.insert(known);
    }
  }
  return found;
}

std::optional<std::map<std::uint32_t, std::uint32_t>> rearrangement(const Graph& graph,
                                                                    const Transition& transition,
                                                                    const std::vector<std::uint32_t>& group) {
  // What each field holds, as the operator and number of the node that would copy it, and then the field.
  std::set<std::tuple<Op, std::int64_t, std::uint32_t>> unclaimed;
  for (const Write& write : transition.writes) {
    if (!std::ranges::binary_search(group, write.field)) continue;
    const auto known = transition.known.find(write.field);
    if (known == transition.known.end()) {
      unclaimed.emplace(Op::kField, write.field, write.field);
    } else {
      unclaimed.emplace(Op::kConstant, known->second, write.field);
    }
  }
  std::map<std::uint32_t, std::uint32_t> sources;
  for (const Write& write : transition.writes) {
    if (!std::ranges::binary_search(group, write.field)) continue;
    const Expression& value = graph[write.value];
    const auto source = unclaimed.lower_bound({value.op, value.number, 0});
    if (source == unclaimed.end()) return std::nullopt;
    const auto [op, number, field] = *source;
    if (op != value.op || number != value.number) return std::nullopt;
    sources.emplace(write.field, field);
    unclaimed.erase(source);
  }
  return sources;
}

}  // namespace river
