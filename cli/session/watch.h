#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "cli/session/console.h"

namespace river::cli {

// Calls `run_once`, and again whenever one of the files that it returns is saved. It goes on until Ctrl-C
// ends the program, or the results cannot be written. Throws UsageError if files cannot be watched.
Exit watch(const std::function<std::vector<std::filesystem::path>()>& run_once, Console& console);

}  // namespace river::cli
