#pragma once

#include <string>

namespace river::cli {

// The picture that Graphviz makes of the DOT; `format` is `svg`, `png` or `pdf`. Throws UsageError.
std::string run_graphviz(const std::string& dot, const std::string& format);

}  // namespace river::cli
