// The Graph's rewriting rules. Each keeps the value in every state, wrapping included.
#include <algorithm>

#include "runtime/model/graph.h"

namespace river {
namespace {

// Rules that copy a table or recurse through a sum stop at this size.
constexpr std::int64_t kMostRewritten = 1024;

bool narrow(Range range) {
  return !overflows(Op::kSub, range.high, range.low) && range.high - range.low < kMostRewritten;
}

}  // namespace

// A node as `rest + offset`, where that sum cannot wrap.
std::pair<Node, std::int64_t> Graph::split_offset(Node node) const {
  const Expression& sum = (*this)[node];
  if (sum.op == Op::kConstant) return {Node::kFalse, sum.number};
  if (sum.op == Op::kAdd && range(sum.operands[1]).single() &&
      !may_overflow(Op::kAdd, range(sum.operands[0]), range(sum.operands[1]))) {
    return {sum.operands[0], range(sum.operands[1]).low};
  }
  return {node, 0};
}

// Sees that `a - min(a, x)` is never negative and that `b + min(x, size - b)` never passes the size,
// which spares pouring and its like a run-time check.
Range Graph::sum_range(Op op, Node a, Node b) const {
  const Range plain = fold(op, range(a), range(b));
  if (may_overflow(op, range(a), range(b))) return plain;
  const auto cancelled = [&](Node x, Node y) -> Range {
    const auto [rest, offset] = split_offset(y);
    const Expression& inner = (*this)[rest];
    if (op == Op::kSub && rest == x) return fold(op, Range{0, 0}, Range{offset, offset});
    if (op == Op::kAdd && inner.op == Op::kSub && inner.operands[1] == x) {
      return fold(op, range(inner.operands[0]), Range{offset, offset});
    }
    return fold(op, range(x), range(y));
  };
  const auto through_extreme = [&](Node x, Node y) -> std::optional<Range> {
    const Expression& extreme = (*this)[y];
    if (extreme.op != Op::kMin && extreme.op != Op::kMax) return std::nullopt;
    for (const Node arm : extreme.inputs()) {
      if (may_overflow(op, range(x), range(arm))) return std::nullopt;
    }
    const Op outer = (extreme.op == Op::kMin) == (op == Op::kAdd) ? Op::kMin : Op::kMax;
    return fold(outer, cancelled(x, extreme.operands[0]), cancelled(x, extreme.operands[1]));
  };
  auto tight = through_extreme(a, b);
  if (!tight && op == Op::kAdd) tight = through_extreme(b, a);
  return tight ? Range{std::max(plain.low, tight->low), std::min(plain.high, tight->high)} : plain;
}

// Applies a function to a node that only picks among constants.
std::optional<Node> Graph::map_constants(Node node,
                                         const std::function<std::int64_t(std::int64_t)>& function) {
  const Expression picker = (*this)[node];
  if (picker.op == Op::kTable && std::ssize(values(picker)) <= 4 * kMostRewritten) {
    std::vector<std::int64_t> mapped = values(picker);
    std::ranges::transform(mapped, mapped.begin(), function);
    return table(picker.operands[0], std::move(mapped));
  }
  if (picker.op == Op::kSelect && range(picker.operands[1]).single() && range(picker.operands[2]).single()) {
    const Node then = constant(function(range(picker.operands[1]).low));
    return select(picker.operands[0], then, constant(function(range(picker.operands[2]).low)));
  }
  return std::nullopt;
}

std::optional<Node> Graph::simplify(Op op, Node a, Node b) {
  const Range left = range(a);
  const Range right = range(b);
  if (op == Op::kAnd || op == Op::kOr) return simplify_logic(op, a, b);
  if (right.single() || left.single()) {
    const auto mapped = right.single()
                            ? map_constants(a, [&](std::int64_t x) { return fold(op, x, right.low); })
                            : map_constants(b, [&](std::int64_t x) { return fold(op, left.low, x); });
    if (mapped) return mapped;
  }
  switch (op) {
    case Op::kAdd:
    case Op::kSub: return simplify_sum(op, a, b);
    case Op::kEqual:
    case Op::kLess: return simplify_comparison(op, a, b);
    case Op::kMul:
      if (b == Node::kTrue) return a;
      if (left.within(kTruth)) return select(a, b, Node::kFalse);
      if (right.within(kTruth)) return select(b, a, Node::kFalse);
      break;
    case Op::kDiv:
      if (b == Node::kTrue) return a;
      break;
    case Op::kMod:
      if (left.low >= 0 && left.high < right.low) return a;
      if (left.within(kTruth) && right.single()) return table(a, {0, fold(op, 1, right.low)});
      if (const auto [rest, offset] = split_offset(a); right == Range{2, 2} && range(rest).within(kTruth)) {
        return offset % 2 == 0 ? rest : negate(rest);
      }
      break;
    default:
      if (a == b || left.high <= right.low) return op == Op::kMin ? a : b;
      if (right.high <= left.low) return op == Op::kMin ? b : a;
      if (left.within(kTruth) && right.within(kTruth)) return op == Op::kMin ? both(a, b) : either(a, b);
  }
  return std::nullopt;
}

// Constants move to the outside of a sum, where they meet and cancel.
std::optional<Node> Graph::simplify_sum(Op op, Node a, Node b) {
  if (b == Node::kFalse) return a;
  if (op == Op::kSub && a == b) return Node::kFalse;
  if (op == Op::kSub && a == Node::kTrue && range(b).within(kTruth)) return negate(b);
  const auto [x, x_offset] = split_offset(a);
  const auto [y, y_offset] = split_offset(b);
  const Expression left = (*this)[a];
  const Expression right = (*this)[b];
  const std::int64_t offset = fold(op, x_offset, y_offset);
  if (right.op == Op::kConstant) {
    if (left.op == Op::kSub && range(left.operands[0]).single()) {
      return subtract(apply(op, left.operands[0], b), left.operands[1]);
    }
    if (op == Op::kSub || x_offset != 0) return add(x, constant(offset));
    return std::nullopt;
  }
  if (left.op == Op::kConstant) {
    if (y_offset != 0) return subtract(constant(offset), y);
    if (right.op == Op::kSub) return add(subtract(right.operands[1], right.operands[0]), a);
    return std::nullopt;
  }
  if (x_offset != 0 || y_offset != 0) {
    const Node rest = apply(op, x, y);
    return add(rest, constant(offset));
  }
  if (op == Op::kAdd) {
    if (left.op == Op::kSub && left.operands[1] == b) return left.operands[0];
    if (right.op == Op::kSub && right.operands[1] == a) return right.operands[0];
  } else {
    if (left.op == Op::kAdd && left.operands[0] == b) return left.operands[1];
    if (left.op == Op::kAdd && left.operands[1] == b) return left.operands[0];
    if (right.op == Op::kSub && right.operands[0] == a) return right.operands[1];
  }
  return std::nullopt;
}

// Comparisons with a constant become `x == c` or `x < c` on the barest x, so that equal tests are shared.
std::optional<Node> Graph::simplify_comparison(Op op, Node a, Node b) {
  if (a == b) return op == Op::kEqual ? Node::kTrue : Node::kFalse;
  const Expression left = (*this)[a];
  const auto [x, x_offset] = split_offset(a);
  const auto [y, y_offset] = split_offset(b);
  if (left.op == Op::kConstant) return negate(less(b, constant(left.number + 1)));
  if (!range(b).single()) {
    if (x == y) return constant(fold(op, x_offset, y_offset));
    if (x_offset != 0 && x_offset == y_offset) return apply(op, x, y);
    if (!left.range.within(kTruth) || !range(b).within(kTruth)) return std::nullopt;
    return op == Op::kLess ? both(negate(a), b) : select(a, b, negate(b));
  }
  const std::int64_t bound = y_offset;
  if (x_offset != 0 && !overflows(Op::kSub, bound, x_offset)) return apply(op, x, constant(bound - x_offset));
  if (left.op == Op::kSub && range(left.operands[0]).single() && left.range != Range{} &&
      !overflows(Op::kSub, range(left.operands[0]).low, bound)) {
    return apply(op, subtract(left.operands[0], b), left.operands[1]);
  }
  if (left.op == Op::kSelect && narrow(left.range) && range(left.operands[1]).single() &&
      (*this)[left.operands[2]].op != Op::kSelect) {
    const Node then = apply(op, left.operands[1], b);
    return select(left.operands[0], then, apply(op, left.operands[2], b));
  }
  if (op == Op::kLess) {
    if (bound - 1 == left.range.low) return equal(a, constant(left.range.low));
    if (bound == left.range.high) return negate(equal(a, b));
    return std::nullopt;
  }
  if (left.range == kTruth) return bound == 1 ? a : negate(a);
  if (left.op == Op::kAdd && narrow(left.range) && !range(left.operands[1]).single()) {
    // A sum is at its least or its most only where both parts are, and truths cost less than sums.
    const Range p = range(left.operands[0]);
    const Range q = range(left.operands[1]);
    if (!narrow(p) || !narrow(q)) return std::nullopt;
    for (const auto end : {&Range::low, &Range::high}) {
      if (bound != fold(Op::kAdd, p.*end, q.*end)) continue;
      const Node first = equal(left.operands[0], constant(p.*end));
      return both(first, equal(left.operands[1], constant(q.*end)));
    }
  }
  return std::nullopt;
}

std::optional<Node> Graph::simplify_logic(Op op, Node a, Node b) {
  // A constant that decides the result was folded by its range, so this one is neutral.
  if (a == b || range(b).single()) return a;
  const Node decided = op == Op::kAnd ? Node::kFalse : Node::kTrue;
  const auto opposite = [this](Node p, Node q) {
    return ((*this)[p].op == Op::kNot && (*this)[p].operands[0] == q) ||
           ((*this)[q].op == Op::kNot && (*this)[q].operands[0] == p);
  };
  const auto exclusive = [&](Node p, Node q) {
    const Expression& x = (*this)[p];
    const Expression& y = (*this)[q];
    return op == Op::kAnd && p != q && x.op == Op::kEqual && y.op == Op::kEqual &&
           x.operands[0] == y.operands[0] && range(x.operands[1]).single() && range(y.operands[1]).single();
  };
  if (opposite(a, b) || exclusive(a, b)) return decided;
  for (const auto& [part, whole] : {std::pair{a, b}, std::pair{b, a}}) {
    const Expression& compound = (*this)[whole];
    if (compound.op != Op::kAnd && compound.op != Op::kOr) continue;
    for (const Node input : compound.inputs()) {
      if (input == part) return compound.op == op ? whole : part;
      if (compound.op == op && (opposite(input, part) || exclusive(input, part))) return decided;
    }
  }
  return std::nullopt;
}

std::optional<Node> Graph::simplify_table(Node index, const std::vector<std::int64_t>& values) {
  const std::int64_t last = std::ssize(values) - 1;
  const auto look_up = [&](std::int64_t at) { return values[std::clamp<std::int64_t>(at, 0, last)]; };
  const Range bounds = range(index);
  if (bounds.single()) return constant(look_up(bounds.low));
  if (const auto composed = map_constants(index, look_up)) return composed;
  if (bounds == kTruth) {
    const Node then = constant(look_up(1));
    return select(index, then, constant(look_up(0)));
  }
  if (const auto [rest, offset] = split_offset(index);
      offset != 0 && range(rest).low == 0 && narrow(range(rest))) {
    std::vector<std::int64_t> shifted;
    for (std::int64_t at = 0; at <= range(rest).high; ++at) shifted.push_back(look_up(at + offset));
    return table(rest, std::move(shifted));
  }
  if (!bounds.within({0, last})) return std::nullopt;

  const std::span<const std::int64_t> used(&values[bounds.low], bounds.high - bounds.low + 1);
  const std::int64_t slope = fold(Op::kSub, used[1], used[0]);
  const auto bends = [&](std::int64_t p, std::int64_t q) {
    return overflows(Op::kSub, q, p) || q - p != slope;
  };
  if (std::ranges::adjacent_find(used, bends) == used.end() && !overflows(Op::kMul, slope, bounds.high)) {
    const Node intercept = constant(fold(Op::kSub, used[0], slope * bounds.low));
    return slope == -1 ? subtract(intercept, index) : add(apply(Op::kMul, index, constant(slope)), intercept);
  }
  if (std::ranges::all_of(used, [](std::int64_t value) { return kTruth.contains(value); })) {
    for (const std::int64_t rare : {1, 0}) {
      if (std::ranges::count(used, rare) != 1) continue;
      const Node found = equal(index, constant(bounds.low + (std::ranges::find(used, rare) - used.begin())));
      return rare == 1 ? found : negate(found);
    }
  }
  return std::nullopt;
}

}  // namespace river
