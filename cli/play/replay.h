// Plays a plan from the start, as far as its first wrong step.
#pragma once

#include "cli/play/plan.h"
#include "runtime/output/judgement.h"

namespace river::cli {

// Leaves the best cost unknown. Throws UsageError at a line that cannot be read, and FaultError or TrailError
// where the puzzle goes wrong.
output::Judgement replay(const Model& model, const Plan& plan);

}  // namespace river::cli
