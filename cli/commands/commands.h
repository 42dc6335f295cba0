// The commands. Each works from the start of the Model that it is given, writes text or JSON to the console,
// reports mistakes that it meets in the puzzle, and returns the exit code.
#pragma once

#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "cli/commands/countdown.h"
#include "cli/session/console.h"
#include "compiler/compile.h"
#include "runtime/map/state_map.h"
#include "runtime/solve/solve.h"

namespace river::cli {

struct MapOptions {
  MapRequest request;
  std::optional<std::string> file;  // else standard output
  std::string format = "dot";       // as a file's ending
  bool letters = false;
};

struct LeastOptions {
  std::string param;
  Range range{1, 64};
};

struct Options {
  CompileOptions compile;
  SearchOptions search;
  bool count = false;
  bool all = false;
  bool quick = false;
  std::string quick_spelling = "--quick";  // how the user would ask for that
  bool why = false;  // whether to look for changes that make an unsolvable puzzle solvable
  bool watch = false;
  std::optional<std::string> plan;   // to judge: a path, or `-`
  std::optional<std::string> state;  // or one position
  MapOptions map;
  LeastOptions least;
  Stopwatch running;  // since the command began, which is when its time limit did

  // `search`, with the time that is left.
  SearchOptions search_from_now() const {
    SearchOptions left = search;
    if (left.seconds) *left.seconds -= running.seconds();
    return left;
  }
};

// The puzzle must have a goal.
Exit solve_command(const Compiled& puzzle, const Options& options, Console& console);
Exit rings_command(const Compiled& puzzle, const Options& options, Console& console);
Exit explain_command(const Compiled& puzzle, const Options& options, Console& console);

// It compiles the puzzle once for each value that it tries.
Exit least_command(const PuzzleText& text, const Options& options, Console& console);

// Throws UsageError if the map is too large, or cannot be drawn or written.
Exit map_command(const Compiled& puzzle, const Options& options, Console& console);

Exit judge_command(const Compiled& puzzle, const Options& options, std::istream& in, Console& console);
Exit repl_command(const std::optional<std::string>& puzzle, const Options& options, std::istream& in,
                  Console& console);

// Each path is a folder or anything else that names a puzzle. Throws UsageError if one names nothing.
Exit test_command(const std::vector<std::string>& paths, std::istream& in, const Options& options,
                  Console& console);

inline Diagnostic refusal_of(const StrategyError& error) {
  return {.message = error.what(), .help = "without `--strategy`, river chooses one that can serve"};
}

// Runs `work`; if the puzzle goes wrong in it, reports the mistake and the moves that lead there.
Exit reporting_mistakes(const Model& model, Console& console, const auto& work) {
  try {
    return work();
  } catch (const FaultError& error) {
    return console.report(model, output::trail_of(model, error.fault));
  } catch (const output::TrailError& error) {
    return console.report(model, error.trail);
  } catch (const EstimateError& error) {
    return console.report(model, output::trail_of(model, error));
  } catch (const StrategyError& error) {
    return console.report({refusal_of(error)});
  }
}

}  // namespace river::cli
