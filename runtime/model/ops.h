// The operators of the expression graph, and what each means on single numbers.
// Every operator is total, so that a batch may compute it for states whose result is never read:
// overflow wraps, and division by zero gives 0. Mistakes are found by separate fault conditions.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

namespace river {

enum class Op : std::uint8_t {
  kConstant,
  kField,   // a part of the state
  kChoice,  // a number that the move leaves open, such as how many goats go aboard
  kAdd,
  kSub,
  kMul,
  kDiv,  // rounds down
  kMod,  // takes the divisor's sign
  kMin,
  kMax,
  kEqual,
  kLess,
  kAnd,  // truths are the numbers 0 and 1
  kOr,
  kNot,
  kSelect,
  kTable,
};

// The least and greatest value of something.
struct Range {
  std::int64_t low = std::numeric_limits<std::int64_t>::min();
  std::int64_t high = std::numeric_limits<std::int64_t>::max();

  bool single() const { return low == high; }
  bool contains(std::int64_t value) const { return low <= value && value <= high; }
  bool within(Range outer) const { return outer.low <= low && high <= outer.high; }
  bool operator==(const Range&) const = default;
};

inline constexpr Range kTruth{0, 1};

// The value of a binary operator.
inline std::int64_t fold(Op op, std::int64_t a, std::int64_t b) {
  const auto wrap = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
  switch (op) {
    case Op::kAdd: return static_cast<std::int64_t>(wrap(a) + wrap(b));
    case Op::kSub: return static_cast<std::int64_t>(wrap(a) - wrap(b));
    case Op::kMul: return static_cast<std::int64_t>(wrap(a) * wrap(b));
    case Op::kDiv:
      if (b == 0 || b == -1) return static_cast<std::int64_t>(wrap(a) * wrap(b));
      return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
    case Op::kMod:
      if (b == 0 || b == -1) return 0;
      return a % b + (a % b != 0 && (a < 0) != (b < 0) ? b : 0);
    case Op::kMin:
    case Op::kAnd: return std::min(a, b);
    case Op::kMax:
    case Op::kOr: return std::max(a, b);
    case Op::kEqual: return a == b ? 1 : 0;
    case Op::kLess: return a < b ? 1 : 0;
    default: return 0;
  }
}

// Whether the true result of a binary operator does not fit 64 bits.
bool overflows(Op op, std::int64_t a, std::int64_t b);

// Whether it might not, for some operands in these ranges.
bool may_overflow(Op op, Range a, Range b);

// Bounds on a binary operator's value; exact when both operands are single.
Range fold(Op op, Range a, Range b);

}  // namespace river
