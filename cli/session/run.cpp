#include "cli/session/run.h"

#include <algorithm>
#include <new>
#include <ostream>
#include <stdexcept>
#include <system_error>

#include "cli/arguments/arguments.h"
#include "cli/arguments/help.h"
#include "cli/arguments/values.h"
#include "cli/commands/commands.h"
#include "cli/session/disk_cache.h"
#include "cli/session/files.h"
#include "cli/session/limits/backstop.h"
#include "cli/session/limits/memory_ceiling.h"
#include "cli/session/watch.h"
#include "runtime/store/budget.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

Exit run_on_puzzle(const Compiled& puzzle, const Arguments& arguments, std::istream& in, Console& console) {
  const Command command = arguments.command->id;
  const Options& options = arguments.options;
  if (!puzzle.ok()) return console.report(puzzle.errors);
  if (command == Command::kRings) return rings_command(puzzle, options, console);
  if (command == Command::kMap) return map_command(puzzle, options, console);
  if (command == Command::kJudge) return judge_command(puzzle, options, in, console);
  if (command == Command::kExplain) return explain_command(puzzle, options, console);
  return solve_command(puzzle, options, console);
}

Exit run_command(Arguments& arguments, std::istream& in, Console& console) {
  const CommandInfo& command = *arguments.command;
  Options& options = arguments.options;
  options.compile.needs_goal = command.id == Command::kSolve || command.id == Command::kLeast ||
                               options.plan || options.map.request.solutions;
  if (command.id == Command::kTest) return test_command(arguments.puzzles, in, options, console);

  if (command.id == Command::kRepl) {
    const auto puzzle = arguments.puzzles.empty() ? std::nullopt : std::optional(arguments.puzzles[0]);
    return repl_command(puzzle, options, in, console);
  }

  const PuzzleText text = read_puzzle(arguments.puzzles[0], in);
  if (command.id == Command::kLeast) return least_command(text, options, console);

  const Compiled puzzle = compile(text, options.compile);
  arguments.files.insert(arguments.files.end(), puzzle.files.begin(), puzzle.files.end());
  const Exit exit = run_on_puzzle(puzzle, arguments, in, console);
  // All is said, but a large puzzle takes time to free.
  console.if_stopped([exit](Limit, Console&) { return exit; });
  return exit;
}

Exit give_up(Limit limit, Console& console) {
  Backstop* backstop = console.out.backstop;
  const std::optional<Exit> exit = backstop != nullptr ? backstop->say(limit) : std::nullopt;
  return exit ? *exit : console.report(limit);
}

Exit reporting_errors(Console& console, const std::function<Exit()>& work) {
  try {
    return work();
  } catch (const UsageError& error) {
    return console.report({error.diagnostic});
  } catch (const std::overflow_error& error) {
    return console.report({Diagnostic{error.what()}});
  } catch (const std::bad_alloc&) {
    return give_up(Limit::kMemory, console);
  } catch (const OutOfBudget& out) {
    return give_up(out.limit, console);
  }
}

Exit with_backstop(const Options& options, Console& console, const std::function<Exit()>& work) {
  const Backstop backstop(console, options.search_from_now().seconds);
  return reporting_errors(console, [&] {
    console.if_stopped([](Limit limit, Console& last) { return last.report(limit); });
    return work();
  });
}

Exit run_arguments(const std::vector<std::string>& words, std::istream& in, Console& console,
                   const std::string& vector_target, const std::filesystem::path& cache_folder) {
  Arguments arguments = parse_arguments(words);
  if (arguments.help || arguments.version) {
    console.out.write(arguments.help ? help_lines(arguments.command) : version_lines());
    return Exit::kYes;
  }
  DiskCache cache(cache_folder);
  std::optional<std::uint64_t> bytes = arguments.options.search.bytes;
  if (console.owns_process) bytes = set_memory_ceiling(bytes);
  const auto run_once = [&] {
    arguments.options.search.bytes = bytes;
    if (arguments.cache && !cache_folder.empty()) arguments.options.search.cache = &cache;
    if (!vector_target.empty()) arguments.options.search.vector_target = read_vector_target(vector_target);
    return run_command(arguments, in, console);
  };
  // The REPL and `--watch` outlast their commands, so no limit may end them.
  if (!arguments.options.watch) {
    const bool may_end = console.owns_process && arguments.command->id != Command::kRepl;
    return may_end ? with_backstop(arguments.options, console, run_once) : run_once();
  }
  return watch(
      [&] {
        reporting_errors(console, [&] {
          // This reads the files of `-D` again.
          arguments = parse_arguments(words);
          return run_once();
        });
        std::vector<std::filesystem::path> files = arguments.files;
        files.emplace_back(arguments.puzzles[0]);
        return files;
      },
      console);
}

}  // namespace

Exit run(const std::vector<std::string>& arguments, std::istream& in, Console& console,
         const std::string& vector_target, const std::filesystem::path& cache_folder) {
  // Known before the command line is read, so that mistakes in it are JSON too.
  const auto options_end = std::ranges::find(arguments, "--");
  console.json = std::find(arguments.begin(), options_end, "--json") != options_end;

  const Exit exit = reporting_errors(
      console, [&] { return run_arguments(arguments, in, console, vector_target, cache_folder); });
  if (console.out.flush()) return exit;
  const std::string cause = to_lower(std::generic_category().message(console.out.failure));
  console.err.write(render(Diagnostic{"cannot write the results: " + cause}, console.err.screen.colour));
  return Exit::kMistake;
}

}  // namespace river::cli
