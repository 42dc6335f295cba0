#include "runtime/paths/faults.h"

#include <stdexcept>

#include "runtime/paths/best_paths.h"

namespace river {
namespace {

class FaultFinder {
 public:
  explicit FaultFinder(Engine& engine)
      : engine_(engine),
        expansion_(engine.packed, {}),
        expander_(expansion_, engine.kernels, [](Rows& /*successors*/) {}),
        goal_(engine.packed, engine.packed.goal),
        machine_(engine.kernels) {}

  // Only states below the least so far are tried, so most of a layer full of faults is skipped.
  void search(const Batch& states) {
    engine_.budget.check();
    const std::size_t words = engine_.packed.columns.words;
    if (!least_.empty()) {
      bool any_less = false;
      for (std::size_t row = 0; row < states.count && !any_less; ++row)
        any_less = states.slice(row, 1).starts_below({least_.data(), 1}, words);
      if (!any_less) return;
    }
    if (!faults(states)) return;
    if (states.count == 1) {
      least_ = states.row(0, words);
      return;
    }
    const std::size_t half = states.count / 2;
    search(states.slice(0, half));
    search(states.slice(half, states.count - half));
  }

  const std::vector<Word>& least() const { return least_; }

 private:
  bool faults(const Batch& states) {
    try {
      goal_.test(machine_, states);
      expander_.expand(states);
      expander_.flush();
      return false;
    } catch (const BatchFault&) {
      return true;
    }
  }

  Engine& engine_;
  Expansion expansion_;
  Expander expander_;
  BatchCondition goal_;
  Machine machine_;
  std::vector<Word> least_;
};

}  // namespace

void report_fault(Engine& engine, const Explorer& explorer) {
  FaultFinder finder(engine);
  for (const Chunk& chunk : explorer.last().chunks) finder.search(chunk);
  Rows culprit(engine.packed.columns.words);
  culprit.append(finder.least());
  std::vector<Chunk> ends;
  ends.emplace_back(engine.budget, culprit, engine.packed.columns.words);
  const Path path =
      with_true_costs(engine.model, BestPaths(engine, explorer, ends, BestPaths::Keep::kOne).first());
  try {
    Stepper stepper(engine.model);
    const State& state = path.empty() ? engine.model.start : path.back().state;
    stepper.is_goal(state);
    stepper.steps(state);
  } catch (FaultError& error) {
    error.fault.path.insert(error.fault.path.begin(), path.begin(), path.end());
    throw;
  }
  throw std::logic_error("a batch met a fault that its state does not have");
}

}  // namespace river
