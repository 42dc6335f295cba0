#include "runtime/model/stepper.h"

#include <algorithm>
#include <numeric>

#include "runtime/model/tape.h"

namespace river {

bool comes_before(const Action& a, const Action& b) {
  if (a.move != b.move) return a.move < b.move;
  const auto heads = [](const Action& action) {
    return std::reduce(action.choices.begin(), action.choices.end());
  };
  return heads(a) != heads(b) ? heads(a) < heads(b) : a.choices > b.choices;
}

struct Stepper::Parts {
  const Model& model;
  std::optional<Tape> safe;
  std::optional<Tape> goal;
  std::vector<std::optional<Tape>> guards;   // guard, fault
  std::vector<std::optional<Tape>> effects;  // cost, then the writes

  bool test(std::optional<Tape>& tape, const Condition& condition, const State& state) const {
    if (!tape) tape.emplace(model.graph, std::array{condition.holds, condition.fault});
    tape->run(state);
    if (tape->value(1) != 0) throw FaultError({{}, state, std::nullopt});
    return tape->value(0) != 0;
  }

  Tape& guard(std::uint32_t move) {
    auto& tape = guards[move];
    return tape ? *tape
                : tape.emplace(model.graph, std::array{model.moves[move].guard, model.moves[move].fault});
  }

  Tape& effect(std::uint32_t move) {
    auto& tape = effects[move];
    if (tape) return *tape;
    std::vector<Node> roots{model.moves[move].cost};
    for (const Write& write : model.moves[move].writes) roots.push_back(write.value);
    return tape.emplace(model.graph, roots);
  }
};

Stepper::Stepper(const Model& model) : parts_(std::make_unique<Parts>(Parts{model})) {
  parts_->guards.resize(model.moves.size());
  parts_->effects.resize(model.moves.size());
}

Stepper::~Stepper() = default;

bool Stepper::is_safe(const State& state) { return parts_->test(parts_->safe, parts_->model.safe, state); }

bool Stepper::is_goal(const State& state) {
  const auto& goal = parts_->model.goal;
  return goal && parts_->test(parts_->goal, *goal, state);
}

std::optional<Step> Stepper::attempt(const State& state, const Action& action) {
  const Move& move = parts_->model.moves[action.move];
  const auto allowed = [](std::int64_t chosen, std::int64_t most) { return 0 <= chosen && chosen <= most; };
  if (!std::ranges::equal(action.choices, move.choices, allowed)) return std::nullopt;
  Tape& guard = parts_->guard(action.move);
  guard.run(state, action.choices);
  if (guard.value(1) != 0) throw FaultError({{}, state, action});
  if (guard.value(0) == 0) return std::nullopt;
  Tape& effect = parts_->effect(action.move);
  effect.run(state, action.choices);
  Step step{action, effect.value(0), state};
  for (std::size_t i = 0; i < move.writes.size(); ++i) step.state[move.writes[i].field] = effect.value(i + 1);
  if (step.state == state) return std::nullopt;
  return step;
}

std::vector<Step> Stepper::attempts(const State& state) {
  std::vector<Step> found;
  for (std::uint32_t move = 0; move < parts_->model.moves.size(); ++move) {
    const auto consider = [&](const std::vector<std::int64_t>& choices) {
      if (auto step = attempt(state, {move, choices})) found.push_back(std::move(*step));
      return true;
    };
    const std::vector<std::int64_t>& most = parts_->model.moves[move].choices;
    if (most.empty()) {
      consider({});
      continue;
    }
    Tape& guard = parts_->guard(move);
    guard.bound([&](const Expression& leaf) {
      return leaf.op == Op::kField ? Range{state[leaf.number], state[leaf.number]} : leaf.range;
    });
    guard.for_each_assignment(most, consider);
  }
  std::ranges::sort(found, comes_before, &Step::action);
  return found;
}

std::vector<Step> Stepper::steps(const State& state) {
  std::vector<Step> found = attempts(state);
  std::erase_if(found, [this](const Step& step) {
    try {
      return !is_safe(step.state);
    } catch (FaultError& error) {
      error.fault.path = {step};
      throw;
    }
  });
  return found;
}

}  // namespace river
