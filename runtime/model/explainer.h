// Plays a move, or says why it cannot be played. The page, the judge and the REPL all refuse moves with this.
#pragma once

#include <string>
#include <variant>

#include "runtime/model/stepper.h"

namespace river {

class Explainer {
 public:
  explicit Explainer(const Model& model) : model_(model), stepper_(model) {}

  // The step, or a reason such as "nobody aboard can row" or "wolf eats goat on the left bank".
  // Throws FaultError where the puzzle goes wrong.
  std::variant<Step, std::string> try_action(const State& state, const Action& action);

 private:
  const Model& model_;
  Stepper stepper_;
};

}  // namespace river
