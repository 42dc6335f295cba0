// A function is checked where it is called, so one that nothing calls would keep its typing mistakes.
#pragma once

#include "compiler/declarations.h"
#include "compiler/evaluate/errors.h"

namespace river::compiling {

// Looks up the names in each `def` at the top of the puzzle's own file that nothing else there mentions.
void check_uncalled_functions(const Declarations& puzzle, Errors& errors);

}  // namespace river::compiling
