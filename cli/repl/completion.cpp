#include <algorithm>
#include <filesystem>
#include <set>

#include "cli/repl/repl.h"
#include "compiler/declarations.h"
#include "lang/scan/keywords.h"
#include "stdlib/stdlib.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

Completions starting_with(std::string_view typed, const std::vector<std::string>& words) {
  std::set<std::string> found;
  for (const std::string& word : words) {
    if (word.starts_with(typed)) found.insert(word);
  }
  return {typed.size(), {found.begin(), found.end()}};
}

std::string_view last_name(std::string_view text) {
  std::size_t begin = 0;
  for (std::size_t at = 0; at < text.size();) {
    const Character character = first_character(text.substr(at));
    at += character.bytes;
    if (!continues_name(character.code)) begin = at;
  }
  return text.substr(begin);
}

std::vector<std::string> puzzle_names(const Workbench& bench) {
  const compiling::Closure end = bench.puzzle().declarations->end_of_file();
  std::vector<std::string> names = visible_names(end, &compiling::Scope::values);
  for (std::string& name : visible_names(end, &compiling::Scope::functions)) names.push_back(std::move(name));
  for (const std::string& bank : bench.model().describer->scene().banks) names.push_back(bank);
  return names;
}

std::vector<std::string> legal_labels(const Workbench& bench) {
  std::vector<std::string> labels;
  try {
    for (const Step& step : bench.legal_moves()) labels.push_back(bench.label(step));
  } catch (const std::exception&) {
    return {};  // `:moves` reports the mistake; nothing may be thrown through the line editor
  }
  return labels;
}

std::vector<std::string> paths_beside(std::string_view typed) {
  const std::string folder(typed.substr(0, typed.rfind('/') + 1));
  std::vector<std::string> paths;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder.empty() ? "." : typed_path(folder), error), end;
       !error && entry != end; entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    if (std::error_code ignored; !name.starts_with('.'))
      paths.push_back(folder + name + (entry->is_directory(ignored) ? "/" : ""));
  }
  return paths;
}

void add_modules(std::vector<std::string>& words) {
  for (const std::string_view module : standard_module_names()) words.emplace_back(module);
}

Completions operand_completions(const Workbench& bench, Operand kind, std::string_view typed) {
  std::vector<std::string> words;
  if (kind == Operand::kFile || kind == Operand::kPuzzle) words = paths_beside(typed);
  if (kind == Operand::kPuzzle) add_modules(words);
  if (kind == Operand::kQuick) words = {"quick"};
  if (kind == Operand::kMove) words = legal_labels(bench);
  if (kind == Operand::kParam) {
    for (const ParamValue& param : bench.puzzle().params) words.push_back(param.name);
  }
  Completions found = starting_with(typed, words);
  if (found.words.empty() && kind == Operand::kMove)
    return starting_with(last_name(typed), puzzle_names(bench));
  return found;
}

}  // namespace

Completions completions(const Workbench& bench, std::string_view before_cursor) {
  const auto skip_spaces = [](std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(' '), text.size()));
  };
  const std::string_view line = skip_spaces(before_cursor);
  const std::size_t gap = line.find(' ');
  std::vector<std::string> words;
  if (line.starts_with(':') && gap == std::string_view::npos) {
    for (const ReplCommand& command : repl_commands())
      words.push_back(":" + std::string(command.name) + (command.operand.empty() ? "" : " "));
    return starting_with(line, words);
  }
  if (line.starts_with(':')) {
    const ReplCommand* command = find_repl_command(line.substr(1, gap - 1));
    return command == nullptr ? Completions{}
                              : operand_completions(bench, command->kind, skip_spaces(line.substr(gap)));
  }
  if (line.starts_with("use ")) {
    add_modules(words);
    return starting_with(skip_spaces(line.substr(gap)), words);
  }
  words = puzzle_names(bench);
  for (const parsing::Keyword& keyword : parsing::kKeywords) words.emplace_back(keyword.text);
  return starting_with(last_name(line), words);
}

}  // namespace river::cli
