#include "compiler/analysis/analyse.h"

#include "compiler/analysis/ranges.h"

namespace river {

void analyse(Model& model) {
  for (Move& move : model.moves) move.fault = possible_faults(model.graph, move.fault);
  model.safe.fault = possible_faults(model.graph, model.safe.fault);
  if (model.goal) model.goal->fault = possible_faults(model.graph, model.goal->fault);

  model.encoding = {};
  for (const Range range : reachable_ranges(model))
    model.encoding.append(range.low, range.high - range.low + 1);
}

}  // namespace river
