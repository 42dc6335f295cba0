// The rings of a puzzle as text.
#pragma once

#include <cstdint>

#include "runtime/output/screen/line.h"
#include "runtime/solve/solve.h"

namespace river::output {

// With more states than fit on a screen, only the size of each ring is shown.
inline constexpr std::uint64_t kMostListedStates = 50;

// A summary, then the size of each ring (with bars on a terminal) and its states if the result has them.
// Throws TrailError.
Lines rings_lines(const Model& model, const RingsResult& result, const Screen& screen);

}  // namespace river::output
