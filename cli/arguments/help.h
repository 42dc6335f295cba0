#pragma once

#include "cli/arguments/catalogue.h"
#include "runtime/output/screen/line.h"

namespace river::cli {

// The help for one command, or without one for the whole program.
output::Lines help_lines(const CommandInfo* command);

output::Lines version_lines();

}  // namespace river::cli
