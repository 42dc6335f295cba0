// What the parts of the REPL share, and its commands.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/commands/commands.h"
#include "cli/repl/input.h"
#include "cli/repl/workbench.h"

namespace river::cli {

// Where the puzzle was last read from or written to.
struct Origin {
  std::string word;                    // a path or a standard module; empty if there is none
  std::optional<std::string> on_disk;  // what the file held then; nothing for a module
  std::string saved;                   // the Workbench's text then
  std::vector<ParamSetting> params;    // of `-D`, which hold for a reload too
};

struct Repl {
  Options options;
  Console& console;
  std::unique_ptr<Input> input;
  Workbench bench;
  Origin origin;
  bool done = false;

  bool unsaved() const { return bench.text().text != origin.saved; }
  void say(std::string_view text, output::Tone tone = output::Tone::kPlain) const {
    console.out.write({output::Line(text, tone)});
  }
};

// What follows a command, for completion.
enum class Operand : std::uint8_t { kOther, kMove, kParam, kFile, kPuzzle, kQuick };

// A command may throw UsageError, FaultError and MistakeError.
struct ReplCommand {
  std::string_view name;
  std::string_view operand;  // as the help shows it: empty for none, in brackets if optional
  Operand kind;
  Exit (*run)(Repl& repl, const std::string& operand);
  std::string_view summary;
};

std::span<const ReplCommand> repl_commands();

// The command with this name, or the only one that begins so.
const ReplCommand* find_repl_command(std::string_view name);

// `line` begins with the colon.
Exit run_repl_command(Repl& repl, std::string_view line);

Completions completions(const Workbench& bench, std::string_view before_cursor);

// Playing
Exit list_moves(Repl& repl, const std::string& operand);
Exit play_move(Repl& repl, const std::string& typed);
Exit undo_move(Repl& repl, const std::string& operand);
Exit reset_position(Repl& repl, const std::string& operand);
Exit show_position(Repl& repl, const std::string& operand);

// Searching from the position
Exit hint_from_here(Repl& repl, const std::string& operand);
Exit solve_from_here(Repl& repl, const std::string& operand);
Exit rings_from_here(Repl& repl, const std::string& operand);
Exit map_from_here(Repl& repl, const std::string& file);
Exit explain_from_here(Repl& repl, const std::string& operand);

// Searching from the start
Exit find_least(Repl& repl, const std::string& operand);

// Changing the puzzle. `add_statements` adds them to `base`, and keeps the result if it compiles.
Exit add_statements(Repl& repl, const std::string& base, const std::string& typed);
Exit set_param(Repl& repl, const std::string& setting);
Exit list_statements(Repl& repl, const std::string& operand);
Exit drop_statement(Repl& repl, const std::string& number);
// Takes a puzzle that compiled, and says what became of the position and what it newly lacks.
Exit accept_change(Repl& repl, PuzzleText text, Compiled puzzle);

// Files
Exit open_puzzle(Repl& repl, const std::string& word, const std::vector<ParamSetting>& params,
                 bool keep_position);
Exit load_puzzle(Repl& repl, const std::string& word);
Exit reload_puzzle(Repl& repl, const std::string& operand);
Exit save_puzzle(Repl& repl, const std::string& file);
Exit quit_repl(Repl& repl, const std::string& operand);

// A typed path, without any quotes and with `~/` spelt out.
std::string typed_path(std::string_view typed);
// Nothing unless the text is all digits.
std::optional<std::size_t> typed_number(std::string_view typed);

}  // namespace river::cli
