#include "runtime/model/transition.h"

#include <algorithm>
#include <set>

#include "runtime/model/cases.h"
#include "runtime/model/rewrite.h"

namespace river {

std::vector<Transition> transitions_of(Model& model) {
  Graph& graph = model.graph;
  const std::vector<Placement>& placements = model.encoding.fields;
  Rewriter fold_fixed(graph, graph, [&](const Expression& leaf) -> std::optional<Node> {
    if (leaf.op != Op::kField || placements[leaf.number].size > 1) return std::nullopt;
    return graph.constant(placements[leaf.number].base);
  });
  std::vector<Transition> transitions;
  for (std::uint32_t move = 0; move < model.moves.size(); ++move) {
    for (Move& part : cases_of(graph, fold_fixed(model.moves[move]))) {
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

std::optional<std::map<std::uint32_t, std::uint32_t>> rearrangement(const Graph& graph,
                                                                    const Transition& transition,
                                                                    const std::vector<std::uint32_t>& group) {
  std::set<std::uint32_t> unclaimed;
  for (const Write& write : transition.writes) {
    if (std::ranges::binary_search(group, write.field)) unclaimed.insert(write.field);
  }
  std::map<std::uint32_t, std::uint32_t> sources;
  for (const Write& write : transition.writes) {
    if (!std::ranges::binary_search(group, write.field)) continue;
    const Expression& value = graph[write.value];
    const auto source = std::ranges::find_if(unclaimed, [&](std::uint32_t field) {
      const auto known = transition.known.find(field);
      return known == transition.known.end() ? value.op == Op::kField && value.number == field
                                             : value.op == Op::kConstant && value.number == known->second;
    });
    if (source == unclaimed.end()) return std::nullopt;
    sources.emplace(write.field, *source);
    unclaimed.erase(source);
  }
  return sources;
}

}  // namespace river
