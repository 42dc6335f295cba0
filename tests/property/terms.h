// Invents expressions over a puzzle's variables.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/property/invented.h"

namespace river::property {

// It holds low, low + stride, … up to high.
struct Variable {
  std::string name;
  Number low = 0;
  Number high = 0;
  Number stride = 1;
  Number slot = 0;    // of its first value in a Position
  Number length = 0;  // 0 unless it is an array
  Number first_index = 1;

  std::string domain() const;
  Number size() const { return (high - low) / stride + 1; }
  bool holds(Number value) const { return value >= low && value <= high && (value - low) % stride == 0; }
};

// What an expression reads: the variables, and the move's binder `k`.
struct Frame {
  Position position;
  Number k = 0;
};

// A truth has the value 0 or 1. Each value function throws Slip where the expression is a mistake.
struct Term {
  std::string text;
  std::function<Number(const Frame&)> value;
  double reach = 1;  // no value is larger in size, which keeps products from overflowing
};

// Division rounds down, and a remainder takes the divisor's sign.
Number floor_quotient(Number a, Number b);
Number floor_remainder(Number a, Number b);

struct TermInventor {
  Dice& dice;
  const std::vector<Variable>& variables;
  bool has_binder = false;
  bool reckless = false;  // whether it may leave out the checks that prevent mistakes

  Term number(int depth);
  Term truth(int depth);
  // A variable or an item of it. The value is its slot in the Position.
  Term place(const Variable& variable, int depth);
  // A value for the variable to hold.
  Term fitting(const Variable& variable, int depth);

  bool takes_risk() { return reckless && dice.one_in(6); }

 private:
  Term read(int depth);
  Term division(int depth);
  Term checked_item(int depth);
};

}  // namespace river::property
