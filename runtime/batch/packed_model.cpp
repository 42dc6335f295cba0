#include "runtime/batch/packed_model.h"

#include <algorithm>
#include <utility>

#include "runtime/batch/staging.h"
#include "runtime/model/cases.h"
#include "runtime/model/rewrite.h"
#include "runtime/model/tape.h"

namespace river {
namespace {

// About a tenth of a second. A boat whose loads take longer to list is staged.
constexpr std::uint64_t kMostListingWork = 30'000'000;

constexpr std::size_t kMovesAtOnce = 64;

// Every load that some state might allow, unless there are too many.
std::optional<std::vector<Action>> list_loads(Graph& graph, const Move& move, std::uint32_t number,
                                              std::size_t most) {
  // Terms that read the state say little about a load before there is a state, and slow the listing.
  std::vector<bool> reads_state(graph.size());
  for (const Node node : graph.cone(std::array{move.guard})) {
    reads_state[id(node)] =
        graph[node].op == Op::kField ||
        std::ranges::any_of(graph[node].inputs(), [&](Node input) { return reads_state[id(input)]; });
  }
  Node fits = Node::kTrue;
  for (const Node term : graph.conjuncts(move.guard)) {
    if (!reads_state[id(term)]) fits = graph.both(fits, term);
  }
  Tape tape(graph, std::array{fits, move.fault});
  tape.bound(&Expression::range);
  std::vector<Action> loads;
  const auto add = [&](const std::vector<std::int64_t>& choices) {
    loads.push_back({number, choices});
    return loads.size() <= most;
  };
  if (!tape.for_each_assignment(move.choices, add, kMostListingWork)) return std::nullopt;
  return loads;
}

Move with_choices(Graph& graph, const Move& move, const std::vector<std::int64_t>& choices) {
  Move chosen = Rewriter(graph, graph, [&](const Expression& leaf) -> std::optional<Node> {
    if (leaf.op != Op::kChoice) return std::nullopt;
    return graph.constant(choices[leaf.number]);
  })(move);
  chosen.choices.clear();
  return chosen;
}

std::optional<std::int64_t> cost_of_all(const PackedModel& model) {
  std::optional<Node> cost;
  bool agree = true;
  const auto consider = [&](const Move& move) {
    if (move.guard == Node::kFalse) return;
    agree = agree && cost.value_or(move.cost) == move.cost;
    cost = move.cost;
  };
  std::ranges::for_each(model.moves, consider);
  for (const StagedMove& move : model.staged) consider(move.whole);
  return agree ? model.graph.constant_value(cost.value_or(Node::kTrue)) : std::nullopt;
}

}  // namespace

PackedModel::PackedModel(const Model& model, std::size_t most_unrolled_loads, std::function<void()> may_stop)
    : checkpoint(std::move(may_stop)),
      encoding(model.encoding),
      columns{encoding.words},
      row_width(columns.load()) {
  Rewriter rebase(model.graph, graph, [&](const Expression& leaf) -> std::optional<Node> {
    if (leaf.op != Op::kField) return std::nullopt;
    const Placement& field = encoding.fields[leaf.number];
    return graph.add(graph.field(static_cast<std::uint32_t>(leaf.number), field.size),
                     graph.constant(field.base));
  });
  safe = rebase(model.safe);
  if (model.goal) goal = rebase(*model.goal);
  if (model.estimate) estimate = rebase(*model.estimate);

  for (std::uint32_t number = 0; number < model.moves.size(); ++number) {
    const Move& original = model.moves[number];
    Move move{rebase(original.guard), {}, rebase(original.cost), rebase(original.fault), original.choices};
    for (const Write& write : original.writes) {
      const Placement& field = encoding.fields[write.field];
      if (field.size == 1) continue;
      move.writes.push_back({write.field, graph.subtract(rebase(write.value), graph.constant(field.base))});
    }
    add_move(move, {number}, most_unrolled_loads, true);
  }
  same_cost = cost_of_all(*this);
}

void PackedModel::add_move(const Move& move, const Action& action, std::size_t most_unrolled,
                           bool choices_are_loads) {
  const auto add = [&](const Move& chosen, const Action& stands_for) {
    // A small puzzle gets its start examined, however little time there is.
    if (moves.size() >= kMovesAtOnce) checkpoint();
    for (Move& part : cases_of(graph, chosen, splitting)) {
      if (part.writes.empty()) part.guard = Node::kFalse;
      if (part.guard == Node::kFalse && part.fault == Node::kFalse) continue;
      moves.push_back(std::move(part));
      actions.push_back(stands_for);
    }
  };
  if (move.choices.empty()) {
    add(move, action);
  } else if (const auto loads = list_loads(graph, move, action.move, most_unrolled)) {
    for (const Action& load : *loads)
      add(with_choices(graph, move, load.choices), choices_are_loads ? load : action);
  } else {
    staged.push_back(stage_move(graph, encoding, move));
    staged.back().action = action;
    if (!choices_are_loads) staged.back().digits.clear();
    row_width = std::max(row_width, staged.back().encoding.words);
  }
}

void PackedModel::order_loads() {
  for (StagedMove& move : staged) {
    for (const Interchangeable& set : canonical->symmetry.sets) {
      for (std::size_t i = 1; i < set.rows.size(); ++i) {
        const Interchangeable::Row& before = set.rows[i - 1];
        const Interchangeable::Row& row = set.rows[i];
        Node rises = Node::kFalse;
        for (std::size_t place = row.choices.size(); place-- > 0;) {
          const Node first = move.choices[before.choices[place]];
          const Node second = move.choices[row.choices[place]];
          rises = graph.either(graph.less(first, second),
                               graph.both(graph.negate(graph.less(second, first)), rises));
        }
        const Node alike = graph.equal(row_key(graph, encoding, before), row_key(graph, encoding, row));
        move.whole.guard = graph.both(move.whole.guard, graph.negate(graph.both(alike, rises)));
      }
      move.stages.clear();
      loads_ordered = true;
    }
  }
}

Action PackedModel::action(const Batch& rows, std::size_t row) const {
  const Word branch = rows.column(columns.branch())[row];
  if (branch < actions.size()) return actions[branch];
  const StagedMove& move = staged[branch - actions.size()];
  Action action = move.action;
  for (const std::vector<std::uint32_t>& digits : move.digits) {
    std::int64_t choice = 0;
    for (const std::uint32_t digit : digits) {
      const Piece& piece = move.encoding.fields[digit].pieces[0];
      choice = 2 * choice + (rows.column(piece.word)[row] >> piece.shift & 1);
    }
    action.choices.push_back(choice);
  }
  return action;
}

}  // namespace river
