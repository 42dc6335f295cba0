#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "cli/arguments/catalogue.h"
#include "packaging/generate/lists.h"
#include "stdlib/stdlib.h"

namespace river::packaging {
namespace {

// Signs come out as they are typed, so that an example can be copied.
std::string roff(std::string_view plain) {
  std::string text = replaced(std::string(plain), "\\", "\\e");
  text = replaced(text, "-", "\\-");
  text = replaced(text, "'", "\\(aq");
  text = replaced(text, "…", "...");
  for (bool opens = true; text.find('`') != std::string::npos; opens = !opens) {
    text.replace(text.find('`'), 1, opens ? "\\fB" : "\\fR");
  }
  return text;
}

std::string man_entry(std::string_view term, std::string_view value, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR{}\n\\&{}", roff(term),
                     value.empty() ? "" : " \\fI" + roff(value) + "\\fR", roff(meaning));
}

// Where not every command takes the option, those that do.
std::string takers_of(const cli::OptionInfo& option) {
  if (option.commands == cli::kEveryCommand) return "";
  std::vector<std::string_view> takers;
  for (const cli::CommandInfo& command : cli::kCommands) {
    if ((option.commands & command.id) != 0) takers.push_back(command.name);
  }
  return fmt::format("\n.br\n(for {})", fmt::join(takers, ", "));
}

std::string man_lines(const auto& items, const auto& line_of) {
  std::vector<std::string> lines;
  lines.reserve(items.size());
  for (const auto& item : items) lines.push_back(line_of(item));
  return fmt::to_string(fmt::join(lines, "\n"));
}

}  // namespace

Blanks man_blanks() {
  const auto command = [](const cli::CommandInfo& info) {
    return man_entry(info.name, info.operand, info.summary);
  };
  const auto option = [](const cli::OptionInfo& info) {
    return man_entry(info.name, info.value, info.summary) + takers_of(info);
  };
  const auto exit_code = [](const std::string_view& meaning) {
    return man_entry(std::to_string(&meaning - cli::kExitCodes.data()), "", meaning);
  };
  return {
      {"MAN_COMMANDS", man_lines(cli::kCommands, command)},
      {"MAN_OPTIONS", man_lines(cli::kOptions, option)},
      {"MAN_EXIT_CODES", man_lines(cli::kExitCodes, exit_code)},
      {"MAN_EXAMPLES", man_lines(cli::kExamples, [](const cli::Example& each) { return roff(each.line); })},
      {"MAN_MODULES", roff(fmt::to_string(fmt::join(standard_module_names(), ", ")))}};
}

}  // namespace river::packaging
