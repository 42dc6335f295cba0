// Runs a Model on one state at a time, for paths, `start after` and anything else that is not a search.
// It does not use the Model's encoding.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/model/model.h"

namespace river {

// Where the puzzle goes wrong: in trying an action, or without one in testing the state's rules or goal.
struct Fault {
  Path path;  // from the start to the state, where a search found it
  State state;
  std::optional<Action> action;
};

struct FaultError : std::exception {
  explicit FaultError(Fault found) : fault(std::move(found)) {}
  const char* what() const noexcept override { return "a mistake in the puzzle"; }

  Fault fault;
};

// Every function throws FaultError where the Model faults. One Stepper serves one thread.
class Stepper {
 public:
  explicit Stepper(const Model& model);
  Stepper(const Stepper&) = delete;
  Stepper& operator=(const Stepper&) = delete;
  ~Stepper();

  bool is_safe(const State& state);
  bool is_goal(const State& state);

  // The step, unless the guard forbids it or it changes nothing. It may end in an unsafe state.
  std::optional<Step> attempt(const State& state, const Action& action);

  // Every step that `attempt` allows: by move, and smaller loads first.
  std::vector<Step> attempts(const State& state);

  // Those of them that end in a safe state: the legal moves.
  std::vector<Step> steps(const State& state);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace river
