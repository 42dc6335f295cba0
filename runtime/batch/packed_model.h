// A Model restated for batches: fields count from their base, those that never change are folded away, and
// the loads of small boats are unrolled into moves without choices.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runtime/batch/canonical.h"
#include "runtime/model/effort.h"
#include "runtime/model/model.h"

namespace river {

// Up to this many loads, testing each costs less than finding them by backtracking at run time.
inline constexpr std::size_t kMostUnrolledLoads = 1500;

// A move with too many loads to unroll. Its choices are made at run time, one binary digit in each stage,
// and kept as extra fields after the state.
struct StagedMove {
  Encoding encoding;
  Action action;                                   // without its load
  std::vector<std::vector<std::uint32_t>> digits;  // for each choice, its fields, highest first
  std::vector<Node> choices;                       // made of those digits
  Move whole;
  std::vector<std::vector<Move>> stages;  // planned when first needed; the last holds `whole`
};

struct PackedModel {
  explicit PackedModel(
      const Model& model, std::size_t most_unrolled_loads = kMostUnrolledLoads,
      std::function<void()> may_stop = [] {});

  // Called between the steps of compiling the moves, which can take seconds. It may throw to end that.
  std::function<void()> checkpoint;

  Effort splitting;  // for all the moves together
  Graph graph;
  Encoding encoding;
  Columns columns;
  std::uint32_t row_width = 0;  // all columns, with the widest load
  Condition safe;
  Condition goal{Node::kFalse};
  Node estimate = Node::kFalse;

  // A branch is one of `moves`, or past those one of `staged`.
  std::vector<Move> moves;
  std::vector<Action> actions;  // what each of `moves` stands for
  std::vector<StagedMove> staged;

  std::optional<std::int64_t> same_cost = 1;  // what every move costs, if they agree

  // Where it is set, successors are made canonical.
  std::shared_ptr<const Canonical> canonical;
  bool loads_ordered = false;

  // Lets a big boat take only one of the loads that differ by a symmetry of the state.
  void order_loads();

  std::size_t branches() const { return moves.size() + staged.size(); }

  // Adds the branches of a move. Its choices join the action only if they are a load.
  void add_move(const Move& move, const Action& action, std::size_t most_unrolled, bool choices_are_loads);

  // The action behind a row whose branch and load columns are filled.
  Action action(const Batch& rows, std::size_t row) const;
};

}  // namespace river
