#include "compiler/analysis/transition.h"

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
  for (const Move& move : model.moves) {
    for (Move& part : cases_of(graph, fold_fixed(move))) {
      std::erase_if(part.writes, [&](const Write& write) { return placements[write.field].size == 1; });
      if (part.guard == Node::kFalse || part.writes.empty()) continue;
      Transition& transition = transitions.emplace_back(Transition{std::move(part.writes)});
      for (const auto& [field, range] : implied_ranges(graph, part.guard)) {
        if (range.single()) transition.known.emplace(field, range.low);
      }
    }
  }
  return transitions;
}

}  // namespace river
