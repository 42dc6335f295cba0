// The Model's Describer, which runs the puzzle's own statements on one state.
#pragma once

#include <memory>

#include "compiler/declarations.h"

namespace river::compiling {

Scene scene_of(const Declarations& puzzle);

// It keeps nothing between calls, so threads may share it.
std::shared_ptr<const Describer> make_describer(std::shared_ptr<const Declarations> puzzle);

}  // namespace river::compiling
