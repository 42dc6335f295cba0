#include "compiler/analysis/analyse.h"

#include <algorithm>

#include "compiler/analysis/arrangements.h"
#include "compiler/analysis/checksums.h"
#include "compiler/analysis/ranges.h"
#include "compiler/analysis/symmetry/symmetry.h"

namespace river {
namespace {

// Up to this many, the packed state of a permutation is small enough to be its own number.
constexpr std::size_t kFewItems = 6;

Encoding encode(const std::vector<Range>& ranges, const std::vector<bool>& nibbles) {
  Encoding encoding;
  for (std::size_t field = 0; field < ranges.size(); ++field) {
    encoding.append(ranges[field].low, ranges[field].high - ranges[field].low + 1, nibbles[field] ? 4 : 0);
  }
  return encoding;
}

// The fields of an arrangement share one range, so that a value moves between them as plain bits. Those of
// a permutation take four bits each if that needs no more words, as it is ranked in that form.
void encode_arrangements(Model& model, std::vector<Range> ranges) {
  std::vector<bool> nibbles(ranges.size());
  for (const Arrangement& arrangement : model.invariants.arrangements) {
    const Range range{arrangement.values.front(), arrangement.values.back()};
    for (const std::uint32_t field : arrangement.fields) {
      ranges[field] = range;
      nibbles[field] = arrangement.permutation && arrangement.fields.size() > kFewItems;
    }
  }
  model.encoding = encode(ranges, std::vector<bool>(ranges.size()));
  if (Encoding roomy = encode(ranges, nibbles); roomy.words == model.encoding.words)
    model.encoding = std::move(roomy);
}

void drop_impossible_faults(Model& model) {
  Effort effort;
  for (Move& move : model.moves) move.fault = possible_faults(model.graph, move.fault, effort);
  model.safe.fault = possible_faults(model.graph, model.safe.fault, effort);
  if (model.goal) model.goal->fault = possible_faults(model.graph, model.goal->fault, effort);
}

}  // namespace

void analyse(Model& model) {
  drop_impossible_faults(model);

  const std::vector<Range> ranges = reachable_ranges(model);
  model.encoding = encode(ranges, std::vector<bool>(ranges.size()));
  model.invariants = {};
  model.find_symmetry = find_symmetry;

  Effort effort;
  const std::vector<Transition> transitions = transitions_of(model, effort);
  // Whatever uses an invariant splits the moves again, and must find the cases from which it was proved.
  if (effort.used_up()) return;
  model.invariants.arrangements = find_arrangements(model, transitions);
  encode_arrangements(model, ranges);
  find_checksums(model, transitions);
}

}  // namespace river
