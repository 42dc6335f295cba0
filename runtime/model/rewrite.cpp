#include "runtime/model/rewrite.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

namespace river {

Rewriter::Rewriter(const Graph& source, Graph& target, Leaves leaves)
    : source_(source), target_(target), leaves_(std::move(leaves)) {}

Node Rewriter::rewrite_leaf(const Expression& leaf) {
  if (leaf.op == Op::kConstant) return target_.constant(leaf.number);
  if (const auto replaced = leaves_(leaf)) return *replaced;
  const auto number = static_cast<std::uint32_t>(leaf.number);
  return leaf.op == Op::kField ? target_.field(number, leaf.range.high + 1)
                               : target_.choice(number, leaf.range.high);
}

Node Rewriter::operator()(Node root) {
  if (root <= Node::kTrue) return root;
  // Chains of thousands of terms are common, so this keeps its own stack.
  for (pending_ = {root}; !pending_.empty();) {
    const Node node = pending_.back();
    if (done_.find(node) != nullptr) {
      pending_.pop_back();
      continue;
    }
    const Expression expression = source_[node];
    const std::size_t inputs = expression.inputs().size();
    std::array<Node, 3> operands{};
    const std::size_t waiting = pending_.size();
    for (std::size_t i = 0; i < inputs; ++i) {
      const Node* found = done_.find(expression.operands[i]);
      if (found == nullptr) pending_.push_back(expression.operands[i]);
      if (found != nullptr) operands[i] = *found;
    }
    if (pending_.size() > waiting) continue;
    Node result = node;
    if (inputs == 0) {
      result = rewrite_leaf(expression);
    } else if (&source_ != &target_ || operands != expression.operands) {
      result = target_.rebuild(source_, expression, operands);
    }
    done_.set(node, result);
    pending_.pop_back();
  }
  return *done_.find(root);
}

Condition Rewriter::operator()(const Condition& condition) {
  return {(*this)(condition.holds), (*this)(condition.fault)};
}

Move Rewriter::operator()(const Move& move) {
  Move result{(*this)(move.guard), {}, Node::kTrue, (*this)(move.fault), move.choices};
  if (result.guard == Node::kFalse) return result;
  result.cost = (*this)(move.cost);
  for (const Write& write : move.writes) {
    const Node value = (*this)(write.value);
    if (target_[value].op != Op::kField || target_[value].number != write.field) {
      result.writes.push_back({write.field, value});
    }
  }
  return result;
}

Rewriter after_writes(Graph& graph, const std::vector<Write>& writes) {
  std::unordered_map<std::int64_t, Node> written;
  for (const Write& write : writes) written.emplace(write.field, write.value);
  return {graph, graph, [written = std::move(written)](const Expression& leaf) -> std::optional<Node> {
            const auto found = written.find(leaf.number);
            if (leaf.op != Op::kField || found == written.end()) return std::nullopt;
            return found->second;
          }};
}

std::map<std::uint32_t, Range> implied_ranges(const Graph& graph, Node truth) {
  std::map<std::uint32_t, Range> ranges;
  const auto range_of = [&](const Expression& field) -> Range& {
    return ranges.try_emplace(static_cast<std::uint32_t>(field.number), field.range).first->second;
  };
  std::vector<std::pair<Node, bool>> facts{{truth, true}};
  // A shared part could otherwise be met twice as often at each level.
  std::set<std::pair<Node, bool>> opened;
  while (!facts.empty()) {
    const auto [node, holds] = facts.back();
    facts.pop_back();
    const Expression& fact = graph[node];
    if (fact.op == Op::kNot) {
      facts.emplace_back(fact.operands[0], !holds);
    } else if (fact.op == (holds ? Op::kAnd : Op::kOr)) {
      if (node != truth && !opened.emplace(node, holds).second) continue;
      for (const Node term : holds ? graph.conjuncts(node) : graph.disjuncts(node))
        facts.emplace_back(term, holds);
    } else if (fact.op == Op::kField) {
      (holds ? range_of(fact).low : range_of(fact).high) = holds ? 1 : 0;
    } else if ((fact.op == Op::kEqual || fact.op == Op::kLess) && graph[fact.operands[0]].op == Op::kField &&
               graph.range(fact.operands[1]).single()) {
      Range& range = range_of(graph[fact.operands[0]]);
      const std::int64_t bound = graph.range(fact.operands[1]).low;
      if (fact.op == Op::kEqual && !holds) {
        if (range.low == bound) ++range.low;
        if (range.high == bound) --range.high;
        continue;
      }
      if (holds) range.high = std::min(range.high, fact.op == Op::kLess ? bound - 1 : bound);
      if (fact.op == Op::kEqual || !holds) range.low = std::max(range.low, bound);
    }
  }
  return ranges;
}

Move assuming_guard(Graph& graph, Move move) {
  const std::map<std::uint32_t, Range> ranges = implied_ranges(graph, move.guard);
  if (std::ranges::any_of(ranges, [](const auto& entry) { return entry.second.low > entry.second.high; })) {
    return {Node::kFalse, {}, Node::kTrue, move.fault, move.choices};
  }
  const auto known = [&](std::int64_t field) -> std::optional<Node> {
    const auto found = ranges.find(static_cast<std::uint32_t>(field));
    if (found == ranges.end() || !found->second.single()) return std::nullopt;
    return graph.constant(found->second.low);
  };
  Rewriter rewrite(graph, graph, [&](const Expression& leaf) {
    return leaf.op == Op::kField ? known(leaf.number) : std::nullopt;
  });
  move.cost = rewrite(move.cost);
  for (Write& write : move.writes) write.value = rewrite(write.value);
  std::erase_if(move.writes, [&](const Write& write) { return known(write.field) == write.value; });
  return move;
}

}  // namespace river
