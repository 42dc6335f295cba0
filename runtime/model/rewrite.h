// Rebuilding expressions with their fields and choices replaced, which folds whatever becomes known.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "runtime/model/model.h"
#include "runtime/model/node_map.h"

namespace river {

class Rewriter {
 public:
  // Gives the new node for a field or a choice, or nothing to keep it.
  using Leaves = std::function<std::optional<Node>(const Expression& leaf)>;

  // The graphs may be the same.
  Rewriter(const Graph& source, Graph& target, Leaves leaves);

  Node operator()(Node root);
  Condition operator()(const Condition& condition);

  // Drops the writes that turn out to keep their field.
  Move operator()(const Move& move);

 private:
  Node rewrite_leaf(const Expression& leaf);

  const Graph& source_;
  Graph& target_;
  Leaves leaves_;
  NodeMap<Node> done_;
  std::vector<Node> pending_;
};

// Reads expressions in the state that these writes lead to.
Rewriter after_writes(Graph& graph, const std::vector<Write>& writes);

// The range that a true condition leaves to each field that it plainly restricts. One with `low > high`
// shows that the condition is never true.
std::map<std::uint32_t, Range> implied_ranges(const Graph& graph, Node truth);

// The same move, with what its guard implies folded into its writes and its cost.
Move assuming_guard(Graph& graph, Move move);

}  // namespace river
