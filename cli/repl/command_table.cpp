#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>

#include "cli/repl/edits.h"
#include "cli/repl/repl.h"
#include "lang/suggest.h"
#include "runtime/output/screen/layout.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

std::string usage_of(const ReplCommand& command) {
  return fmt::format(":{}{}{}", command.name, command.operand.empty() ? "" : " ", command.operand);
}

Exit show_repl_help(Repl& repl, const std::string& /*operand*/) {
  std::vector<output::Row> rows;
  for (const ReplCommand& command : repl_commands())
    rows.push_back({output::Line(usage_of(command), output::Tone::kStrong), output::Line(command.summary)});
  output::Lines page{output::Line("A statement adds to the puzzle:   entities farmer, wolf, goat"),
                     output::Line("                                  boat holds 2 rowed by farmer"),
                     output::Line("                                  wolf eats goat unless farmer"),
                     output::Line("An expression is worked out:      goat at left"), output::Line()};
  output::place_below(page, output::tabulate(rows, "ll"), output::kIndent);
  page.emplace_back();
  page.emplace_back("Tab completes. Ctrl-C stops a search, or drops what you are typing.");
  repl.console.out.write(page);
  return Exit::kYes;
}

constexpr auto kReplCommands = std::to_array<ReplCommand>({
    {"moves", "", Operand::kOther, list_moves, "list the legal moves"},
    {"go", "MOVE", Operand::kMove, play_move, "play a move, by its words or its number"},
    {"undo", "", Operand::kOther, undo_move, "take back the last move"},
    {"reset", "", Operand::kOther, reset_position, "go back to the start"},
    {"show", "", Operand::kOther, show_position, "show the position"},
    {"hint", "", Operand::kOther, hint_from_here, "a best next move, and how far the goal is"},
    {"solve", "[quick]", Operand::kQuick, solve_from_here,
     "a best solution from here, or any that is found soon"},
    {"least", "PARAM [RANGE]", Operand::kParam, find_least, "the least value that makes the puzzle solvable"},
    {"rings", "", Operand::kOther, rings_from_here, "count the states 0, 1, 2, … moves from here"},
    {"map", "[FILE]", Operand::kFile, map_from_here, "list the states and moves, or draw them in a file"},
    {"explain", "", Operand::kOther, explain_from_here, "show the params, fields, rules, moves and strategy"},
    {"set", "[NAME = VALUE]", Operand::kParam, set_param, "change a param, or list them"},
    {"list", "", Operand::kOther, list_statements, "show the puzzle, with its statements numbered"},
    {"drop", "N", Operand::kOther, drop_statement, "remove statement N"},
    {"load", "PUZZLE", Operand::kPuzzle, load_puzzle, "open a file or a standard module"},
    {"reload", "", Operand::kOther, reload_puzzle, "read the file again, and keep the position"},
    {"save", "[FILE]", Operand::kFile, save_puzzle, "write the puzzle to a file"},
    {"help", "", Operand::kOther, show_repl_help, "show this help"},
    {"quit", "", Operand::kOther, quit_repl, "leave; also Ctrl-D"},
});

UsageError no_such_command(const std::string& name) {
  std::vector<std::string> names;
  std::string guesses;
  for (const ReplCommand& command : kReplCommands) {
    names.emplace_back(command.name);
    if (!name.empty() && command.name.starts_with(name))
      guesses += fmt::format("{}`:{}`", guesses.empty() ? "" : " or ", command.name);
  }
  if (const auto guess = closest_name(name, names); guess && guesses.empty())
    guesses = fmt::format("`:{}`", *guess);
  return UsageError(
      fmt::format("there is no command `:{}`", name),
      guesses.empty() ? "`:help` lists the commands" : fmt::format("did you mean {}?", guesses));
}

}  // namespace

std::span<const ReplCommand> repl_commands() { return kReplCommands; }

const ReplCommand* find_repl_command(std::string_view name) {
  const ReplCommand* found = nullptr;
  int matches = 0;
  for (const ReplCommand& command : kReplCommands) {
    if (command.name == name) return &command;
    if (!command.name.starts_with(name)) continue;
    found = &command;
    ++matches;
  }
  return matches == 1 ? found : nullptr;
}

Exit run_repl_command(Repl& repl, std::string_view line) {
  line = trimmed(line.substr(1));
  const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
  const std::string name = to_lower(line.substr(0, gap));
  const ReplCommand* command = find_repl_command(name);
  if (command == nullptr) throw no_such_command(name);

  const std::string operand(trimmed(line.substr(gap)));
  const std::string help = fmt::format("`{}`: {}", usage_of(*command), command->summary);
  if (command->operand.empty() && !operand.empty() && !operand.starts_with('#'))
    throw UsageError(fmt::format("`:{}` takes nothing after it", command->name), help);
  if (operand.empty() && !command->operand.empty() && !command->operand.starts_with('['))
    throw UsageError(fmt::format("`:{}` needs something after it", command->name), help);
  repl.options.running = {};
  return command->run(repl, operand);
}

std::optional<std::size_t> typed_number(std::string_view typed) {
  if (typed.empty() || typed.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  std::size_t number = SIZE_MAX;  // stays so if it is too large
  std::from_chars(typed.data(), typed.data() + typed.size(), number);
  return number;
}

}  // namespace river::cli
