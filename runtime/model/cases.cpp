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

// Splitting must make the effect this many times smaller.
constexpr std::size_t kLeastSaving = 3;

constexpr std::int64_t kMostMatchedValues = 4;

std::size_t building_work(const Graph& graph) {
  return graph.work() + 4 * Effort::kStepsPerNode * graph.size();
}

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

// A field of few values that the move stores in another, where the guard says that a third has its value:
// `if board[i] == turn { board[j] = turn }`. Each case is then a move of constants.
std::optional<Node> matched_field(const Graph& graph, const Move& move) {
  std::vector<Node> stored;
  for (const Write& write : move.writes) stored.push_back(write.value);
  std::ranges::sort(stored);
  for (const Node term : graph.conjuncts(move.guard)) {
    if (graph[term].op != Op::kEqual) continue;
    for (const Node side : graph[term].inputs()) {
      const auto is_field = [&](Node node) { return graph[node].op == Op::kField; };
      if (std::ranges::all_of(graph[term].inputs(), is_field) &&
          graph.range(side).high < kMostMatchedValues && std::ranges::binary_search(stored, side)) {
        return side;
      }
    }
  }
  return std::nullopt;
}

std::vector<Move> split(Graph& graph, const Move& whole, std::int64_t most_cases, Effort& effort) {
  const Move move = assuming_guard(graph, whole);
  if (!move.choices.empty() || effort.used_up()) return {move};
  const std::vector<Node> cone = effect_cone(graph, move);
  const std::optional<Node> matched =
      most_cases >= kMostMatchedValues ? matched_field(graph, move) : std::nullopt;
  const std::optional<Node> field = matched ? matched : deciding_field(graph, cone, most_cases);
  if (!field) return {move};

  const Expression decider = graph[*field];
  std::vector<Move> cases;
  // Guards and faults are computed for every state, but an effect only where its case applies.
  std::vector<Node> tests;
  std::size_t effects = 0;
  const std::size_t tested_before = graph.cone(std::array{move.guard, move.fault}).size();
  for (std::int64_t value = 0; value <= decider.range.high; ++value) {
    const std::size_t work_before = building_work(graph);
    Move part = Rewriter(graph, graph, [&](const Expression& leaf) {
      return leaf.op == Op::kField && leaf.number == decider.number ? std::optional(graph.constant(value))
                                                                    : std::nullopt;
    })(move);
    effort.spend(2 * (cone.size() + tested_before) + move.writes.size() + building_work(graph) - work_before);
    if (effort.used_up()) return {move};
    const Node applies = graph.equal(*field, graph.constant(value));
    part.guard = graph.both(part.guard, applies);
    part.fault = graph.both(part.fault, applies);
    if (part.guard == Node::kFalse && part.fault == Node::kFalse) continue;
    for (Move& finer : split(graph, part, most_cases / (decider.range.high + 1), effort)) {
      const std::size_t effect = effect_cone(graph, finer).size();
      effort.spend(2 * Effort::kStepsPerNode * effect);
      effects += effect;
      tests.insert(tests.end(), {finer.guard, finer.fault});
      cases.push_back(std::move(finer));
    }
    if (!matched && kLeastSaving * effects > cone.size() * std::max<std::size_t>(cases.size(), 2))
      return {move};
  }
  if (!matched && graph.cone(tests).size() > tested_before + cone.size() + 4 * cases.size()) return {move};
  return cases;
}

}  // namespace

std::vector<Move> cases_of(Graph& graph, const Move& move, Effort& effort) {
  return split(graph, move, kMostCases, effort);
}

}  // namespace river
