#include "compiler/analysis/ranges.h"

#include <algorithm>
#include <map>

#include "runtime/model/rewrite.h"
#include "runtime/model/tape.h"

namespace river {
namespace {

// A field that still grows after this many rounds is given its whole domain in that direction.
constexpr int kPatientRounds = 8;

// A Model whose ranges still grow after this many rounds keeps the whole domain of every written field.
constexpr int kMostRounds = 64;

Range meet(Range a, Range b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }

struct BoundedMove {
  std::map<std::uint32_t, Range> guarded;
  Tape tape;  // the writes, then the guard
};

// Bounds the tape over the states in `ranges` that `guarded` allows; false if there are none.
bool bound_within(Tape& tape, const std::map<std::uint32_t, Range>& guarded,
                  const std::function<Range(const Expression&)>& ranges) {
  bool possible = true;
  tape.bound([&](const Expression& leaf) {
    const auto found =
        leaf.op == Op::kField ? guarded.find(static_cast<std::uint32_t>(leaf.number)) : guarded.end();
    const Range range = found == guarded.end() ? ranges(leaf) : meet(ranges(leaf), found->second);
    if (range.low > range.high) possible = false;
    return range.low > range.high ? leaf.range : range;
  });
  return possible;
}

std::vector<Range> with_written_fields_whole(const Model& model, std::vector<Range> ranges) {
  for (const Move& move : model.moves) {
    for (const Write& write : move.writes) ranges[write.field] = {0, model.fields[write.field].size - 1};
  }
  return ranges;
}

bool may_hold(const Graph& graph, Node truth, Effort& effort) {
  Tape tape(graph, std::array{truth});
  effort.spend(3 * Effort::kStepsPerNode * tape.weight());
  return bound_within(tape, implied_ranges(graph, truth), &Expression::range) && tape.range(0).high != 0;
}

}  // namespace

std::vector<Range> reachable_ranges(const Model& model) {
  std::vector<Range> ranges;
  for (const std::int64_t value : model.start) ranges.push_back({value, value});
  const auto domain = [&](std::uint32_t field) { return Range{0, model.fields[field].size - 1}; };
  const auto settled = [&](const Move& move) {
    return std::ranges::all_of(move.writes,
                               [&](const Write& w) { return ranges[w.field] == domain(w.field); });
  };
  const auto current = [&](const Expression& leaf) {
    return leaf.op == Op::kField ? ranges[leaf.number] : leaf.range;
  };

  std::vector<std::optional<BoundedMove>> bounded(model.moves.size());
  Effort effort;
  bool grew = true;
  for (int round = 0; grew; ++round) {
    grew = false;
    for (std::size_t m = 0; m < model.moves.size(); ++m) {
      const Move& move = model.moves[m];
      if (settled(move)) continue;
      if (round >= kMostRounds || effort.used_up())
        return with_written_fields_whole(model, std::move(ranges));
      auto& entry = bounded[m];
      if (!entry) {
        std::vector<Node> roots;
        for (const Write& write : move.writes) roots.push_back(write.value);
        roots.push_back(move.guard);
        entry = {implied_ranges(model.graph, move.guard), Tape(model.graph, roots)};
        effort.spend(Effort::kStepsPerNode * entry->tape.weight());
      }
      effort.spend(entry->tape.weight() + move.writes.size());
      if (!bound_within(entry->tape, entry->guarded, current) ||
          entry->tape.range(move.writes.size()).high == 0)
        continue;
      for (std::size_t w = 0; w < move.writes.size(); ++w) {
        const Range whole = domain(move.writes[w].field);
        const Range stored = meet(entry->tape.range(w), whole);
        Range& range = ranges[move.writes[w].field];
        if (stored.low > stored.high || stored.within(range)) continue;
        grew = true;
        if (stored.low < range.low) range.low = round < kPatientRounds ? stored.low : whole.low;
        if (stored.high > range.high) range.high = round < kPatientRounds ? stored.high : whole.high;
      }
    }
  }
  return ranges;
}

Node possible_faults(Graph& graph, Node fault, Effort& effort) {
  Node remaining = Node::kFalse;
  for (const Node reason : graph.disjuncts(fault)) {
    if (effort.used_up() || may_hold(graph, reason, effort)) remaining = graph.either(remaining, reason);
  }
  return remaining;
}

}  // namespace river
