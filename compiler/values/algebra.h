// Operations on single values of the right types, in any form. Constants never touch the Graph, so there
// need be none while everything is constant.
#pragma once

#include <cstdint>
#include <vector>

#include "compiler/values/value.h"

namespace river::compiling {

class Algebra {
 public:
  // Its steps are added to `shared_work`, if there is one.
  Algebra(Graph* graph, std::int64_t* shared_work)
      : graph_(graph), work_(shared_work != nullptr ? *shared_work : own_work_) {}
  Algebra(const Algebra&) = delete;
  Algebra& operator=(const Algebra&) = delete;

  // Counts work that is done or bounded; the Evaluator's next `spend` tests the limit.
  void charge(std::int64_t steps) const { work_ += steps; }

  // Between numbers or truths and their nodes.
  Node node(const Value& value);
  Value wrap(Type type, Node node) const;
  Range range(const Value& value);

  // Arithmetic that wraps, and whether it does.
  Value apply(Op op, const Value& a, const Value& b);
  Value overflow(Op op, const Value& a, const Value& b);

  Value both(const Value& a, const Value& b);
  Value either(const Value& a, const Value& b);
  Value negate(const Value& truth);
  Value less(const Value& a, const Value& b) { return apply(Op::kLess, a, b); }
  Value at_most(const Value& a, const Value& b) { return negate(less(b, a)); }
  Value within(const Value& number, Range bounds);
  Value positive(const Value& number);
  Value equal(const Value& a, const Value& b);
  Value select(const Value& truth, const Value& then, const Value& otherwise);

  // constants[position], counting from 0.
  Value look_up(const Value& position, const std::vector<Value>& constants);

  struct Located {
    Value position;  // from 0; meaningless unless found
    Value found;
  };
  Located locate(const List& set, const Value& item);

  // The item of a set at a position, and the position of a pick in its set.
  Value decode(const ListPtr& set, const Value& position, bool from_variable = false);
  Value position_of(const Value& pick) const { return wrap(Type::kNumber, pick.node()); }

 protected:
  Graph* graph_;
  std::int64_t own_work_ = 0;
  std::int64_t& work_;

 private:
  Value table(Type type, const Value& position, std::vector<std::int64_t> values);
  Located locate_pick(const List& set, const Value& position, const List& choices);
  Located locate_number(const List& set, const Value& number);
  ListPtr set_of(const std::vector<Value>& items);
  ListPtr common_set(const Value& a, const Value& b);

  std::size_t nodes_paid_for_ = 0;
  std::size_t building_paid_for_ = 0;
};

}  // namespace river::compiling
