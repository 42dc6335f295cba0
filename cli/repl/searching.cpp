#include <fmt/format.h>

#include "cli/arguments/values.h"
#include "cli/repl/edits.h"
#include "cli/repl/repl.h"
#include "cli/session/search_scope.h"
#include "runtime/output/screen/words.h"
#include "runtime/output/solution_text.h"

namespace river::cli {
namespace {

using PuzzleCommand = Exit (*)(const Compiled&, const Options&, Console&);

Exit run_from_here(Repl& repl, PuzzleCommand command, const Options& options) {
  const Compiled& puzzle = repl.bench.puzzle();
  if (!puzzle.lacks.empty()) return repl.console.report(puzzle.lacks);
  return command(repl.bench.from_here(), options, repl.console);
}

void require_goal(const Repl& repl) {
  if (!repl.bench.model().goal) throw UsageError("the puzzle has no goal", "add one, as in `goal x == 3`");
}

// The commands call the position the start.
void note_position(const Repl& repl) {
  const std::size_t played = repl.bench.played().size();
  if (played > 0)
    repl.say(fmt::format("Starting from the position after move {}.", played), output::Tone::kFaint);
}

}  // namespace

Exit hint_from_here(Repl& repl, const std::string& /*operand*/) {
  const Workbench& bench = repl.bench;
  if (!bench.puzzle().lacks.empty()) return repl.console.report(bench.puzzle().lacks);
  require_goal(repl);
  if (const auto& reason = bench.puzzle().unsafe_goal) {
    repl.console.out.write(output::unsafe_goal_summary(bench.model(), *reason));
    return Exit::kNo;
  }
  const Model model = bench.from_here().model;
  return reporting_mistakes(model, repl.console, [&] {
    const SolveResult result =
        solve(model, {}, SearchScope(repl.options.search_from_now(), repl.console).options());
    if (!result.path && result.limit) {
      repl.console.out.write(output::solve_summary(model, result));
      return Exit::kUnknown;
    }
    const std::string_view proviso = output::proviso(result.proof == Proof::kTrustsEstimate);
    if (!result.path) {
      repl.say(fmt::format("The goal cannot be reached{}{}.", bench.played().empty() ? "" : " from here",
                           proviso));
      return Exit::kNo;
    }
    if (result.path->empty()) {
      repl.say("This is the goal.");
      return Exit::kYes;
    }
    repl.say(fmt::format("Try `{}`. The goal is {} away{}{}.", bench.label(result.path->front()),
                         quantity(result.path->size(), output::move_noun(model)),
                         output::has_costs(model) ? ", at a cost of " + with_commas(result.cost) : "",
                         proviso));
    return Exit::kYes;
  });
}

Exit solve_from_here(Repl& repl, const std::string& operand) {
  const std::string_view word = trimmed(std::string_view(operand).substr(0, operand.find('#')));
  if (!word.empty() && word != "quick" && word != "--quick")
    throw UsageError("`:solve` takes only `quick` after it",
                     "`:solve quick` takes any solution that is found soon");
  if (repl.bench.puzzle().lacks.empty()) require_goal(repl);
  Options options = repl.options;
  options.quick = !word.empty();
  options.quick_spelling = ":solve quick";
  // Changed puzzles are searched from their own start.
  options.why = repl.bench.played().empty();
  note_position(repl);
  return run_from_here(repl, solve_command, options);
}

Exit find_least(Repl& repl, const std::string& operand) {
  Options options = repl.options;
  options.compile = {};  // the text holds the values of `-D`
  const std::size_t gap = operand.find_first_of(" \t");
  options.least.param = operand.substr(0, gap);
  if (gap != std::string::npos)
    options.least.range = read_range(":least", std::string(trimmed(operand.substr(gap))));
  if (!repl.bench.played().empty())
    repl.say("Searching from the start, not from the position.", output::Tone::kFaint);
  return least_command(repl.bench.text(), options, repl.console);
}

Exit rings_from_here(Repl& repl, const std::string& /*operand*/) {
  note_position(repl);
  return run_from_here(repl, rings_command, repl.options);
}

Exit map_from_here(Repl& repl, const std::string& file) {
  Options options = repl.options;
  options.map.format = "txt";
  if (!file.empty()) {
    options.map.file = typed_path(file);
    options.map.format = read_map_format(*options.map.file);
  }
  note_position(repl);
  return run_from_here(repl, map_command, options);
}

Exit explain_from_here(Repl& repl, const std::string& /*operand*/) {
  return run_from_here(repl, explain_command, repl.options);
}

}  // namespace river::cli
