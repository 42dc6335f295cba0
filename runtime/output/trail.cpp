#include "runtime/output/trail.h"

namespace river::output {

Trail trail_of(const Model& model, const Fault& fault) {
  return {model.describer->mistake(fault.state, fault.action), fault.path, fault.action};
}

Trail trail_of(const Model& model, const EstimateError& error) {
  const State& state = error.path.empty() ? model.start : error.path.back().state;
  return {.mistake = model.describer->overshoot(state, error.estimate, error.cost_left),
          .path = error.path,
          .overshoot = Overshoot{error.estimate, error.cost_left}};
}

TrailError mistake_on(const Path& path, std::size_t steps, const MistakeError& error) {
  return TrailError({error.mistake, Path(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(steps))});
}

std::vector<std::string> labels_of(const Model& model, const Path& path) {
  std::vector<std::string> labels;
  const State* before = &model.start;
  for (const Step& step : path) {
    try {
      labels.push_back(model.describer->label(*before, step.action));
    } catch (const MistakeError& error) {
      TrailError located = mistake_on(path, labels.size(), error);
      located.trail.action = step.action;
      throw TrailError(std::move(located.trail));
    }
    before = &step.state;
  }
  return labels;
}

std::vector<std::string> labels_of(const Model& model, const Trail& trail) {
  std::vector<std::string> labels;
  const State* before = &model.start;
  const auto add = [&](const Action& action) {
    try {
      labels.push_back(model.describer->label(*before, action));
    } catch (const MistakeError&) {
      labels.push_back(model.describer->move_name(action.move));
    }
  };
  for (const Step& step : trail.path) {
    add(step.action);
    before = &step.state;
  }
  if (trail.action) add(*trail.action);
  return labels;
}

}  // namespace river::output
