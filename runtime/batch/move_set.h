// Moves without choices, compiled to run on batches. One program computes every guard, sharing what they
// have in common. After each guard the rows that pass are squeezed together and changed.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "runtime/batch/program.h"
#include "runtime/model/model.h"

namespace river {

// Some row of a batch met a fault. Which row, and why, is worked out afterwards.
struct BatchFault {};

// Collects rows, and hands them on whenever it is full.
class Outlet {
 public:
  Outlet(std::size_t columns, std::function<void(Rows&)> drain) : rows_(columns), drain_(std::move(drain)) {}

  // Room for this many rows, which the caller fills.
  Batch claim(std::size_t count) {
    if (!rows_.fits(count)) flush();
    rows_.count += count;
    return rows_.slice(rows_.count - count, count);
  }

  void flush() {
    if (rows_.count > 0) drain_(rows_);
    clear();
  }

  void clear() { rows_.count = 0; }

 private:
  Rows rows_;
  std::function<void(Rows&)> drain_;
};

// The columns that a MoveSet fills beside the state.
struct Extras {
  bool cost = false;
  std::optional<Word> first_branch;    // fills the branch column, counting from this
  std::vector<std::uint32_t> carried;  // words that come from the input, changed by any writes to them
};

class MoveSet {
 public:
  // What one thread needs to run a MoveSet.
  struct Workspace {
    Workspace(const Kernels& kernels, std::size_t columns)
        : guards(kernels), effects(kernels), picked(columns) {}

    Machine guards;
    Machine effects;
    Rows picked;
  };

  MoveSet(Graph& graph, const Encoding& encoding, Columns columns, std::span<const Move> moves,
          const Extras& extras);

  // Throws BatchFault before it makes any row.
  void run(const Batch& states, Workspace& workspace, Outlet& outlet) const;

  std::size_t instructions() const;

 private:
  struct ColumnEdit {
    std::uint32_t column;
    Edit edit;
  };

  struct Branch {
    bool always = false;
    std::vector<ColumnEdit> edits;
    // Columns that take more than an Edit are computed for all rows by the guards' program if most rows
    // pass, and else by `effect` on only those that do.
    std::vector<std::uint32_t> shared;
    std::optional<Program> effect;
    std::vector<std::uint32_t> effect_reads;
  };

  void apply(const Branch& branch, const Batch& states, Workspace& workspace, Outlet& outlet) const;

  Program guards_;
  bool may_fault_ = false;
  std::vector<Branch> branches_;
};

}  // namespace river
