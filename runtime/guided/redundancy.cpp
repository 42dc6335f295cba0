#include "runtime/guided/redundancy.h"

#include <algorithm>

#include "runtime/model/rewrite.h"
#include "runtime/model/tape.h"

namespace river {
namespace {

constexpr std::size_t kMostComparedMoves = 200;
constexpr double kMostTriedValues = 1024;

class Comparer {
 public:
  explicit Comparer(PackedModel& model) : model_(model), graph_(model.graph) {}

  bool is_redundant(const Move& first, const Move& second, bool out_of_order) {
    if (graph_.both(first.guard, after_writes(graph_, first.writes)(second.guard)) == Node::kFalse)
      return false;
    const Move both = assuming_guard(graph_, followed_by(first, second));
    if (both.guard == Node::kFalse) return false;
    if (same_effect(both, {})) return true;
    const auto cost = graph_.constant_value(both.cost);
    const auto does_as_well = [&](const Move& single) {
      return (single.guard == Node::kTrue || single.guard == first.guard) &&
             graph_.range(single.cost).high <= *cost && same_effect(both, single);
    };
    if (!cost) return false;
    if (std::ranges::any_of(model_.moves, does_as_well)) return true;
    if (!out_of_order || model_.safe.holds != Node::kTrue) return false;
    const Move swapped = followed_by(second, first);
    return swapped.cost == both.cost &&
           std::ranges::includes(graph_.conjuncts(both.guard), graph_.conjuncts(swapped.guard)) &&
           same_effect(both, swapped);
  }

 private:
  Move followed_by(const Move& first, const Move& second) {
    Rewriter later = after_writes(graph_, first.writes);
    Move both{graph_.both(first.guard, later(second.guard)), {}, graph_.add(first.cost, later(second.cost))};
    for (const Write& write : second.writes) both.writes.push_back({write.field, later(write.value)});
    for (const Write& write : first.writes) {
      if (std::ranges::count(second.writes, write.field, &Write::field) == 0) both.writes.push_back(write);
    }
    return both;
  }

  Node value_after(const Move& move, std::uint32_t field) {
    const auto write = std::ranges::find(move.writes, field, &Write::field);
    return write != move.writes.end() ? write->value
                                      : graph_.field(field, model_.encoding.fields[field].size);
  }

  bool same_effect(const Move& a, const Move& b) {
    for (std::uint32_t field = 0; field < model_.encoding.fields.size(); ++field) {
      if (!always_equal(value_after(a, field), value_after(b, field))) return false;
    }
    return true;
  }

  // By trying every value of the few fields that they read.
  bool always_equal(Node a, Node b) {
    if (a == b) return true;
    std::vector<std::uint32_t> fields;
    double values = 1;
    for (const Node node : graph_.cone(std::array{a, b})) {
      if (graph_[node].op != Op::kField) continue;
      fields.push_back(static_cast<std::uint32_t>(graph_[node].number));
      values *= static_cast<double>(graph_.range(node).high) + 1;
    }
    if (values > kMostTriedValues) return false;
    Tape tape(graph_, std::array{a, b});
    State state(model_.encoding.fields.size());
    for (int tried = 0; tried < values; ++tried) {
      std::int64_t rest = tried;
      for (const std::uint32_t field : fields) {
        state[field] = rest % model_.encoding.fields[field].size;
        rest /= model_.encoding.fields[field].size;
      }
      tape.run(state);
      if (tape.value(0) != tape.value(1)) return false;
    }
    return true;
  }

  PackedModel& model_;
  Graph& graph_;
};

}  // namespace

std::vector<std::uint8_t> redundant_pairs(PackedModel& model) {
  const std::size_t count = model.branches();
  const auto may_fault = [](const Move& move) { return move.fault != Node::kFalse; };
  if (count > kMostComparedMoves || !model.staged.empty() || std::ranges::any_of(model.moves, may_fault))
    return {};
  Comparer comparer(model);
  std::vector<std::uint8_t> redundant(count * count);
  for (std::size_t first = 0; first < count; ++first) {
    model.checkpoint();
    for (std::size_t second = 0; second < count; ++second) {
      redundant[first * count + second] =
          comparer.is_redundant(model.moves[first], model.moves[second], second < first) ? 1 : 0;
    }
  }
  return redundant;
}

}  // namespace river
