#include "runtime/batch/reversal.h"

#include <algorithm>
#include <map>

#include "runtime/model/rewrite.h"
#include "runtime/model/tape.h"

namespace river {
namespace {

// A function of one field is undone by a table up to this size, and this many earlier values are unrolled.
constexpr std::int64_t kMostTabulated = 1024;
constexpr double kMostUnrolledGuesses = 16;

class MoveReverser {
 public:
  MoveReverser(Graph& graph, const Encoding& encoding, const Move& move)
      : graph_(graph), encoding_(encoding), move_(move) {
    const std::map<std::uint32_t, Range> guarded = implied_ranges(graph, move.guard);
    for (const Write& write : move.writes) {
      const auto known = guarded.find(write.field);
      const bool fixed = known != guarded.end() && known->second.single();
      before_[write.field] = fixed ? std::optional(graph.constant(known->second.low)) : std::nullopt;
    }
  }

  Move reversed() {
    Move back{.guard = Node::kTrue};
    std::vector<Write> unused = move_.writes;
    for (auto open = before_.begin(); open != before_.end(); open = std::ranges::find_if(before_, is_open)) {
      if (std::erase_if(unused, [this](const Write& write) { return undo(write); }) > 0 || !is_open(*open))
        continue;
      if (undo_by_cases(open->first)) continue;
      back.choices.push_back(size(open->first) - 1);
      open->second = graph_.choice(static_cast<std::uint32_t>(back.choices.size() - 1), back.choices.back());
    }
    for (const auto& [field, value] : before_) back.writes.push_back({field, *value});
    Rewriter earlier = after_writes(graph_, back.writes);
    back.cost = earlier(move_.cost);
    back.guard = graph_.both(possible_, earlier(graph_.both(move_.guard, graph_.negate(move_.fault))));
    for (const Write& write : unused)
      back.guard = graph_.both(back.guard, graph_.equal(now(write.field), earlier(write.value)));
    return back;
  }

 private:
  static bool is_open(const std::pair<const std::uint32_t, std::optional<Node>>& entry) {
    return !entry.second;
  }
  std::int64_t size(std::uint32_t field) const { return encoding_.fields[field].size; }
  Node now(std::uint32_t field) { return graph_.field(field, size(field)); }

  // Learns an earlier value from a write that reads exactly one that is still open.
  bool undo(const Write& write) {
    std::vector<std::uint32_t> open;
    std::size_t fields = 0;
    for (const Node node : graph_.cone(std::array{write.value})) {
      if (graph_[node].op != Op::kField) continue;
      ++fields;
      const auto found = before_.find(static_cast<std::uint32_t>(graph_[node].number));
      if (found != before_.end() && is_open(*found)) open.push_back(found->first);
    }
    if (open.size() != 1) return false;
    return undo_sum(write, open[0]) || (fields == 1 && undo_by_table(write, open[0]));
  }

  // The write is the field, plus or less things that are known.
  bool undo_sum(const Write& write, std::uint32_t field) {
    std::vector<Write> known;
    for (const auto& [other, value] : before_) {
      if (value) known.push_back({other, *value});
    }
    Rewriter earlier = after_writes(graph_, known);
    const auto reads_field = [&](Node node) {
      return std::ranges::binary_search(graph_.cone(std::array{node}), now(field));
    };
    Node value = now(write.field);
    const Expression whole = graph_[write.value];
    const bool wraps = whole.op == Op::kMod && size(field) == size(write.field) &&
                       graph_.constant_value(whole.operands[1]) == size(field);
    for (Node rest = wraps ? whole.operands[0] : write.value; rest != now(field);) {
      const Expression step = graph_[rest];
      const auto [a, b, unused] = step.operands;
      if (step.op == Op::kNot && !wraps && size(write.field) == 2 && value == now(write.field)) {
        value = graph_.negate(value);
        rest = a;
        continue;
      }
      if ((step.op != Op::kAdd && step.op != Op::kSub) || reads_field(a) == reads_field(b)) return false;
      rest = reads_field(a) ? a : b;
      const Node other = earlier(rest == a ? b : a);
      if (step.op == Op::kAdd) value = graph_.subtract(value, other);
      if (step.op == Op::kSub) value = rest == a ? graph_.add(value, other) : graph_.subtract(other, value);
    }
    if (wraps) value = graph_.apply(Op::kMod, value, whole.operands[1]);
    const Node fits = graph_.both(graph_.negate(graph_.less(value, Node::kFalse)),
                                  graph_.less(value, graph_.constant(size(field))));
    possible_ = graph_.both(possible_, fits);
    before_[field] = size(field) == 2 ? graph_.equal(value, Node::kTrue) : value;
    return true;
  }

  // The field either keeps its value or has one that the guard fixes, as a truth that is not written decides:
  // an entity stays, or was on the bank that the boat left.
  bool undo_by_cases(std::uint32_t field) {
    const Node value = std::ranges::find(move_.writes, field, &Write::field)->value;
    for (const Node decider : graph_.cone(std::array{value})) {
      const Expression expression = graph_[decider];
      if (expression.op != Op::kField || expression.range != kTruth || before_.contains(expression.number))
        continue;
      const auto given = [&](Node truth) {
        return after_writes(graph_, {{static_cast<std::uint32_t>(expression.number), truth}});
      };
      if (given(Node::kFalse)(value) != now(field)) continue;
      const auto ranges = implied_ranges(graph_, given(Node::kTrue)(move_.guard));
      const auto known = ranges.find(field);
      if (known == ranges.end() || !known->second.single()) continue;
      before_[field] = graph_.select(decider, graph_.constant(known->second.low), now(field));
      return true;
    }
    return false;
  }

  // The write is a function of the field alone, and never gives two values the same result.
  bool undo_by_table(const Write& write, std::uint32_t field) {
    if (std::max(size(field), size(write.field)) > kMostTabulated) return false;
    std::vector<std::int64_t> earlier(size(write.field));
    std::vector<std::int64_t> reached(earlier.size());
    Tape tape(graph_, std::array{write.value});
    State state(field + 1);
    for (; state[field] < size(field); ++state[field]) {
      tape.run(state);
      if (!Range{0, size(write.field) - 1}.contains(tape.value(0))) continue;
      if (reached[tape.value(0)]++ != 0) return false;
      earlier[tape.value(0)] = state[field];
    }
    possible_ = graph_.both(possible_, graph_.table(now(write.field), std::move(reached)));
    before_[field] = graph_.table(now(write.field), std::move(earlier));
    return true;
  }

  Graph& graph_;
  const Encoding& encoding_;
  const Move& move_;
  std::map<std::uint32_t, std::optional<Node>> before_;  // for each written field
  Node possible_ = Node::kTrue;
};

}  // namespace

std::optional<Reversal> reverse_moves(const PackedModel& forward) {
  if (forward.loads_ordered) return std::nullopt;
  Reversal reversal{forward};
  PackedModel& model = reversal.model;
  Graph& graph = model.graph;
  model.moves.clear();
  model.actions.clear();
  model.safe = {graph.both(forward.safe.holds, graph.negate(forward.safe.fault))};
  for (StagedMove& move : model.staged) {
    move.whole = MoveReverser(graph, move.encoding, move.whole).reversed();
    if (!move.whole.choices.empty()) return std::nullopt;
    move.stages.clear();
    ++reversal.tries;
  }
  for (std::size_t branch = 0; branch < forward.moves.size(); ++branch) {
    if (forward.moves[branch].guard == Node::kFalse) continue;
    const Move back = MoveReverser(graph, model.encoding, forward.moves[branch]).reversed();
    double guesses = 1;
    for (const std::int64_t most : back.choices) guesses *= static_cast<double>(most) + 1;
    reversal.tries += guesses;
    model.add_move(back, forward.actions[branch], guesses <= kMostUnrolledGuesses ? kMostUnrolledLoads : 0,
                   false);
  }
  return reversal;
}

}  // namespace river
