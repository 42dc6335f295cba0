// The standard modules: the .river files of this folder, embedded in the program.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace river {

// The text of the module with this name, such as "hanoi".
std::optional<std::string_view> standard_module(std::string_view name);

// In alphabetical order.
std::vector<std::string_view> standard_module_names();

}  // namespace river
