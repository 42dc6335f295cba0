#pragma once

#include <string>
#include <vector>

#include "cli/arguments/catalogue.h"
#include "cli/commands/commands.h"

namespace river::cli {

struct Arguments {
  bool help = false;
  bool version = false;
  bool cache = true;
  const CommandInfo* command = nullptr;      // null only with `help` or `version`
  std::vector<std::string> puzzles;          // one, but for `test` and `repl`
  std::vector<std::filesystem::path> files;  // those that `-D` read
  Options options;
};

// Throws UsageError.
Arguments parse_arguments(const std::vector<std::string>& words);

}  // namespace river::cli
