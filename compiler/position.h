// Reads one position, safe or not.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "compiler/compile.h"

namespace river {

// The text is a state's letters, or changes to the start as they would follow the word `start`.
std::variant<State, std::vector<Diagnostic>> read_position(const Compiled& puzzle, const std::string& text);

}  // namespace river
