#pragma once

#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

#include "cli/session/console.h"

namespace river::cli {

// The whole program. `arguments` leaves out its name; `vector_target` is the value of RIVER_VECTOR.
// Without a `cache_folder`, no tables are kept.
Exit run(const std::vector<std::string>& arguments, std::istream& in, Console& console,
         const std::string& vector_target = {}, const std::filesystem::path& cache_folder = {});

}  // namespace river::cli
