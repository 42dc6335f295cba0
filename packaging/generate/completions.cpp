#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "cli/arguments/catalogue.h"
#include "packaging/generate/lists.h"
#include "stdlib/stdlib.h"

namespace river::packaging {
namespace {

using cli::CommandInfo;
using cli::OptionInfo;

// The names of the items that pass the test, a space apart.
std::string names_of(const auto& items, const auto& test) {
  std::vector<std::string_view> names;
  for (const auto& item : items) {
    if (test(item)) names.push_back(item.name);
  }
  return fmt::to_string(fmt::join(names, " "));
}

std::string names_of(const auto& items) {
  return names_of(items, [](const auto&) { return true; });
}

bool takes_plan(const CommandInfo& command) { return command.operand.ends_with("PLAN"); }
bool takes_several(const CommandInfo& command) { return command.operand.ends_with("…"); }
bool takes_file(const OptionInfo& option) { return option.value == "FILE"; }
bool takes_strategy(const OptionInfo& option) { return option.name == "--strategy"; }

// In single quotes, in a way that zsh and fish both read.
std::string shell_quoted(std::string_view text) {
  return "'" + replaced(std::string(text), "'", "'\\''") + "'";
}

std::string bash_options() {
  std::string cases;
  for (const CommandInfo& command : cli::kCommands) {
    const auto fits = [&](const OptionInfo& option) { return (option.commands & command.id) != 0; };
    cases += fmt::format("\n    [{}]='{}'", command.name, names_of(cli::kOptions, fits));
  }
  return cases;
}

std::string zsh_commands() {
  std::string lines;
  for (const CommandInfo& command : cli::kCommands) {
    lines += "\n    " + shell_quoted(fmt::format("{}:{}", command.name, command.summary));
  }
  return lines;
}

std::string zsh_options() {
  std::string lines;
  for (const OptionInfo& option : cli::kOptions) {
    const std::string summary = replaced(replaced(std::string(option.summary), ":", "\\:"), "]", "\\]");
    std::string spec = fmt::format("{}[{}]", option.name, summary);
    if (!option.value.empty()) {
      const std::string offer = takes_file(option)       ? "_files"
                                : takes_strategy(option) ? "(" + names_of(cli::kStrategies) + ")"
                                                         : " ";
      spec = fmt::format("{}{}{}[{}]:{}:{}", option.name == "-D" ? "*" : "", option.name,
                         option.name.starts_with("--") ? "=" : "+", summary, option.value, offer);
    }
    const auto fits = [&](const CommandInfo& command) { return (option.commands & command.id) != 0; };
    lines += fmt::format("\n  [[ $command == ({}) ]] && specs+=({})",
                         replaced(names_of(cli::kCommands, fits), " ", "|"), shell_quoted(spec));
  }
  return lines;
}

std::string fish_commands() {
  std::string lines;
  for (const CommandInfo& command : cli::kCommands) {
    lines += fmt::format("\ncomplete -c river -n __river_at_first -a {} -d {}", command.name,
                         shell_quoted(command.summary));
  }
  return lines;
}

std::string fish_options() {
  std::string lines;
  for (const OptionInfo& option : cli::kOptions) {
    const auto fits = [&](const CommandInfo& command) { return (option.commands & command.id) != 0; };
    const bool is_long = option.name.starts_with("--");
    const std::string value = option.value.empty()     ? ""
                              : takes_file(option)     ? " -r -F"
                              : takes_strategy(option) ? " -x -a '" + names_of(cli::kStrategies) + "'"
                                                       : " -x";
    lines += fmt::format("\ncomplete -c river -n '__river_runs {}' {} {}{} -d {}",
                         names_of(cli::kCommands, fits), is_long ? "-l" : "-s",
                         option.name.substr(is_long ? 2 : 1), value, shell_quoted(option.summary));
  }
  return lines;
}

}  // namespace

Blanks completion_blanks() {
  return {{"COMMANDS", names_of(cli::kCommands)},
          {"COMMANDS_WITH_PLAN", names_of(cli::kCommands, takes_plan)},
          {"COMMANDS_WITH_SEVERAL", names_of(cli::kCommands, takes_several)},
          {"OPTIONS_WITH_VALUE",
           names_of(cli::kOptions, [](const OptionInfo& each) { return !each.value.empty(); })},
          {"OPTIONS_WITH_FILE", names_of(cli::kOptions, takes_file)},
          {"STRATEGIES", names_of(cli::kStrategies)},
          {"MODULES", fmt::to_string(fmt::join(standard_module_names(), " "))},
          {"BASH_OPTIONS", bash_options()},
          {"ZSH_COMMANDS", zsh_commands()},
          {"ZSH_OPTIONS", zsh_options()},
          {"FISH_COMMANDS", fish_commands()},
          {"FISH_OPTIONS", fish_options()}};
}

}  // namespace river::packaging
