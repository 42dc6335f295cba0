// The part of a Graph that some roots need, laid out to be run on one state, or on ranges of states.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "runtime/model/graph.h"

namespace river {

class Tape {
 public:
  // The Graph must outlive the Tape, and may grow.
  Tape(const Graph& graph, std::span<const Node> roots);

  void run(std::span<const std::int64_t> fields, std::span<const std::int64_t> choices = {});
  std::int64_t value(std::size_t root) const { return values_[roots_[root]]; }

  // About how many steps `bound` takes: one for a node, and more for one with a large table.
  std::size_t weight() const { return weight_; }

  // Bounds every root, given a range for each field and choice.
  void bound(const std::function<Range(const Expression& leaf)>& leaves);
  Range range(std::size_t root) const { return ranges_[roots_[root]]; }

  // After `bound`, visits each assignment of the choices for which some root may be true, and
  // stops early, returning false, when the visitor does or after looking at `most_work` nodes.
  bool for_each_assignment(std::span<const std::int64_t> most,
                           const std::function<bool(const std::vector<std::int64_t>&)>& visit,
                           std::uint64_t most_work = UINT64_MAX);

 private:
  struct Cell {
    Expression expression;
    std::array<std::uint32_t, 3> inputs{};
  };

  Range bound_of(const Cell& cell) const;
  void narrow(std::uint32_t leaf, Range range);

  const Graph* graph_;
  std::vector<Cell> cells_;
  std::size_t weight_ = 0;
  std::vector<std::uint32_t> roots_;
  std::vector<std::int64_t> values_;
  std::vector<Range> ranges_;
  std::vector<std::uint8_t> changed_;
};

}  // namespace river
