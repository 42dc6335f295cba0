#include "runtime/output/screen/words.h"

#include <algorithm>

#include "runtime/model/describer.h"

namespace river::output {

std::string_view move_noun(const Model& model) {
  for (std::uint32_t move = 0; move < model.moves.size(); ++move) {
    if (!model.describer->crossing(move)) return "move";
  }
  return model.describer->scene().boats.empty() ? "move" : "crossing";
}

bool has_costs(const Model& model) {
  return std::ranges::any_of(model.moves,
                             [&](const Move& move) { return model.graph.constant_value(move.cost) != 1; });
}

std::string_view limit_phrase(Limit limit) {
  switch (limit) {
    case Limit::kTime: return "ran out of time";
    case Limit::kMemory: return "ran out of memory";
    case Limit::kInterrupt: return "was interrupted";
  }
  return "";
}

std::string_view proviso(bool trusts_estimate) {
  return trusts_estimate ? ", trusting the puzzle's estimate" : "";
}

bool bound_trusts_estimate(const Model& model, const SolveResult& result) {
  return result.proof == Proof::kTrustsEstimate || (result.proof == Proof::kNone && model.estimate);
}

std::string_view proof_name(Proof proof) {
  switch (proof) {
    case Proof::kComplete: return "complete";
    case Proof::kTrustsEstimate: return "trusts-estimate";
    case Proof::kNone: return "none";
  }
  return "";
}

Line headline(const Model& model) { return Line(model.title + ":", Tone::kStrong).add(" "); }

}  // namespace river::output
