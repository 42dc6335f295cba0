#include "runtime/model/cases.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "runtime/model/rewrite.h"

namespace river {
namespace {

// Each case costs a guard at run time, so a move is split into no more than this.
constexpr std::int64_t kMostCases = 400;

// A move with fewer picks than this is cheap as it is.
constexpr int kFewestPicks = 6;

std::vector<Node> effect_cone(const Graph& graph, const Move& move) {
  std::vector<Node> roots;
  for (const Write& write : move.writes) roots.push_back(write.value);
  return graph.cone(roots);
}

// The field on which most of the picks in these nodes depend.
std::optional<Node> deciding_field(const Graph& graph, const std::vector<Node>& cone,
                                   std::int64_t most_values) {
  // For a test of few fields, the first of them.
  constexpr int kMostFieldsInTest = 3;
  struct Support {
    Node first = Node::kFalse;
    int fields = 0;
  };
  std::unordered_map<Node, Support> supports;
  std::map<Node, int> picks;
  for (const Node node : cone) {
    const Expression& expression = graph[node];
    Support support = expression.op == Op::kField ? Support{node, 1} : Support{};
    for (const Node input : expression.inputs()) {
      const Support other = supports.at(input);
      support.fields = std::min(support.fields + other.fields, kMostFieldsInTest + 1);
      if (support.first == Node::kFalse) support.first = other.first;
    }
    supports.emplace(node, support);
    if (expression.op != Op::kSelect && expression.op != Op::kAnd && expression.op != Op::kOr) continue;
    for (const Node input : expression.inputs().first(expression.op == Op::kSelect ? 1 : 2)) {
      const Support test = supports.at(input);
      const std::int64_t last = graph.range(test.first).high;
      if (test.fields <= kMostFieldsInTest && last > 1 && last < most_values) ++picks[test.first];
    }
  }
  const auto best = std::ranges::max_element(picks, {}, [](const auto& entry) { return entry.second; });
  if (best == picks.end() || best->second < kFewestPicks) return std::nullopt;
  return best->first;
}

std::vector<Move> split(Graph& graph, const Move& whole, std::int64_t most_cases) {
  const Move move = assuming_guard(graph, whole);
  if (!move.choices.empty()) return {move};
  const std::vector<Node> cone = effect_cone(graph, move);
  const std::optional<Node> field = deciding_field(graph, cone, most_cases);
  if (!field) return {move};

  const Expression decider = graph[*field];
  std::vector<Move> cases;
  std::size_t work = 0;
  for (std::int64_t value = 0; value <= decider.range.high; ++value) {
    Move part = Rewriter(graph, graph, [&](const Expression& leaf) {
      return leaf.op == Op::kField && leaf.number == decider.number ? std::optional(graph.constant(value))
                                                                    : std::nullopt;
    })(move);
    const Node applies = graph.equal(*field, graph.constant(value));
    part.guard = graph.both(part.guard, applies);
    part.fault = graph.both(part.fault, applies);
    if (part.guard == Node::kFalse && part.fault == Node::kFalse) continue;
    for (Move& finer : split(graph, part, most_cases / (decider.range.high + 1))) {
      work += effect_cone(graph, finer).size();
      cases.push_back(std::move(finer));
    }
  }
  if (2 * work > cone.size() * cases.size()) return {move};
  return cases;
}

}  // namespace

std::vector<Move> cases_of(Graph& graph, const Move& move) { return split(graph, move, kMostCases); }

}  // namespace river
