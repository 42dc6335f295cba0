// Opening, saving and leaving: everything that could lose work.
#include <fmt/format.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "cli/repl/edits.h"
#include "cli/repl/repl.h"
#include "cli/session/files.h"
#include "cli/session/output_file.h"

namespace river::cli {
namespace {

PuzzleText read_named_puzzle(const std::string& word) {
  if (word == "-")
    throw UsageError("the REPL reads its own lines from standard input", "name a file or a module");
  std::istringstream unused;
  return read_puzzle(word, unused);
}

// A script has its statements written down already.
bool may_discard(Repl& repl, const std::string& verb) {
  return !repl.console.interactive || !repl.unsaved() ||
         repl.input->confirm(
             fmt::format("The puzzle has unsaved changes; `:save FILE` keeps them. {} anyway?", verb));
}

bool may_replace(Repl& repl, const std::string& file) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return true;
  const Origin& origin = repl.origin;
  if (!origin.on_disk || !std::filesystem::equivalent(file, origin.word, error))
    return repl.input->confirm(fmt::format("`{}` exists. Replace it?", file));
  return read_named_puzzle(file).text == *origin.on_disk ||
         repl.input->confirm(fmt::format("`{}` has been changed by something else. Replace it?", file));
}

}  // namespace

std::string typed_path(std::string_view typed) {
  if (typed.size() > 2 && (typed[0] == '"' || typed[0] == '\'') && typed.back() == typed[0])
    typed = typed.substr(1, typed.size() - 2);
  const char* home = std::getenv("HOME");
  if (typed.starts_with("~/") && home != nullptr) return fmt::format("{}{}", home, typed.substr(1));
  return std::string(typed);
}

Exit open_puzzle(Repl& repl, const std::string& word, const std::vector<ParamSetting>& params,
                 bool keep_position) {
  PuzzleText text = read_named_puzzle(word);
  Origin origin{.word = word, .params = params};
  if (std::error_code error; std::filesystem::is_regular_file(word, error)) origin.on_disk = text.text;
  Compiled puzzle = compile_setting(text, params);
  if (!puzzle.ok()) return repl.console.report(puzzle.errors);

  origin.saved = text.text;
  repl.origin = std::move(origin);
  if (!keep_position) repl.bench.keep_moves(0);
  repl.say(fmt::format("Loaded {}.", puzzle.model.title));
  accept_change(repl, std::move(text), std::move(puzzle));
  return Exit::kYes;
}

Exit load_puzzle(Repl& repl, const std::string& word) {
  check_puzzle_exists(typed_path(word), {});
  return may_discard(repl, "Load") ? open_puzzle(repl, typed_path(word), {}, false) : Exit::kNo;
}

Exit reload_puzzle(Repl& repl, const std::string& /*operand*/) {
  const Origin origin = repl.origin;
  if (origin.word.empty()) throw UsageError("there is no file to read again", "`:load PUZZLE` opens one");
  return may_discard(repl, "Reload") ? open_puzzle(repl, origin.word, origin.params, true) : Exit::kNo;
}

Exit save_puzzle(Repl& repl, const std::string& file) {
  if (file.empty() && !repl.origin.on_disk)
    throw UsageError("the puzzle has no file yet", "name one, as in `:save mine.river`");
  const std::string name = file.empty() ? repl.origin.word : typed_path(file);
  if (!may_replace(repl, name)) {
    repl.say("Not saved.");
    return repl.console.interactive ? Exit::kNo : Exit::kMistake;
  }
  const std::string text = moved_to(repl.bench.text(), std::filesystem::path(name).parent_path());
  replace_file(name, [&](std::ostream& out) { out << text; });
  repl.origin = {.word = name, .on_disk = text, .saved = repl.bench.text().text};
  repl.say(
      fmt::format("Saved {}{}.", name, repl.bench.puzzle().lacks.empty() ? "" : ", which is unfinished"));
  return Exit::kYes;
}

Exit quit_repl(Repl& repl, const std::string& /*operand*/) {
  repl.done = may_discard(repl, "Quit");
  return Exit::kYes;
}

}  // namespace river::cli
