// A straight-line graph of integer expressions over a state.
// Building a node folds constants, simplifies, bounds its range, and shares it with an equal node, so
// callers need no special cases: `select(constant(1), a, b)` is `a`. Operands have smaller ids than users.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "runtime/model/ops.h"

namespace river {

enum class Node : std::uint32_t { kFalse, kTrue };  // the constants 0 and 1 are in every graph

inline std::uint32_t id(Node node) { return static_cast<std::uint32_t>(node); }

struct Expression {
  Op op = Op::kConstant;
  std::array<Node, 3> operands{};
  std::int64_t number = 0;  // the constant, or which field, choice or table
  Range range;

  std::span<const Node> inputs() const;
};

class Graph {
 public:
  Graph();

  Node constant(std::int64_t value);
  Node field(std::uint32_t field, std::int64_t size);    // from 0 to size - 1
  Node choice(std::uint32_t choice, std::int64_t most);  // from 0 to most

  // Any binary operator. Those on truths need operands whose range is within 0..1.
  Node apply(Op op, Node a, Node b);
  Node add(Node a, Node b) { return apply(Op::kAdd, a, b); }
  Node subtract(Node a, Node b) { return apply(Op::kSub, a, b); }
  Node equal(Node a, Node b) { return apply(Op::kEqual, a, b); }
  Node less(Node a, Node b) { return apply(Op::kLess, a, b); }
  Node both(Node a, Node b) { return apply(Op::kAnd, a, b); }
  Node either(Node a, Node b) { return apply(Op::kOr, a, b); }
  Node negate(Node truth);
  Node select(Node truth, Node then, Node otherwise);

  // values[index], counting from 0; an index outside gives the nearest end. A table of a table becomes
  // one table, and one that is the identity, a straight line or a test for one value becomes just that.
  Node table(Node index, std::vector<std::int64_t> values);

  // True where `apply(op, a, b)` wraps. It is kFalse whenever the ranges rule that out.
  Node overflow(Op op, Node a, Node b);

  // The same operator as `like`, a node of `source` that has inputs, on other operands.
  Node rebuild(const Graph& source, const Expression& like, const std::array<Node, 3>& operands);

  const Expression& operator[](Node node) const { return nodes_[id(node)]; }
  Range range(Node node) const { return nodes_[id(node)].range; }
  std::optional<std::int64_t> constant_value(Node node) const;
  const std::vector<std::int64_t>& values(const Expression& table) const { return tables_[table.number]; }
  std::size_t size() const { return nodes_.size(); }
  // The steps that building has taken so far, in which a node that was there already counts too.
  std::size_t work() const { return work_; }

  // Every node that the roots need, operands before their users.
  std::vector<Node> cone(std::span<const Node> roots) const;

  // The truths whose `and`, or whose `or`, is this one.
  std::vector<Node> conjuncts(Node truth) const;
  std::vector<Node> disjuncts(Node truth) const;

 private:
  Node intern(const Expression& expression);
  std::vector<Node> terms(Op op, Node truth) const;
  Range sum_range(Op op, Node a, Node b) const;
  std::optional<Node> simplify(Op op, Node a, Node b);
  std::optional<Node> simplify_sum(Op op, Node a, Node b);
  std::optional<Node> simplify_comparison(Op op, Node a, Node b);
  std::optional<Node> simplify_logic(Op op, Node a, Node b);
  std::optional<Node> simplify_table(Node index, const std::vector<std::int64_t>& values);
  std::optional<Node> map_constants(Node node, const std::function<std::int64_t(std::int64_t)>& function);
  std::pair<Node, std::int64_t> split_offset(Node node) const;

  std::vector<Expression> nodes_;
  std::vector<std::uint32_t> slots_;  // open addressing over nodes_; 0 is empty, else the id plus 1
  std::vector<std::vector<std::int64_t>> tables_;
  std::map<std::vector<std::int64_t>, std::int64_t> table_numbers_;
  std::size_t work_ = 0;
};

}  // namespace river
