#include "runtime/model/ops.h"

#include <initializer_list>

namespace river {
namespace {

constexpr std::int64_t kLeast = std::numeric_limits<std::int64_t>::min();

// Sums, products and quotients are monotonic in each operand, so their extremes lie at the corners.
Range corners(Op op, Range a, Range b) {
  const auto [low, high] = std::minmax(
      {fold(op, a.low, b.low), fold(op, a.low, b.high), fold(op, a.high, b.low), fold(op, a.high, b.high)});
  return {low, high};
}

Range quotient(Range a, Range b) {
  if (!b.contains(0)) return corners(Op::kDiv, a, b);
  if (a.low == kLeast) return {};
  const std::int64_t reach = std::max(a.high, -a.low);
  return {a.low >= 0 && b.low >= 0 ? 0 : -reach, reach};
}

Range remainder_range(Range a, Range b) {
  if (a.low >= 0 && b.low >= 0) return {0, std::min(a.high, std::max<std::int64_t>(b.high - 1, 0))};
  return {b.low < 0 ? b.low + 1 : 0, b.high > 0 ? b.high - 1 : 0};
}

}  // namespace

bool overflows(Op op, std::int64_t a, std::int64_t b) {
  std::int64_t result = 0;
  switch (op) {
    case Op::kAdd: return __builtin_add_overflow(a, b, &result);
    case Op::kSub: return __builtin_sub_overflow(a, b, &result);
    case Op::kMul: return __builtin_mul_overflow(a, b, &result);
    case Op::kDiv: return a == kLeast && b == -1;
    default: return false;
  }
}

bool may_overflow(Op op, Range a, Range b) {
  if (op == Op::kDiv) return a.low == kLeast && b.contains(-1);
  return overflows(op, a.low, b.low) || overflows(op, a.low, b.high) || overflows(op, a.high, b.low) ||
         overflows(op, a.high, b.high);
}

Range fold(Op op, Range a, Range b) {
  if (a.single() && b.single()) {
    const std::int64_t value = fold(op, a.low, b.low);
    return {value, value};
  }
  if (may_overflow(op, a, b)) return {};
  switch (op) {
    case Op::kAdd: return {a.low + b.low, a.high + b.high};
    case Op::kSub: return {a.low - b.high, a.high - b.low};
    case Op::kMul: return corners(op, a, b);
    case Op::kDiv: return quotient(a, b);
    case Op::kMod: return remainder_range(a, b);
    case Op::kEqual: return {0, a.low <= b.high && b.low <= a.high ? 1 : 0};
    case Op::kLess: return {a.high < b.low ? 1 : 0, a.low < b.high ? 1 : 0};
    default: return {fold(op, a.low, b.low), fold(op, a.high, b.high)};
  }
}

}  // namespace river
