#pragma once

#include <vector>

#include "runtime/model/transition.h"

namespace river {

// The groups of fields that moves only rearrange. Their parity is left to `find_checksums`.
std::vector<Arrangement> find_arrangements(const Model& model, const std::vector<Transition>& transitions);

}  // namespace river
