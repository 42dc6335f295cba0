#include "compiler/describe/labels.h"

#include <charconv>
#include <utility>

#include "compiler/evaluate/wording.h"
#include "compiler/lower/play.h"

namespace river::compiling {
namespace {

std::string crossing_label(const Declarations& puzzle, const Crossing& crossing,
                           const std::vector<std::int64_t>& load) {
  std::string label;
  for (std::size_t entity = 0; entity < load.size(); ++entity) {
    if (load[entity] == 0) continue;
    if (!label.empty()) label += ", ";
    label += some_of(puzzle.entities[entity], load[entity]);
  }
  if (label.empty()) label = "nobody";
  label += " -> " + puzzle.banks[crossing.to];
  if (puzzle.boats.size() > 1) label += " by " + puzzle.boats[crossing.boat].name;
  return label;
}

std::string default_label(const Declarations& puzzle, const GeneralMove& move) {
  std::string label = move.syntax->name.text;
  if (move.syntax->binders.bindings.empty()) return label;
  std::string_view separator = "(";
  for (const Entry& binding : move.closure.scope->values.entries()) {
    label += std::exchange(separator, ", ");
    label += display(puzzle, binding.value);
  }
  return label + ")";
}

// The load that a crossing's label begins with. Reading it spares trying every load of a big boat.
std::vector<std::int64_t> load_in(const Declarations& puzzle, std::string_view label) {
  std::vector<std::int64_t> load;
  for (const Entity& entity : puzzle.entities) {
    std::int64_t heads = 1;
    if (entity.counted) std::from_chars(label.data(), label.data() + label.size(), heads);
    const std::string part = some_of(entity, heads);
    const bool named = label.starts_with(part + ", ") || label.starts_with(part + " -> ");
    load.push_back(named ? heads : 0);
    if (named) label.remove_prefix(part.size() + 2);
  }
  return load;
}

}  // namespace

std::string label_of(const Declarations& puzzle, const State& before, const Action& action) {
  if (action.move < puzzle.crossings.size()) {
    return crossing_label(puzzle, puzzle.crossings[action.move], action.choices);
  }
  const GeneralMove& move = puzzle.moves[action.move - puzzle.crossings.size()];
  if (move.label) return *move.label;
  if (!move.syntax->label) return default_label(puzzle, move);
  Evaluator in(puzzle, before);
  return picture(in, *move.syntax->label, move.closure);
}

std::optional<std::string> label_if_any(const Declarations& puzzle, const State& before, std::uint32_t move) {
  try {
    return label_of(puzzle, before, {move});
  } catch (const Failure& failure) {
    if (failure.kind != Failure::Kind::kTooMuchWork && replay(puzzle, before, {move})) return std::nullopt;
    throw;
  }
}

std::optional<Action> action_labelled(const Declarations& puzzle, const State& before, std::uint32_t move,
                                      const std::string& label) {
  if (move >= puzzle.crossings.size()) {
    return label_if_any(puzzle, before, move) == label ? std::optional(Action{move}) : std::nullopt;
  }
  Action action{move, load_in(puzzle, label)};
  return label_of(puzzle, before, action) == label ? std::optional(std::move(action)) : std::nullopt;
}

std::optional<std::string> replay(const Declarations& puzzle, const State& before, const Action& action) {
  Evaluator in(puzzle, before);
  if (action.move >= puzzle.crossings.size()) {
    play_move(in, puzzle.moves[action.move - puzzle.crossings.size()]);
    return in.refusal();
  }
  const Crossing& crossing = puzzle.crossings[action.move];
  Place aboard{Value(Type::kBoat, crossing.boat), crossing};
  for (const std::int64_t heads : action.choices) aboard.load.push_back(Value::of_number(heads));
  aboard.load.resize(puzzle.entities.size());
  play_crossing(in, aboard);
  return in.refusal();
}

}  // namespace river::compiling
