#include "runtime/model/graph.h"

#include <algorithm>
#include <queue>
#include <utility>

namespace river {
namespace {

std::size_t hash_of(const Expression& expression) {
  constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;
  auto hash =
      (static_cast<std::uint64_t>(expression.number) * kOdd) ^ static_cast<std::uint64_t>(expression.op);
  for (const Node operand : expression.operands) hash = (hash ^ (hash >> 29) ^ id(operand)) * kOdd;
  return hash >> 24;
}

bool same(const Expression& a, const Expression& b) {
  return a.op == b.op && a.number == b.number && a.operands == b.operands && a.range == b.range;
}

bool commutes(Op op) { return op != Op::kSub && op != Op::kDiv && op != Op::kMod && op != Op::kLess; }

}  // namespace

std::span<const Node> Expression::inputs() const {
  switch (op) {
    case Op::kConstant:
    case Op::kField:
    case Op::kChoice: return {};
    case Op::kNot:
    case Op::kTable: return {operands.data(), 1};
    case Op::kSelect: return operands;
    default: return {operands.data(), 2};
  }
}

Graph::Graph() : slots_(256) {
  intern({Op::kConstant, {}, 0, {0, 0}});
  intern({Op::kConstant, {}, 1, {1, 1}});
}

Node Graph::intern(const Expression& expression) {
  ++work_;
  if (expression.op != Op::kConstant && expression.range.single()) return constant(expression.range.low);
  const auto slot_for = [this](const Expression& wanted) -> std::uint32_t& {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = hash_of(wanted) & mask;
    while (slots_[at] != 0 && !same(nodes_[slots_[at] - 1], wanted)) at = (at + 1) & mask;
    return slots_[at];
  };
  std::uint32_t& slot = slot_for(expression);
  if (slot != 0) return Node{slot - 1};
  nodes_.push_back(expression);
  const auto count = static_cast<std::uint32_t>(nodes_.size());
  slot = count;
  if (std::size_t{2} * count > slots_.size()) {
    slots_.assign(4 * slots_.size(), 0);
    for (std::uint32_t i = 0; i < count; ++i) slot_for(nodes_[i]) = i + 1;
  }
  return Node{count - 1};
}

Node Graph::constant(std::int64_t value) {
  if (value == 0 || value == 1) return static_cast<Node>(value);
  return intern({Op::kConstant, {}, value, {value, value}});
}

Node Graph::field(std::uint32_t field, std::int64_t size) {
  return intern({Op::kField, {}, field, {0, size - 1}});
}

Node Graph::choice(std::uint32_t choice, std::int64_t most) {
  return intern({Op::kChoice, {}, choice, {0, most}});
}

std::optional<std::int64_t> Graph::constant_value(Node node) const {
  const Expression& expression = (*this)[node];
  if (expression.op != Op::kConstant) return std::nullopt;
  return expression.number;
}

Node Graph::apply(Op op, Node a, Node b) {
  ++work_;
  const Range bounds = fold(op, range(a), range(b));
  if (bounds.single()) return constant(bounds.low);
  if (commutes(op) && !range(b).single() && (range(a).single() || a > b)) std::swap(a, b);
  if (const auto simpler = simplify(op, a, b)) return *simpler;
  return intern({op, {a, b}, 0, op == Op::kAdd || op == Op::kSub ? sum_range(op, a, b) : bounds});
}

Node Graph::negate(Node truth) {
  if (const auto value = constant_value(truth)) return constant(*value == 0 ? 1 : 0);
  if ((*this)[truth].op == Op::kNot) return (*this)[truth].operands[0];
  return intern({Op::kNot, {truth}, 0, kTruth});
}

Node Graph::select(Node truth, Node then, Node otherwise) {
  ++work_;
  if (const auto value = constant_value(truth)) return *value != 0 ? then : otherwise;
  if ((*this)[truth].op == Op::kNot) return select((*this)[truth].operands[0], otherwise, then);
  const auto known = [&](Node arm, int side) {
    return (*this)[arm].op == Op::kSelect && (*this)[arm].operands[0] == truth ? (*this)[arm].operands[side]
                                                                               : arm;
  };
  then = known(then, 1);
  otherwise = known(otherwise, 2);
  if (then == otherwise) return then;
  const Range bounds{std::min(range(then).low, range(otherwise).low),
                     std::max(range(then).high, range(otherwise).high)};
  if (bounds.within(kTruth)) {
    if (then == Node::kTrue || then == truth) return either(truth, otherwise);
    if (then == Node::kFalse) return both(negate(truth), otherwise);
    if (otherwise == Node::kTrue) return either(negate(truth), then);
    if (otherwise == Node::kFalse || otherwise == truth) return both(truth, then);
  }
  return intern({Op::kSelect, {truth, then, otherwise}, 0, bounds});
}

Node Graph::table(Node index, std::vector<std::int64_t> values) {
  work_ += values.size() / 2;
  if (const auto simpler = simplify_table(index, values)) return *simpler;
  const auto [low, high] = std::ranges::minmax(values);
  const auto [entry, added] = table_numbers_.try_emplace(values, static_cast<std::int64_t>(tables_.size()));
  if (added) tables_.push_back(std::move(values));
  return intern({Op::kTable, {index}, entry->second, {low, high}});
}

Node Graph::overflow(Op op, Node a, Node b) {
  if (!may_overflow(op, range(a), range(b))) return Node::kFalse;
  if (range(a).single() && range(b).single()) return Node::kTrue;
  const Node zero = Node::kFalse;
  const Node result = apply(op, a, b);
  const Node least = constant(std::numeric_limits<std::int64_t>::min());
  switch (op) {
    case Op::kAdd: return select(less(b, zero), less(a, result), less(result, a));
    case Op::kSub: return select(less(b, zero), less(result, a), less(a, result));
    case Op::kDiv: return both(equal(a, least), equal(b, constant(-1)));
    default: {
      const Node differs = negate(equal(apply(Op::kDiv, result, a), b));
      return both(negate(equal(a, zero)), either(differs, overflow(Op::kDiv, b, a)));
    }
  }
}

Node Graph::rebuild(const Graph& source, const Expression& like, const std::array<Node, 3>& operands) {
  // What replaces a field of two values may be seen to have more, though only in states that do not count.
  const auto truth = [this](Node node) {
    return range(node).within(kTruth) ? node : equal(node, Node::kTrue);
  };
  switch (like.op) {
    case Op::kNot: return negate(truth(operands[0]));
    case Op::kAnd:
    case Op::kOr: {
      const Node first = truth(operands[0]);
      return apply(like.op, first, truth(operands[1]));
    }
    case Op::kSelect: return select(truth(operands[0]), operands[1], operands[2]);
    case Op::kTable: return table(operands[0], source.values(like));
    default: return apply(like.op, operands[0], operands[1]);
  }
}

std::vector<Node> Graph::cone(std::span<const Node> roots) const {
  // Taking the largest id first meets all copies of a node together, so no visited set is needed.
  std::priority_queue<Node> pending(roots.begin(), roots.end());
  std::vector<Node> found;
  while (!pending.empty()) {
    const Node node = pending.top();
    pending.pop();
    if (!found.empty() && found.back() == node) continue;
    found.push_back(node);
    for (const Node input : (*this)[node].inputs()) pending.push(input);
  }
  std::ranges::reverse(found);
  return found;
}

std::vector<Node> Graph::conjuncts(Node truth) const { return terms(Op::kAnd, truth); }

std::vector<Node> Graph::disjuncts(Node truth) const { return terms(Op::kOr, truth); }

std::vector<Node> Graph::terms(Op op, Node truth) const {
  const Node neutral = op == Op::kAnd ? Node::kTrue : Node::kFalse;
  std::priority_queue<Node> pending;
  pending.push(truth);
  std::vector<Node> found;
  for (Node previous = neutral; !pending.empty();) {
    const Node node = pending.top();
    pending.pop();
    if (node == std::exchange(previous, node)) continue;
    if ((*this)[node].op != op) {
      found.push_back(node);
      continue;
    }
    for (const Node input : (*this)[node].inputs()) pending.push(input);
  }
  std::ranges::reverse(found);
  return found;
}

}  // namespace river
