#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/commands/commands.h"
#include "cli/commands/why_not.h"
#include "cli/session/search_scope.h"
#include "runtime/output/screen/words.h"
#include "runtime/output/solution_text.h"

namespace river::cli {
namespace {

// Writes each best solution as soon as it is traced, since there may be too many to hold.
SolveResult solve_and_list(const Model& model, SearchScope& scope, Console& console) {
  std::string total;
  std::uint64_t listed = 0;
  SolveRequest request;
  request.before_solutions = [&](const SolveResult& result) {
    scope.end_progress();
    total = with_commas(result.solutions);
    if (!console.json) console.out.write(output::solve_summary(model, result));
  };
  request.each_solution = [&](const Path& path) {
    if (console.json) {
      console.list_json("all", output::steps_json(model, path));
    } else {
      const output::Lines steps = output::solution_lines(model, path, console.out.screen);
      const std::string heading = fmt::format("Solution {} of {}", with_commas(++listed), total);
      console.out.write({output::Line(), output::Line(heading, output::Tone::kStrong)});
      console.out.write(steps);
    }
    return console.out.stream.good();
  };
  return solve(model, request, scope.options());
}

// The way to ask for any solution, if that would be news and could serve.
std::string quick_offer(const Options& options) {
  return options.quick || options.count || options.all ? "" : options.quick_spelling;
}

void write_solution(const Compiled& puzzle, const SolveResult& result, const Options& options,
                    const Console& console) {
  const bool listed = options.all && !result.solutions.empty();
  const Model& model = puzzle.model;
  if (puzzle.unsafe_goal) {
    console.out.write(output::unsafe_goal_summary(model, *puzzle.unsafe_goal));
  } else if (!result.path) {
    console.out.write(output::solve_summary(model, result));
    if (!result.limit) {
      for (const std::string& hint : puzzle.hints) console.hint(hint);
    }
  } else if (!listed) {
    const output::Lines steps = output::solution_lines(model, *result.path, console.out.screen);
    console.out.write(output::solve_summary(model, result));
    console.out.write("\n");
    console.out.write(steps);
  }

  if (result.path && result.limit) {
    console.out.write(fmt::format("\nThe search {} before it had {} every best solution.\n",
                                  output::limit_phrase(*result.limit), listed ? "listed" : "counted"));
  }
  if (result.limit) hint_at_limit(*result.limit, console, quick_offer(options));
}

// What is left to write once the text of the result is out.
Exit finish_solution(const Compiled& puzzle, const SolveResult& result,
                     const std::optional<output::WhyNot>& why, Console& console) {
  if (console.json) {
    console.write_json(output::solve_json(puzzle.model, result, {puzzle.unsafe_goal, puzzle.hints, why}));
  } else if (why) {
    console.out.write(output::why_not_lines(puzzle.model, *why, console.out.screen));
  }
  return result.limit ? Exit::kUnknown : result.path ? Exit::kYes : Exit::kNo;
}

// Says that no solution costs less than the progress has.
LastWords bound_words(const Compiled& puzzle, const Options& options, const Progress& progress) {
  return [&](Limit limit, Console& last) {
    const bool trusts = puzzle.model.estimate && options.search.strategy != Strategy::kBfs &&
                        options.search.strategy != Strategy::kBidirectional;
    const SolveResult result{.limit = limit,
                             .cost = progress.cost,
                             .proof = trusts ? Proof::kTrustsEstimate : Proof::kComplete,
                             .stats = {"none", progress.states, options.running.seconds()}};
    if (!last.json) write_solution(puzzle, result, options, last);
    return finish_solution(puzzle, result, std::nullopt, last);
  };
}

SolveResult search_for_solutions(const Compiled& puzzle, const Options& options, Console& console) {
  SearchScope scope(options.search_from_now(), console);
  scope.show_bound(quick_offer(options));
  Progress proved;
  const LastWords words = bound_words(puzzle, options, proved);
  console.if_stopped(words);
  scope.follow([&](const Progress& progress) {
    proved.cost = std::max(proved.cost, progress.cost);
    proved.states = progress.states;
    console.update_if_stopped(words);
  });
  if (options.all) return solve_and_list(puzzle.model, scope, console);
  SolveResult result = solve(puzzle.model, {.count = options.count, .quick = options.quick}, scope.options());
  // Any solution is the whole answer, even if there was no time to shorten it.
  if (options.quick && result.path) result.limit.reset();
  // A very long solution takes time and memory to lay out.
  proved.cost = std::max(proved.cost, result.proof == Proof::kNone ? result.lower_bound : result.cost);
  console.update_if_stopped(words);
  return result;
}

output::WhyNot explain_no_solution(const Compiled& puzzle, const SolveResult& result, const Options& options,
                                   Console& console) {
  const auto words = [&](const std::optional<output::WhyNot>& why) {
    return [&, why](Limit, Console& last) { return finish_solution(puzzle, result, why, last); };
  };
  console.out.flush();
  console.if_stopped(words(std::nullopt));
  return ask_why_not(puzzle, result, SearchScope(options.search_from_now(), console).options(),
                     [&](const output::WhyNot& so_far) { console.update_if_stopped(words(so_far)); });
}

}  // namespace

Exit solve_command(const Compiled& puzzle, const Options& options, Console& console) {
  return reporting_mistakes(puzzle.model, console, [&] {
    // No move ends in an unsafe state, so an unsafe goal needs no search.
    const SolveResult result =
        puzzle.unsafe_goal
            ? SolveResult{.solutions = options.count || options.all ? "0" : "", .stats = {"none"}}
            : search_for_solutions(puzzle, options, console);
    if (!console.json) write_solution(puzzle, result, options, console);
    std::optional<output::WhyNot> why;
    if (options.why && !result.path && !result.limit && !puzzle.unsafe_goal)
      why = explain_no_solution(puzzle, result, options, console);
    return finish_solution(puzzle, result, why, console);
  });
}

}  // namespace river::cli
