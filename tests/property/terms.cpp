#include "tests/property/terms.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace river::property {
namespace {

// Well short of 2^63, so that sums of a few products fit too.
constexpr double kLargestProduct = 1e17;

Term constant(Number n) {
  return {n < 0 ? fmt::format("({})", n) : std::to_string(n), [n](const Frame&) { return n; },
          static_cast<double>(std::abs(n))};
}

Term combine(std::string text, const Term& a, const Term& b, double reach, Number (*apply)(Number, Number)) {
  return {std::move(text), [apply, x = a.value, y = b.value](const Frame& f) { return apply(x(f), y(f)); },
          reach};
}

Term infix(const Term& a, const char* sign, const Term& b, double reach, Number (*apply)(Number, Number)) {
  return combine(fmt::format("({} {} {})", a.text, sign, b.text), a, b, reach, apply);
}

Term choice(const Term& test, const Term& yes, const Term& no) {
  return {fmt::format("(if {} then {} else {})", test.text, yes.text, no.text),
          [t = test.value, y = yes.value, n = no.value](const Frame& f) { return t(f) != 0 ? y(f) : n(f); },
          std::max(yes.reach, no.reach)};
}

Term within(const Term& a, Number low, Number high) {
  return {fmt::format("({} in {}..{})", a.text, low, high),
          [=, x = a.value](const Frame& f) -> Number { return x(f) >= low && x(f) <= high; }};
}

// One of low, low + stride, …, of which there are `size`.
Term wrapped(const Term& a, Number low, Number size, Number stride) {
  return {fmt::format("({} % {}{} + {})", a.text, size, stride == 1 ? "" : fmt::format(" * {}", stride), low),
          [=, x = a.value](const Frame& f) { return floor_remainder(x(f), size) * stride + low; }};
}

Term item(const Variable& array, const Term& index) {
  return {fmt::format("{}[{}]", array.name, index.text), [array, at = index.value](const Frame& f) {
            const Number offset = at(f) - array.first_index;
            if (offset < 0 || offset >= array.length) throw Slip{};
            return array.slot + offset;
          }};
}

Term contents(const Variable& variable, const Term& place) {
  return {place.text, [slot = place.value](const Frame& f) { return f.position[slot(f)]; },
          static_cast<double>(std::max(std::abs(variable.low), std::abs(variable.high)))};
}

}  // namespace

Number floor_remainder(Number a, Number b) {
  if (b == 0) throw Slip{};
  return (a % b + b) % b;
}

Number floor_quotient(Number a, Number b) {
  const Number rest = floor_remainder(a, b);
  return (a - rest) / b;
}

std::string Variable::domain() const {
  if (stride == 1) return fmt::format("{}..{}", low, high);
  return fmt::format("[{} + {} * i for i in 0..{}]", low, stride, size() - 1);
}

Term TermInventor::place(const Variable& variable, int depth) {
  if (variable.length == 0) return {variable.name, constant(variable.slot).value};
  if (depth <= 0 || dice.one_in(3)) {
    return item(variable, constant(variable.first_index + dice.between(0, variable.length - 1)));
  }
  const Term index = number(depth - 1);
  return item(variable, takes_risk() ? index : wrapped(index, variable.first_index, variable.length, 1));
}

Term TermInventor::fitting(const Variable& variable, int depth) {
  Term raw = number(depth);
  if (takes_risk()) return raw;
  // A huge domain gets a few values, far apart, so that the naive search can finish.
  const Number size = std::min<Number>(variable.size(), 5);
  if (variable.size() > 100) return wrapped(raw, variable.low, size, (variable.high - variable.low) / 4);
  return wrapped(raw, variable.low, variable.size(), variable.stride);
}

Term TermInventor::read(int depth) {
  const Variable variable = dice.pick(variables);
  return contents(variable, place(variable, depth));
}

// An item whose index is tested first, so that reading it eagerly would be a false alarm.
Term TermInventor::checked_item(int depth) {
  const Variable array = dice.pick(variables);
  if (array.length == 0) return read(depth);
  const Term index = number(depth - 1);
  return choice(within(index, array.first_index, array.first_index + array.length - 1),
                contents(array, item(array, index)), constant(dice.between(-1, 2)));
}

Term TermInventor::division(int depth) {
  const Term a = number(depth - 1);
  const bool fixed = dice.one_in(2);
  const Term b = fixed ? constant(dice.pick<Number>({2, 3, 4, 7, -1, -2, -3})) : number(depth - 1);
  Term result =
      dice.one_in(2) ? infix(a, "/", b, a.reach, floor_quotient) : infix(a, "%", b, b.reach, floor_remainder);
  if (fixed || takes_risk()) return result;
  return choice(within(b, 0, 0), constant(1), result);
}

Term TermInventor::number(int depth) {
  if (depth <= 0 || dice.one_in(5)) {
    if (has_binder && dice.one_in(4)) return {"k", [](const Frame& f) { return f.k; }, 10};
    return dice.one_in(4) ? constant(dice.between(-3, 6)) : read(depth);
  }
  const Number kind = dice.between(0, 11);
  if (kind <= 1) return division(depth);
  if (kind == 2) return checked_item(depth);
  if (kind == 3) return read(depth);
  const Term a = number(depth - 1);
  const Term b = number(depth - 1);
  const double sum = a.reach + b.reach;
  if (kind == 4 && a.reach * b.reach < kLargestProduct) {
    return infix(a, "*", b, a.reach * b.reach, [](Number x, Number y) { return x * y; });
  }
  switch (kind) {
    case 5: return choice(truth(depth - 1), a, b);
    case 6:
      return combine(fmt::format("min({}, {})", a.text, b.text), a, b, sum,
                     [](Number x, Number y) { return std::min(x, y); });
    case 7:
      return combine(fmt::format("max(-{}, abs({}))", a.text, b.text), a, b, sum,
                     [](Number x, Number y) { return std::max(-x, std::abs(y)); });
    case 8:
    case 9: return infix(a, "-", b, sum, [](Number x, Number y) { return x - y; });
    default: return infix(a, "+", b, sum, [](Number x, Number y) { return x + y; });
  }
}

Term TermInventor::truth(int depth) {
  if (depth > 0 && dice.one_in(3)) {
    const Term a = truth(depth - 1);
    const Term b = truth(depth - 1);
    if (dice.one_in(2)) {
      return {fmt::format("({} or {})", a.text, b.text),
              [x = a.value, y = b.value](const Frame& f) -> Number { return x(f) != 0 || y(f) != 0; }};
    }
    return {fmt::format("({} and not {})", a.text, b.text),
            [x = a.value, y = b.value](const Frame& f) -> Number { return x(f) != 0 && y(f) == 0; }};
  }
  const Term a = number(depth);
  const Term b = number(depth - 1);
  const Number low = dice.between(-2, 2);
  switch (dice.between(0, 6)) {
    case 0: return infix(a, "==", b, 1, [](Number x, Number y) -> Number { return x == y; });
    case 1: return infix(a, "!=", b, 1, [](Number x, Number y) -> Number { return x != y; });
    case 2: return infix(a, "<", b, 1, [](Number x, Number y) -> Number { return x < y; });
    case 3: return infix(a, "<=", b, 1, [](Number x, Number y) -> Number { return x <= y; });
    case 4: return infix(a, ">", b, 1, [](Number x, Number y) -> Number { return x > y; });
    case 5: return infix(a, ">=", b, 1, [](Number x, Number y) -> Number { return x >= y; });
    default: return within(a, low, low + dice.between(0, 3));
  }
}

}  // namespace river::property
