#include "runtime/estimate/table_key.h"

#include <algorithm>

namespace river {
namespace {

// It changes whenever a table's entries would be laid out or computed in another way.
constexpr std::int64_t kTableVersion = 1;

}  // namespace

std::string table_key(const Model& model, const std::vector<State>& goals) {
  std::vector<std::int64_t> numbers{kTableVersion};
  const auto add_list = [&](const auto& list) {
    numbers.push_back(std::ssize(list));
    numbers.insert(numbers.end(), list.begin(), list.end());
  };
  std::vector<Node> roots{model.safe.holds, model.safe.fault};
  for (const Move& move : model.moves) {
    roots.insert(roots.end(), {move.guard, move.cost, move.fault});
    numbers.push_back(std::ssize(move.writes));
    for (const Write& write : move.writes) {
      roots.push_back(write.value);
      numbers.push_back(write.field);
    }
  }
  const std::vector<Node> nodes = model.graph.cone(roots);
  const auto place = [&](Node node) { return std::ranges::lower_bound(nodes, node) - nodes.begin(); };
  numbers.insert(numbers.end(), {-1, std::ssize(nodes)});
  for (const Node root : roots) numbers.push_back(place(root));
  for (const Node node : nodes) {
    const Expression& expression = model.graph[node];
    numbers.insert(numbers.end(), {static_cast<std::int64_t>(expression.op),
                                   expression.op == Op::kTable ? 0 : expression.number});
    if (expression.op == Op::kTable) add_list(model.graph.values(expression));
    for (const Node input : expression.inputs()) numbers.push_back(place(input));
  }
  for (const Placement& field : model.encoding.fields) {
    numbers.insert(numbers.end(), {field.base, field.size});
    for (const Piece& piece : field.pieces)
      numbers.insert(numbers.end(), {piece.word, piece.shift, piece.bits});
  }
  for (const Arrangement& arrangement : model.invariants.arrangements) add_list(arrangement.fields);
  for (const Checksum& checksum : model.invariants.checksums) numbers.push_back(checksum.gives.value_or(0));
  for (const State& goal : goals) add_list(model.encoding.pack(goal));
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(std::int64_t)};
}

}  // namespace river
