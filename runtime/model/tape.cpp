#include "runtime/model/tape.h"

#include <algorithm>

namespace river {

Tape::Tape(const Graph& graph, std::span<const Node> roots) : graph_(&graph) {
  constexpr std::size_t kEntriesPerNode = 16;
  const std::vector<Node> nodes = graph.cone(roots);
  const auto position = [&](Node node) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(nodes, node) - nodes.begin());
  };
  cells_.reserve(nodes.size());
  for (const Node node : nodes) {
    Cell cell{graph[node]};
    // Unused inputs point at the cell itself, which is harmless to read.
    cell.inputs.fill(static_cast<std::uint32_t>(cells_.size()));
    std::ranges::transform(graph[node].inputs(), cell.inputs.begin(), position);
    cells_.push_back(cell);
    weight_ +=
        cell.expression.op == Op::kTable ? 1 + graph.values(cell.expression).size() / kEntriesPerNode : 1;
  }
  for (const Node root : roots) roots_.push_back(position(root));
}

void Tape::run(std::span<const std::int64_t> fields, std::span<const std::int64_t> choices) {
  values_.resize(cells_.size());
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const auto& [expression, inputs] = cells_[i];
    const std::int64_t a = values_[inputs[0]];
    switch (expression.op) {
      case Op::kConstant: values_[i] = expression.number; break;
      case Op::kField: values_[i] = fields[expression.number]; break;
      case Op::kChoice: values_[i] = choices[expression.number]; break;
      case Op::kNot: values_[i] = a == 0 ? 1 : 0; break;
      case Op::kSelect: values_[i] = values_[inputs[a != 0 ? 1 : 2]]; break;
      case Op::kTable: {
        const std::vector<std::int64_t>& table = graph_->values(expression);
        values_[i] = table[std::clamp<std::int64_t>(a, 0, std::ssize(table) - 1)];
        break;
      }
      default: values_[i] = fold(expression.op, a, values_[inputs[1]]);
    }
  }
}

Range Tape::bound_of(const Cell& cell) const {
  const Range a = ranges_[cell.inputs[0]];
  const Range b = ranges_[cell.inputs[1]];
  const Range c = ranges_[cell.inputs[2]];
  const Range known = cell.expression.range;
  switch (cell.expression.op) {
    case Op::kConstant: return known;
    case Op::kNot: return {1 - a.high, 1 - a.low};
    case Op::kSelect:
      if (a.single()) return a.low != 0 ? b : c;
      return {std::min(b.low, c.low), std::max(b.high, c.high)};
    case Op::kTable: {
      const std::vector<std::int64_t>& table = graph_->values(cell.expression);
      const auto at = [&](std::int64_t i) {
        return table.begin() + std::clamp<std::int64_t>(i, 0, std::ssize(table) - 1);
      };
      const auto [low, high] = std::minmax_element(at(a.low), at(a.high) + 1);
      return {*low, *high};
    }
    default: {
      const Range found = fold(cell.expression.op, a, b);
      return {std::clamp(found.low, known.low, known.high), std::clamp(found.high, known.low, known.high)};
    }
  }
}

void Tape::bound(const std::function<Range(const Expression&)>& leaves) {
  ranges_.resize(cells_.size());
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    const Expression& expression = cells_[i].expression;
    const bool leaf = expression.op == Op::kField || expression.op == Op::kChoice;
    ranges_[i] = leaf ? leaves(expression) : bound_of(cells_[i]);
  }
}

void Tape::narrow(std::uint32_t leaf, Range range) {
  if (ranges_[leaf] == range) return;
  changed_.assign(cells_.size(), 0);
  ranges_[leaf] = range;
  changed_[leaf] = 1;
  for (std::size_t i = leaf + 1; i < cells_.size(); ++i) {
    const auto& inputs = cells_[i].inputs;
    if ((changed_[inputs[0]] | changed_[inputs[1]] | changed_[inputs[2]]) == 0) continue;
    const Range found = bound_of(cells_[i]);
    changed_[i] = found == ranges_[i] ? 0 : 1;
    ranges_[i] = found;
  }
}

bool Tape::for_each_assignment(std::span<const std::int64_t> most,
                               const std::function<bool(const std::vector<std::int64_t>&)>& visit,
                               std::uint64_t most_work) {
  std::vector<std::vector<std::uint32_t>> leaves(most.size());
  for (std::uint32_t i = 0; i < cells_.size(); ++i) {
    if (cells_[i].expression.op == Op::kChoice) leaves[cells_[i].expression.number].push_back(i);
  }
  const auto set = [&](std::size_t choice, Range range) {
    for (const std::uint32_t leaf : leaves[choice]) narrow(leaf, range);
  };
  const auto possible = [&] {
    return std::ranges::any_of(roots_, [&](std::uint32_t root) { return ranges_[root].high != 0; });
  };
  std::vector<std::int64_t> chosen(most.size());
  if (!possible()) return true;
  if (most.empty()) return visit(chosen);

  // Depth first, halving a choice's range until it is one value.
  std::vector<std::pair<std::size_t, Range>> pending{{0, {0, most[0]}}};
  std::size_t deepest = 0;
  for (std::uint64_t work = 0; !pending.empty(); work += cells_.size()) {
    if (work > most_work) return false;
    const auto [choice, range] = pending.back();
    pending.pop_back();
    for (; deepest > choice; --deepest) set(deepest, {0, most[deepest]});
    deepest = choice;
    set(choice, range);
    if (!possible()) continue;
    chosen[choice] = range.low;
    if (!range.single()) {
      const std::int64_t middle = range.low + (range.high - range.low) / 2;
      pending.push_back({choice, {middle + 1, range.high}});
      pending.push_back({choice, {range.low, middle}});
    } else if (choice + 1 < most.size()) {
      pending.push_back({choice + 1, {0, most[choice + 1]}});
    } else if (!visit(chosen)) {
      return false;
    }
  }
  return true;
}

}  // namespace river
