#include <fmt/format.h>

#include "cli/commands/commands.h"
#include "cli/play/replay.h"
#include "cli/session/limits/signals.h"
#include "compiler/position.h"

namespace river::cli {
namespace {

// The verdict should seem immediate, so the search for the best cost gets only this long.
constexpr double kSecondsForBest = 0.25;

// Adds the best cost, if it is found. Returns whether the puzzle's estimate proved to be too high.
bool add_best_cost(const Model& model, SearchOptions options, output::Judgement& judgement) {
  options.seconds = options.seconds.value_or(kSecondsForBest);
  const InterruptScope interrupts;
  options.interrupt = &InterruptScope::flag();
  try {
    const SolveResult result = solve(model, {}, options);
    const bool trusts = result.proof == Proof::kTrustsEstimate;
    if (trusts && (result.cost > judgement.cost || (!result.path && !result.limit))) return true;
    if (result.path) {
      judgement.best = result.cost;
      judgement.best_trusts_estimate = trusts;
    }
    return false;
  } catch (const EstimateError&) {
    return true;
  } catch (const FaultError&) {
    // A mistake in a part of the puzzle that the plan never visits does not change the verdict.
    return false;
  }
}

Exit write_judgement(const Model& model, const output::Judgement& judgement, Console& console) {
  if (console.json) {
    console.write_json(output::judgement_json(judgement));
  } else {
    console.out.write(output::judgement_lines(model, judgement, console.out.screen));
  }
  return judgement.solved ? Exit::kYes : Exit::kNo;
}

Exit judge_position(const Compiled& puzzle, const std::string& text, Console& console) {
  const auto position = read_position(puzzle, text);
  const State* state = std::get_if<State>(&position);
  if (state == nullptr) return console.report(std::get<std::vector<Diagnostic>>(position));
  try {
    const std::optional<std::string> breach = puzzle.model.describer->why_unsafe(*state);
    if (console.json) {
      console.write_json(output::safety_json(breach));
    } else {
      console.out.write(output::Lines{output::safety_line(breach)});
    }
    return breach ? Exit::kNo : Exit::kYes;
  } catch (const MistakeError& error) {
    return console.report(error.mistake);
  }
}

}  // namespace

Exit judge_command(const Compiled& puzzle, const Options& options, std::istream& in, Console& console) {
  if (options.state) return judge_position(puzzle, *options.state, console);
  const Model& model = puzzle.model;
  const Plan plan = read_plan(options.plan.value(), in, model.title);
  return reporting_mistakes(model, console, [&] {
    output::Judgement judgement = replay(model, plan);
    if (judgement.solved)
      console.if_stopped([&](Limit, Console& last) { return write_judgement(model, judgement, last); });
    const bool overshoots = judgement.solved && add_best_cost(model, options.search_from_now(), judgement);
    const Exit exit = write_judgement(model, judgement, console);
    if (overshoots)
      console.hint("the puzzle's `estimate` is too high somewhere, so the best cost is not known");
    // A line that was passed over may be the cause of a wrong plan.
    if (!judgement.solved && !judgement.passed_over.empty()) {
      console.hint(
          fmt::format("line {} was taken for a title or a note, not a move", judgement.passed_over.front()));
    }
    return exit;
  });
}

}  // namespace river::cli
