#include "runtime/search/goals.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/model/describer.h"
#include "runtime/model/proofs.h"
#include "runtime/model/rewrite.h"
#include "runtime/model/tape.h"

namespace river {
namespace {

// About 20 ms, after which a search from the start alone is the better use of time.
constexpr std::uint64_t kMostListingGoalsWork = 10'000'000;
constexpr std::size_t kMostGoals = 20'000;

bool is_odd(const Arrangement& arrangement, const State& state) {
  bool odd = false;
  for (std::size_t i = 0; i < arrangement.fields.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      odd = odd != (state[arrangement.fields[j]] > state[arrangement.fields[i]]);
  }
  return odd;
}

std::int64_t value_of(const Invariants& invariants, const Checksum& checksum, const State& state) {
  std::int64_t sum = 0;
  for (const Checksum::Term& term : checksum.terms) {
    std::int64_t feature = state[term.field];
    if (term.kind == Checksum::Term::Kind::kGap)
      feature = feature == invariants.arrangements[term.arrangement].gap ? 1 : 0;
    if (term.kind == Checksum::Term::Kind::kParity)
      feature = is_odd(invariants.arrangements[term.arrangement], state) ? 1 : 0;
    sum = (sum + feature % checksum.modulus * term.weight) % checksum.modulus;
  }
  return sum;
}

bool differs(const Model& model, const Checksum& checksum, const State& state) {
  return value_of(model.invariants, checksum, state) != value_of(model.invariants, checksum, model.start);
}

}  // namespace

std::optional<std::string> separating_invariant(const Model& model) {
  State goal = model.start;
  std::vector<bool> fixed;
  for (const Placement& field : model.encoding.fields) fixed.push_back(field.size == 1);
  for (const auto& [field, range] : implied_ranges(model.graph, model.goal->holds)) {
    const Placement& placement = model.encoding.fields[field];
    if (range.low > range.high) return std::nullopt;
    if (range.high < placement.base || range.low - placement.base >= placement.size) {
      const std::string& name = model.fields[field].name;
      const bool is_entity = model.describer && std::ranges::count(model.describer->scene().entities, name,
                                                                   &Scene::Entity::name) > 0;
      return is_entity ? fmt::format("Nothing can take {} to the bank that the goal needs.", name)
                       : fmt::format("The goal needs a value of {} that no move can give it.", name);
    }
    if (range.single()) goal[field] = range.low;
    if (range.single()) fixed[field] = true;
  }
  const auto all_fixed = [&](const Arrangement& arrangement) {
    return std::ranges::all_of(arrangement.fields, [&](std::uint32_t field) { return fixed[field]; });
  };
  for (const Arrangement& arrangement : model.invariants.arrangements) {
    std::vector<std::int64_t> wanted;
    for (const std::uint32_t field : arrangement.fields) {
      if (fixed[field]) wanted.push_back(goal[field]);
    }
    std::ranges::sort(wanted);
    if (std::ranges::includes(arrangement.values, wanted)) continue;
    return fmt::format("Moves only rearrange {}, and the goal needs other values there than the start has.",
                       field_list(model, arrangement.fields));
  }
  for (const Checksum& checksum : model.invariants.checksums) {
    const bool known = std::ranges::all_of(checksum.terms, [&](const Checksum::Term& term) -> bool {
      return term.kind == Checksum::Term::Kind::kValue
                 ? fixed[term.field]
                 : all_fixed(model.invariants.arrangements[term.arrangement]);
    });
    if (known && differs(model, checksum, goal)) {
      const std::string phrase = checksum_phrase(model, checksum);
      return fmt::format("No move changes {}{} and it differs between the start and the goal.", phrase,
                         phrase.ends_with(',') ? "" : ",");
    }
  }
  return std::nullopt;
}

Node shortfall(Model& model) {
  Graph& graph = model.graph;
  constexpr Range kCounts{0, 1'000'000'000};
  const bool counts_heads = model.describer && !model.describer->scene().entities.empty();
  Node total = Node::kFalse;
  for (const Node part : graph.conjuncts(model.goal->holds)) {
    const Expression test = graph[part];
    const auto [a, b, unused] = test.operands;
    const bool by_heads = counts_heads && test.op == Op::kEqual && graph.range(a).within(kCounts) &&
                          graph.range(b).within(kCounts);
    total = graph.add(total, by_heads ? graph.apply(Op::kMax, graph.subtract(a, b), graph.subtract(b, a))
                                      : graph.negate(part));
  }
  return total;
}

std::optional<std::vector<State>> list_goals(const Model& model) {
  // Each field becomes a choice, so that listing the goals is like listing a boat's loads.
  Graph graph;
  std::vector<Node> fields;
  std::vector<std::int64_t> most;
  std::vector<Range> ranges;
  for (const Placement& field : model.encoding.fields)
    ranges.push_back({field.base, field.base + field.size - 1});
  for (const auto& [field, range] : implied_ranges(model.graph, model.goal->holds)) {
    ranges[field] = {std::max(ranges[field].low, range.low), std::min(ranges[field].high, range.high)};
    if (ranges[field].low > ranges[field].high) return std::vector<State>{};
  }
  for (const Range range : ranges) {
    most.push_back(range.high - range.low);
    fields.push_back(graph.add(graph.choice(static_cast<std::uint32_t>(fields.size()), most.back()),
                               graph.constant(range.low)));
  }
  Rewriter as_choices(model.graph, graph, [&](const Expression& leaf) { return fields[leaf.number]; });
  Node wanted = graph.both(as_choices(model.goal->holds), as_choices(model.safe.holds));
  for (const Arrangement& arrangement : model.invariants.arrangements) {
    for (auto value = arrangement.values.begin(); value != arrangement.values.end();) {
      const auto next = std::upper_bound(value, arrangement.values.end(), *value);
      Node count = Node::kFalse;
      for (const std::uint32_t field : arrangement.fields)
        count = graph.add(count, graph.equal(fields[field], graph.constant(*value)));
      wanted = graph.both(wanted, graph.equal(count, graph.constant(next - value)));
      value = next;
    }
  }
  std::vector<State> goals;
  const auto add = [&](State state) {
    for (std::size_t field = 0; field < state.size(); ++field) state[field] += ranges[field].low;
    const auto separates = [&](const Checksum& checksum) { return differs(model, checksum, state); };
    if (std::ranges::none_of(model.invariants.checksums, separates)) goals.push_back(std::move(state));
    return goals.size() <= kMostGoals;
  };
  Tape tape(graph, std::array{wanted});
  tape.bound(&Expression::range);
  if (!tape.for_each_assignment(most, add, kMostListingGoalsWork)) return std::nullopt;
  return goals;
}

}  // namespace river
