// The only file that includes CLI11, which is slow to compile.
#include "cli/arguments/split.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "cli/arguments/catalogue.h"
#include "cli/session/console.h"

namespace river::cli {

SplitLine split_line(const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (word == "--") break;
    const auto* option = std::ranges::find(kOptions, word.substr(0, word.find('=')), &OptionInfo::name);
    if (option != kOptions.end() && option->value.empty() && word != option->name) {
      throw UsageError(fmt::format("`{}` takes no value", option->name));
    }
  }

  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const OptionInfo& option : kOptions) {
    const std::string name(option.name);
    if (option.value.empty()) {
      app.add_flag(name == "--help" ? "-h,--help" : name);
    } else {
      app.add_option(name)->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
  }

  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    const auto* last = std::ranges::find(kOptions, words.back(), &OptionInfo::name);
    if (last == kOptions.end() || last->value.empty()) throw UsageError(error.what());
    throw UsageError(fmt::format("`{}` needs a value", last->name),
                     fmt::format("for example, `{} {}`", last->name, last->example));
  }

  SplitLine line;
  bool options_ended = false;
  for (const std::string& word : app.remaining()) {
    if (word == "--" && !options_ended) {
      options_ended = true;
    } else {
      (word.size() > 1 && word[0] == '-' && !options_ended ? line.unknown : line.operands).push_back(word);
    }
  }
  for (const OptionInfo& option : kOptions) {
    const std::string name(option.name);
    if (const CLI::Option* given = app.get_option(name); given->count() > 0)
      line.options[name] = given->results();
  }
  return line;
}

}  // namespace river::cli
