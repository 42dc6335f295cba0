#pragma once

#include <iosfwd>
#include <string>
#include <vector>

#include "cli/session/console.h"

namespace river::cli {

// The whole program. `arguments` leaves out its name; `vector_target` is the value of RIVER_VECTOR.
Exit run(const std::vector<std::string>& arguments, std::istream& in, Console& console,
         const std::string& vector_target = {});

}  // namespace river::cli
