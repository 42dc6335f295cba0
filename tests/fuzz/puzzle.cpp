// Any bytes as a puzzle: the parser, the compiler and its analyses, and then a few moves with their words.
#include <algorithm>
#include <string>

#include "compiler/compile.h"
#include "runtime/model/stepper.h"
#include "tests/fuzz/fuzz.h"

namespace river::fuzzing {
namespace {

constexpr std::uint32_t kMovesTried = 12;

// The Describer runs the puzzle's statements, and the Stepper the graph made of them, so they must agree.
void try_move(const Model& model, Stepper& stepper, State& state, std::uint32_t move) {
  Action action{move, model.moves[move].choices};
  for (std::size_t at = 0; at < action.choices.size(); ++at) {
    action.choices[at] = std::min<std::int64_t>(action.choices[at], at == 0 || at == move ? 1 : 0);
  }
  const std::optional<Step> step = stepper.attempt(state, action);
  if (!step) {
    model.describer->why_not(state, action);
    return;
  }
  require(!model.describer->why_not(state, action), "a move that is made has no reason against it");
  model.describer->label(state, action);
  const bool safe = stepper.is_safe(step->state);
  require(safe != model.describer->why_unsafe(step->state).has_value(), "only an unsafe state has a reason");
  if (safe) state = step->state;
}

void play(const Model& model) {
  const Describer& describer = *model.describer;
  describer.rules();
  Stepper stepper(model);
  State state = model.start;
  try {
    for (std::uint32_t move = 0; move < model.moves.size() && move < kMovesTried; ++move) {
      try_move(model, stepper, state, move);
    }
    stepper.is_goal(state);
    describer.view(state);
    describer.draw_variables(state);
    describer.show(state);
  } catch (const FaultError& error) {
    require_printable(describer.mistake(error.fault.state, error.fault.action).plain);
  } catch (const MistakeError& error) {
    require_printable(error.mistake.plain);
  }
}

void try_puzzle(const std::string& text) {
  const Compiled puzzle = compile({"fuzzed", text}, {.needs_goal = false});
  require_printable(render(puzzle.errors));
  if (!puzzle.ok()) return;
  puzzle.model.find_symmetry(puzzle.model, {});
  play(puzzle.model);
  if (puzzle.expectations.empty()) return;
  const std::size_t last = puzzle.expectations.size() - 1;
  const Compiled subject = puzzle.expectations[last].has_with ? compile_expectation(puzzle, last) : puzzle;
  if (subject.ok()) check_expectation(puzzle, last, subject, {true, 7, 7, "2", 10, {{1, 2, 7}}});
}

}  // namespace
}  // namespace river::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  // Only a name with this ending takes the compiler to the disk.
  if (river::make_source("", text)->text().find(".river") == std::string::npos)
    river::fuzzing::try_puzzle(text);
  return 0;
}
