#include "cli/arguments/help.h"

#include <fmt/format.h>

#include "runtime/output/screen/layout.h"
#include "stdlib/stdlib.h"

namespace river::cli {
namespace {

using output::Line;
using output::Lines;

constexpr std::size_t kHelpWidth = 78;

void add_help_section(Lines& page, std::string_view name, const Lines& body) {
  page.emplace_back();
  page.emplace_back(name, output::Tone::kStrong);
  output::place_below(page, body, output::kIndent);
}

Lines command_table(unsigned commands) {
  std::vector<output::Row> rows;
  for (const CommandInfo& command : kCommands) {
    if ((command.id & commands) == 0) continue;
    rows.push_back({Line(fmt::format("river {} {}", command.name, command.operand)), Line(command.summary)});
    if (command.id == kSolve) rows.push_back({Line("river PUZZLE"), Line("the same")});
  }
  return output::tabulate(rows, "ll");
}

Lines option_table(unsigned commands) {
  std::vector<output::Row> rows;
  for (const OptionInfo& option : kOptions) {
    if ((option.commands & commands) == 0) continue;
    rows.push_back({Line(fmt::format("{} {}", option.name, option.value)), Line(option.summary)});
  }
  return output::tabulate(rows, "ll");
}

Lines module_list() {
  Lines names;
  for (const std::string_view name : standard_module_names()) {
    if (!names.empty()) names.back().add(",");
    names.emplace_back(name);
  }
  Lines lines = output::wrap(names, kHelpWidth);
  lines.emplace_back("`river explain MODULE` shows the params of one.");
  return lines;
}

}  // namespace

Lines help_lines(const CommandInfo* command) {
  const unsigned commands = command == nullptr ? kEveryCommand : unsigned{command->id};
  Lines page{Line("river: describe a puzzle, and get its provably best solution.")};

  add_help_section(page, "Usage", command_table(commands));
  page.emplace_back();
  page.emplace_back("  A puzzle is a .river file, `-` for standard input, or a standard module.");
  add_help_section(page, "Options", option_table(commands));

  Lines examples;
  for (const Example& example : kExamples) {
    if ((example.command & commands) != 0) examples.emplace_back(example.line);
  }
  add_help_section(page, "Examples", examples);
  add_help_section(page, "Standard modules", module_list());
  Lines codes;
  for (const std::string_view meaning : kExitCodes)
    codes.emplace_back(fmt::format("{}  {}", codes.size(), meaning));
  add_help_section(page, "Exit codes", codes);
  return page;
}

Lines version_lines() { return {Line("river " RIVER_VERSION)}; }

}  // namespace river::cli
