#include "runtime/model/explainer.h"

#include "runtime/model/describer.h"

namespace river {

std::variant<Step, std::string> Explainer::try_action(const State& state, const Action& action) {
  const Describer& describer = *model_.describer;
  std::optional<Step> step = stepper_.attempt(state, action);
  if (!step) return describer.why_not(state, action).value_or("it would change nothing");
  try {
    if (stepper_.is_safe(step->state)) return std::move(*step);
  } catch (FaultError& error) {
    error.fault.path = {*step};
    throw;
  }
  return describer.why_unsafe(step->state).value();
}

}  // namespace river
