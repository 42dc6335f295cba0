// A long solution on one line, as its solvers write it: `R U2 F'`, `uRRl`.
#pragma once

#include <optional>
#include <string>

#include "runtime/model/model.h"

namespace river::output {

// Nothing if the path is short or any label is long. The judge reads the line back. Throws TrailError.
std::optional<std::string> compact_moves(const Model& model, const Path& path);

}  // namespace river::output
