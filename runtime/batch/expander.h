// Makes the successors of batches of states.
#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "runtime/batch/move_set.h"
#include "runtime/batch/packed_model.h"

namespace river {

// A Condition compiled for batches.
class BatchCondition {
 public:
  BatchCondition(const PackedModel& model, const Condition& condition);

  // The mask lasts until the Machine runs again. Throws BatchFault.
  Mask& test(Machine& machine, const Batch& states) const;

  bool always() const { return always_; }
  bool never() const { return never_; }
  std::size_t instructions() const { return program_.instructions.size(); }

 private:
  Program program_;
  bool always_;
  bool never_;
};

// What a search wants to know about each successor.
struct Wanted {
  bool safe_only = true;
  bool cost = false;
  bool trace = false;                  // the branch, origin and load columns
  std::vector<std::uint32_t> carried;  // instead of those: columns of the parent, changed by any writes
};

// The compiled moves, shared by all threads.
struct Expansion {
  Expansion(PackedModel& packed, const Wanted& what);

  std::size_t instructions() const;

  const PackedModel& model;
  Wanted wanted;
  std::shared_ptr<const Canonical> canonical;
  MoveSet moves;
  std::vector<std::vector<MoveSet>> staged;
  BatchCondition safe;
  std::vector<std::uint32_t> filled;  // the columns of a successor
};

// One thread's way to run an Expansion. It calls `receive` with successors, in no particular order; the
// receiver may change the rows. A move that changes nothing may appear among them.
class Expander {
 public:
  Expander(const Expansion& expansion, const Kernels& kernels, std::function<void(Rows&)> receive);
  Expander(const Expander&) = delete;
  Expander& operator=(const Expander&) = delete;
  ~Expander() = default;

  // Some successors may be held back until `flush`. Both throw BatchFault, and then drop what is held.
  void expand(const Batch& states);
  void flush();

 private:
  struct Stage {
    MoveSet::Workspace workspace;
    Outlet waiting;
  };

  void deliver(Rows& rows);
  void expand_staged(const std::vector<MoveSet>& sets, const Batch& states);
  void run_stage(std::size_t stage, const Batch& rows);
  void drop_held();

  const Expansion& expansion_;
  const Kernels& kernels_;
  std::function<void(Rows&)> receive_;
  MoveSet::Workspace workspace_;
  Machine safety_;
  Rows numbered_;
  Outlet successors_;
  std::deque<Stage> stages_;
  const std::vector<MoveSet>* staging_ = nullptr;
};

}  // namespace river
