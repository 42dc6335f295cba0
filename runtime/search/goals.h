// What can be said about the goal without a search.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/model/model.h"

namespace river {

// If an invariant separates the start from every goal, that fact as a sentence.
std::optional<std::string> separating_invariant(const Model& model);

// How many parts of the goal a state fails. Where banks hold entities, each one out of place counts.
Node shortfall(Model& model);

// The safe goal states that the invariants allow; nothing if they are too many, or too slow, to list.
std::optional<std::vector<State>> list_goals(const Model& model);

}  // namespace river
