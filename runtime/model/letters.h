// A state as letters, such as `RLRL`: the capital initial of each entity's bank, then the same for each
// boat that is not tied to a sole rower.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/model/describer.h"

namespace river {

// The letter of each bank, or nothing unless there are entities, none is counted, and the initials differ.
std::optional<std::vector<std::string>> bank_letters(const Scene& scene);

// Nothing where the banks have no letters, or the puzzle has variables.
std::optional<std::string> state_letters(const Scene& scene, const StateView& view);

}  // namespace river
