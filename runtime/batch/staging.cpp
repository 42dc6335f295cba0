#include "runtime/batch/staging.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "runtime/model/rewrite.h"

namespace river {
namespace {

struct Bounds {
  Node low;
  Node high;
};

// Bounds on nodes while one field has a known value and all later fields are still unknown.
class PartialLoad {
 public:
  PartialLoad(Graph& graph, std::uint32_t field, Node value) : graph_(graph), field_(field), value_(value) {}

  // Whether the truths may all hold. Those that do not read this field were tested by an earlier stage.
  Node may_hold(const std::vector<Node>& truths, const std::vector<Node>& cone, bool first_stage) {
    for (const Node node : cone) {
      const Expression expression = graph_[node];
      bool reads = expression.op == Op::kField && expression.number == field_;
      for (const Node input : expression.inputs()) reads = reads || known_.at(input).reads_field;
      known_[node] = {bound(node, expression), reads};
    }
    Node possible = Node::kTrue;
    for (const Node truth : truths) {
      if (first_stage || known_.at(truth).reads_field)
        possible = graph_.both(possible, known_.at(truth).bounds.high);
    }
    return possible;
  }

 private:
  struct Known {
    Bounds bounds;
    bool reads_field;
  };

  Bounds bound(Node node, const Expression& expression) {
    if (expression.op == Op::kField && expression.number == field_) return {value_, value_};
    if (expression.op == Op::kField && expression.number > field_) return {Node::kFalse, Node::kTrue};
    if (expression.inputs().empty()) return {node, node};
    std::array<Bounds, 3> in{};
    std::ranges::transform(expression.inputs(), in.begin(),
                           [this](Node input) { return known_.at(input).bounds; });
    if (std::ranges::all_of(in, [](Bounds bounds) { return bounds.low == bounds.high; })) {
      const Node exact = graph_.rebuild(graph_, expression, {in[0].low, in[1].low, in[2].low});
      return {exact, exact};
    }
    if (const auto loose = bound_loosely(expression.op, in[0], in[1], in[2])) return *loose;
    return {graph_.constant(expression.range.low), graph_.constant(expression.range.high)};
  }

  Range hull(Bounds bounds) const { return {graph_.range(bounds.low).low, graph_.range(bounds.high).high}; }

  std::optional<Bounds> bound_loosely(Op op, Bounds a, Bounds b, Bounds c) {
    Graph& graph = graph_;
    if (may_overflow(op, hull(a), hull(b))) return std::nullopt;
    switch (op) {
      case Op::kNot: return Bounds{graph.negate(a.high), graph.negate(a.low)};
      case Op::kSub: return Bounds{graph.subtract(a.low, b.high), graph.subtract(a.high, b.low)};
      case Op::kLess: return Bounds{graph.less(a.high, b.low), graph.less(a.low, b.high)};
      case Op::kEqual:
        return Bounds{
            graph.both(graph.negate(graph.less(b.low, a.high)), graph.negate(graph.less(a.low, b.high))),
            graph.both(graph.negate(graph.less(b.high, a.low)), graph.negate(graph.less(a.high, b.low)))};
      case Op::kSelect: {
        const auto pick = [&](Op extreme, Node then, Node otherwise) {
          return graph.select(a.low, then,
                              graph.select(a.high, graph.apply(extreme, then, otherwise), otherwise));
        };
        return Bounds{pick(Op::kMin, b.low, c.low), pick(Op::kMax, b.high, c.high)};
      }
      case Op::kMul:
        if (hull(a).low < 0 || hull(b).low < 0) return std::nullopt;
        [[fallthrough]];
      case Op::kAdd:
      case Op::kMin:
      case Op::kMax:
      case Op::kAnd:
      case Op::kOr: return Bounds{graph.apply(op, a.low, b.low), graph.apply(op, a.high, b.high)};
      default: return std::nullopt;
    }
  }

  Graph& graph_;
  std::uint32_t field_;
  Node value_;
  std::unordered_map<Node, Known> known_;
};

// The truths that must all hold, with `not (a or b)` taken apart too.
std::vector<Node> requirements(Graph& graph, Node truth) {
  std::vector<Node> found;
  for (const Node term : graph.conjuncts(truth)) {
    const Node opposite = graph.negate(term);
    if (graph[opposite].op != Op::kOr) {
      found.push_back(term);
      continue;
    }
    for (const Node part : graph.disjuncts(opposite)) found.push_back(graph.negate(part));
  }
  return found;
}

}  // namespace

StagedMove stage_move(Graph& graph, const Encoding& encoding, const Move& move) {
  StagedMove staged{encoding};
  staged.encoding.begin_word(Columns{encoding.words}.load());
  std::vector<Node>& choices = staged.choices;
  Node in_range = Node::kTrue;
  for (const std::int64_t most : move.choices) {
    std::vector<std::uint32_t>& digits = staged.digits.emplace_back();
    Node choice = Node::kFalse;
    for (auto place = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(most))); place-- > 0;) {
      digits.push_back(static_cast<std::uint32_t>(staged.encoding.fields.size()));
      staged.encoding.append(0, 2);
      const Node worth = graph.constant(std::int64_t{1} << place);
      choice = graph.add(choice, graph.select(graph.field(digits.back(), 2), worth, Node::kFalse));
    }
    in_range = graph.both(in_range, graph.negate(graph.less(graph.constant(most), choice)));
    choices.push_back(choice);
  }
  Move whole = Rewriter(graph, graph, [&](const Expression& leaf) {
    return leaf.op == Op::kChoice ? std::optional(choices[leaf.number]) : std::nullopt;
  })(move);
  whole.guard = graph.both(whole.guard, in_range);
  whole.fault = graph.both(whole.fault, in_range);
  staged.whole = assuming_guard(graph, whole);
  return staged;
}

void plan_stages(PackedModel& model, StagedMove& staged) {
  Graph& graph = model.graph;
  const Move& whole = staged.whole;

  const Condition after = after_writes(graph, whole.writes)(model.safe);
  const Node worth_making =
      graph.either(graph.both(whole.guard, graph.either(after.holds, after.fault)), whole.fault);
  const std::vector<Node> truths = requirements(graph, worth_making);
  const std::vector<Node> cone = graph.cone(truths);
  std::vector<std::vector<Move>> stages;
  for (auto digit = static_cast<std::uint32_t>(model.encoding.fields.size());
       digit < staged.encoding.fields.size(); ++digit) {
    model.checkpoint();
    const auto possible = [&](Node value) {
      return PartialLoad(graph, digit, value).may_hold(truths, cone, stages.empty());
    };
    stages.push_back({Move{possible(Node::kFalse)}, Move{possible(Node::kTrue), {{digit, Node::kTrue}}}});
  }
  // Each part of the guard was tested exactly when the last digit that it reads was decided.
  const bool tested = !stages.empty() && whole.fault == Node::kFalse;
  stages.push_back({whole});
  if (tested) stages.back()[0].guard = Node::kTrue;
  staged.stages = std::move(stages);
}

}  // namespace river
