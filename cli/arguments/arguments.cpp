#include "cli/arguments/arguments.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/arguments/split.h"
#include "cli/arguments/values.h"
#include "cli/session/files.h"
#include "lang/suggest.h"

namespace river::cli {
namespace {

const CommandInfo* find_command(const std::string& word) {
  const auto* command = std::ranges::find(kCommands, word, &CommandInfo::name);
  return command == kCommands.end() ? nullptr : command;
}

UsageError no_such_option(const std::string& word) {
  const std::string name = word.substr(0, word.find('='));
  const std::string bare = name.substr(std::min(name.find_first_not_of('-'), name.size()));
  std::vector<std::string> names;
  std::optional<std::string> guess;
  for (const OptionInfo& option : kOptions) {
    if (!option.name.starts_with("--")) continue;
    names.emplace_back(option.name.substr(2));
    if (!guess && !bare.empty() && names.back().starts_with(bare)) guess = names.back();
  }
  if (!guess) guess = closest_name(bare, names);
  std::string help = guess ? fmt::format("did you mean `--{}`?", *guess) : "`river --help` lists the options";
  if (!guess && name != word)
    help = fmt::format("to set a param, write `-D {}{}`", bare, word.substr(name.size()));
  if (name == "--output") help = "did you mean `-o`?";
  if (name.starts_with("-d")) help = "did you mean `-D`?";
  return UsageError(fmt::format("there is no option `{}`", name), help);
}

void check_options_fit(const SplitLine& line, const CommandInfo& command) {
  for (const OptionInfo& option : kOptions) {
    if (!line.options.contains(option.name) || (option.commands & command.id) != 0) continue;
    const auto* owner = std::ranges::find_if(
        kCommands, [&](const CommandInfo& other) { return (option.commands & other.id) != 0; });
    throw UsageError(fmt::format("`river {}` does not take `{}`", command.name, option.name),
                     fmt::format("`river {}` does", owner->name));
  }
}

void check_puzzles_fit(const std::vector<std::string>& puzzles, const CommandInfo& command) {
  if (puzzles.empty() && command.id != kRepl) {
    throw UsageError(fmt::format("`river {}` needs a puzzle", command.name),
                     fmt::format("name a file or a standard module, as in `river {} hanoi`", command.name));
  }
  if (puzzles.size() <= 1 || command.id == kTest) return;
  const std::string& extra = puzzles[1];
  std::string help = "a value with spaces needs quotes, as in `--goal 'goat at right'`";
  if (extra.ends_with(".river")) help = "run it once for each; only `river test` takes several";
  if (extra.find('=') != std::string::npos) help = fmt::format("to set a param, write `-D {}`", extra);
  if (find_command(extra)) help = fmt::format("the command comes first: `river {} {}`", extra, puzzles[0]);
  throw UsageError(
      fmt::format("`river {}` takes one puzzle, but `{}` follows `{}`", command.name, extra, puzzles[0]),
      help);
}

// Takes the plan from among the operands of `judge`.
std::optional<std::string> take_plan(const SplitLine& line, std::vector<std::string>& operands) {
  const bool has_state = line.options.contains("--state");
  if (operands.size() == 1 && !has_state) {
    throw UsageError("`river judge` needs a plan to judge",
                     "name a file of moves after the puzzle, or `-` to type them, or give `--state RLLL`");
  }
  if (operands.size() < 2) return std::nullopt;
  if (has_state) throw UsageError("`river judge` takes a plan or `--state`, not both");
  if (operands[0] == "-" && operands[1] == "-") {
    throw UsageError("the puzzle and the plan cannot both come from standard input");
  }
  std::string plan = operands[1];
  operands.erase(operands.begin() + 1);
  return plan;
}

// Takes the param from among the operands of `least`.
std::string take_param(std::vector<std::string>& operands) {
  if (operands.size() < 2) {
    throw UsageError("`river least` needs a puzzle and one of its params",
                     "for example, `river least missionaries room`; `river explain PUZZLE` lists the params");
  }
  if (operands.size() > 2 && operands[2].find("..") != std::string::npos) {
    throw UsageError("`river least` takes its range as an option",
                     fmt::format("write `--range {}`", operands[2]));
  }
  std::string param = operands[1];
  operands.erase(operands.begin() + 1);
  return param;
}

std::vector<std::filesystem::path> files_of_settings(const SplitLine& line) {
  std::vector<std::filesystem::path> files;
  if (const auto settings = line.options.find("-D"); settings != line.options.end()) {
    for (const std::string& setting : settings->second) {
      const std::string value = setting.substr(setting.find('=') + 1);
      if (value.starts_with('@')) files.emplace_back(value.substr(1));
    }
  }
  return files;
}

std::string map_format_of(const SplitLine& line, const std::optional<std::string>& file) {
  const bool text = line.options.contains("--text");
  const bool json = line.options.contains("--json");
  std::string format = file ? read_map_format(*file) : json ? "json" : text ? "txt" : "dot";
  if (!text || format == "txt") return format;
  throw UsageError(
      fmt::format("`--text` and `{}` ask for different kinds of map", file ? "-o " + *file : "--json"),
      "leave one out; `-o map.txt` writes the lists to a file");
}

void check_merge_fits(const Options& options) {
  if (options.map.request.unreachable) {
    throw UsageError("`--merge` cannot go with `--unreachable`",
                     "only the states that moves lead to are merged");
  }
  if (options.map.format == "html") {
    throw UsageError("`--merge` cannot go with a page to play, which needs every state",
                     "leave it out, or draw a picture, as in `-o map.svg`");
  }
  if (!options.search.symmetry) throw UsageError("`--merge` cannot go with `--no-symmetry`", "leave one out");
}

Options options_of(const SplitLine& line) {
  const auto value = [&](std::string_view name) -> std::optional<std::string> {
    const auto given = line.options.find(name);
    if (given == line.options.end()) return std::nullopt;
    if (given->second.size() > 1) throw UsageError(fmt::format("`{}` is given more than once", name));
    return given->second[0];
  };

  Options options{.compile = {.start = value("--start"), .goal = value("--goal")},
                  .count = line.options.contains("--count"),
                  .all = line.options.contains("--all"),
                  .quick = line.options.contains("--quick"),
                  .why = line.options.contains("--why") || !line.options.contains("--json"),
                  .watch = line.options.contains("--watch"),
                  .state = value("--state")};
  if (options.quick && (options.count || options.all)) {
    throw UsageError(fmt::format("`--quick` cannot go with `{}`", options.all ? "--all" : "--count"),
                     "that is about the best solutions, and `--quick` takes any; leave one out");
  }
  if (const auto settings = line.options.find("-D"); settings != line.options.end()) {
    for (const std::string& setting : settings->second)
      options.compile.params.push_back(read_setting(setting));
  }
  if (const auto text = value("--strategy")) options.search.strategy = read_strategy(*text);
  options.search.symmetry = !line.options.contains("--no-symmetry");
  if (const auto text = value("--range")) options.least.range = read_range("--range", *text);
  if (const auto text = value("--threads")) options.search.threads = read_threads(*text);
  if (const auto text = value("--timeout")) options.search.seconds = read_seconds(*text);
  if (const auto text = value("--max-memory")) options.search.bytes = read_size(*text);

  MapOptions& map = options.map;
  map = {.request = {.unsafe = line.options.contains("--unsafe"),
                     .unreachable = line.options.contains("--unreachable"),
                     .merge = line.options.contains("--merge"),
                     .solutions = line.options.contains("--solutions")},
         .file = value("-o"),
         .letters = line.options.contains("--letters")};
  if (const auto text = value("--depth")) map.request.depth = read_depth(*text);
  map.format = map_format_of(line, map.file);
  if (map.request.merge) check_merge_fits(options);
  return options;
}

}  // namespace

Arguments parse_arguments(const std::vector<std::string>& words) {
  const SplitLine line = split_line(words);
  if (!line.unknown.empty()) throw no_such_option(line.unknown[0]);

  Arguments arguments{.help = line.options.contains("--help"),
                      .version = line.options.contains("--version"),
                      .cache = !line.options.contains("--no-cache"),
                      .puzzles = line.operands};
  std::vector<std::string>& puzzles = arguments.puzzles;
  if (!puzzles.empty() && puzzles[0] == "help") {
    arguments.help = true;
    puzzles.erase(puzzles.begin());
  }
  if (!puzzles.empty()) arguments.command = find_command(puzzles[0]);
  if (arguments.help || arguments.version) return arguments;

  if (arguments.command != nullptr) {
    puzzles.erase(puzzles.begin());
  } else {
    arguments.command = find_command(words.empty() ? "repl" : "solve");
    std::vector<std::string> commands{"help"};
    for (const CommandInfo& command : kCommands) commands.emplace_back(command.name);
    if (!puzzles.empty()) check_puzzle_exists(puzzles[0], commands);
  }
  check_options_fit(line, *arguments.command);
  const auto plan = arguments.command->id == kJudge ? take_plan(line, puzzles) : std::nullopt;
  const std::string param = arguments.command->id == kLeast ? take_param(puzzles) : "";
  check_puzzles_fit(puzzles, *arguments.command);
  arguments.options = options_of(line);
  arguments.options.plan = plan;
  arguments.options.least.param = param;
  arguments.files = files_of_settings(line);
  if (arguments.options.watch && puzzles[0] == "-")
    throw UsageError("`--watch` needs a file, not standard input");
  return arguments;
}

}  // namespace river::cli
