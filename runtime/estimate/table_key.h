#pragma once

#include <string>
#include <vector>

#include "runtime/model/model.h"

namespace river {

// All that a table of distances to these goals depends on, as the key to a cache. The start is no part of it,
// except through the ranges and invariants.
std::string table_key(const Model& model, const std::vector<State>& goals);

}  // namespace river
