#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace river::cli {

// A command line sorted into its parts, none of them checked yet.
struct SplitLine {
  std::vector<std::string> operands;
  std::map<std::string, std::vector<std::string>, std::less<>> options;  // each value given, by option
  std::vector<std::string> unknown;                                      // words that only look like options
};

// Knows the options of the catalogue. Throws UsageError.
SplitLine split_line(const std::vector<std::string>& words);

}  // namespace river::cli
