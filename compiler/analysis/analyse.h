#pragma once

#include "runtime/model/model.h"

namespace river {

// The last step of compiling: proves what it can about the states that the start can reach, and chooses
// the Model's encoding from that. Call it again after changing the start.
void analyse(Model& model);

}  // namespace river
