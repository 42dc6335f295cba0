// Backtracking over a big boat's loads, in a form that batches can run. Each stage decides one digit of the
// load, and keeps a row only if some way of deciding the rest could still give a legal, safe crossing.
// That test is the guard under interval arithmetic, built as Graph nodes.
#pragma once

#include "runtime/batch/packed_model.h"

namespace river {

StagedMove stage_move(Graph& graph, const Encoding& encoding, const Move& move);

void plan_stages(PackedModel& model, StagedMove& staged);

}  // namespace river
