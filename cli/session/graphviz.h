#pragma once

#include <string>

#include "runtime/store/budget.h"

namespace river::cli {

// The picture that Graphviz makes of the DOT; `format` is `svg`, `png` or `pdf`. Throws UsageError and
// OutOfBudget.
std::string run_graphviz(const std::string& dot, const std::string& format, const Budget& budget);

}  // namespace river::cli
