#include "runtime/estimate/estimator.h"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/batch/lowering.h"
#include "runtime/search/goals.h"

namespace river {
namespace {

// The most entries in a table at each stage. Small tables that stay in cache are quick to build and to read.
constexpr std::array kTierEntries{0x1p16, 0x1p20, 0x1p24, 0x1p27};

// In tests, so that even a small puzzle has several tables.
constexpr double kEntriesAsIfLarge = 64;

// The share of the time of one state of the search that filling an entry takes, at each stage. Small tables
// are sparse; the largest are ranked, and so full.
constexpr std::array kEntryEffort{0.15, 0.15, 0.15, 0.7};

// The puzzle's estimate, which is taken as 0 in a goal so that a wrong one cannot hide it.
Program own_estimate(PackedModel& packed) {
  Graph& graph = packed.graph;
  const Node capped = graph.apply(Op::kMin, graph.apply(Op::kMax, packed.estimate, Node::kFalse),
                                  graph.constant(Estimator::kDead - 1));
  Assembler assembler;
  Lowering lowering(graph, packed.encoding, assembler);
  assembler.store(0, lowering.narrow(graph.select(packed.goal.holds, Node::kFalse, capped)));
  assembler.stop();
  return std::move(assembler).finish();
}

Model without_invariants(Model model) {
  model.invariants = {};
  return model;
}

}  // namespace

std::optional<Guidance> Guidance::of(const Model& model) {
  Guidance guidance{&model};
  if (model.estimate) return guidance;
  std::optional<std::vector<State>> goals = list_goals(model);
  if (!goals || goals->empty()) return std::nullopt;
  if (goals->size() == 1) guidance.tokens = as_tokens(model, goals->front());
  guidance.goals = guidance.tokens ? std::vector<State>{guidance.tokens->goal} : std::move(*goals);
  if (!guidance.tokens) guidance.loose = without_invariants(model);
  if (!guidance.tokens && field_patterns(guidance.loose, kTierEntries[0]).empty()) return std::nullopt;
  return guidance;
}

Guidance Guidance::guessed(const Model& model) {
  Guidance guidance{.original = &model, .is_guess = true, .loose = model};
  guidance.loose.estimate = shortfall(guidance.loose);
  return guidance;
}

bool Guidance::is_tree_like() const {
  // On a narrower board, pieces go round in short circles.
  constexpr double kFewestMovesFromEachPlace = 2.9;
  constexpr std::size_t kFewestMovesOfWideTree = 12;
  if (!tokens) return false;
  const std::size_t moves = tokens->moves.size();
  if (!is_strong()) return moves >= kFewestMovesOfWideTree;
  return tokens->slides &&
         static_cast<double>(moves) >= kFewestMovesFromEachPlace * static_cast<double>(tokens->goal.size());
}

std::string Guidance::description() const {
  if (goals.empty()) return "the puzzle's own estimate, which is trusted";
  if (!tokens) return "tables that each keep some of the fields";
  return is_strong() ? "tables that each follow a few pieces, added up"
                     : "tables that each follow a few pieces";
}

Estimator::Estimator(Engine& engine, const Guidance& guidance) : engine_(engine), guidance_(guidance) {
  for (unsigned member = 0; member < engine.crew.size(); ++member) members_.emplace_back(engine.kernels);
  if (guidance.goals.empty()) {
    own_ = own_estimate(engine.packed);
  } else {
    build(patterns(0));
  }
}

std::vector<PatternSum> Estimator::patterns(std::size_t tier) const {
  const double entries = tier == 0 && engine_.options.as_if_large ? kEntriesAsIfLarge : kTierEntries[tier];
  return guidance_.tokens ? token_patterns(*guidance_.tokens, entries)
                          : field_patterns(guidance_.loose, entries);
}

void Estimator::build(const std::vector<PatternSum>& sums) {
  sums_.clear();
  patterns_ = sums;
  for (const PatternSum& sum : sums) {
    auto& tables = sums_.emplace_back();
    for (const Pattern& pattern : sum) {
      if (auto table = PatternTable::build(engine_, guidance_.abstracted(), pattern, guidance_.goals))
        tables.push_back(std::move(table));
    }
  }
}

bool Estimator::grow_for(double states) {
  std::optional<std::vector<PatternSum>> best;
  for (std::size_t tier = tier_ + 1;
       !own_ && tier < kTierEntries.size() && kEntryEffort[tier] * kTierEntries[tier - 1] < states; ++tier) {
    std::vector<PatternSum> larger = patterns(tier);
    double entries = 0;
    for (const PatternSum& sum : larger) {
      for (const Pattern& pattern : sum) entries += table_size(guidance_.abstracted(), pattern.fields);
    }
    // Where tables are kept, a puzzle that is set again with another start gets them for nothing.
    const double effort =
        kEntryEffort[tier] * entries / (engine_.options.cache != nullptr && tier == 1 ? 16 : 1);
    if (effort > states || 4 * entries > static_cast<double>(engine_.budget.room())) break;
    tier_ = tier;
    if (larger != patterns_) best = std::move(larger);
  }
  if (best) build(*best);
  return best.has_value();
}

Word* Estimator::compute(Member& member, std::size_t sum, const Batch& rows) const {
  Word* bounds = member.numbers.column(0);
  if (own_) {
    member.machine.run(*own_, rows, member.numbers);
    return bounds;
  }
  engine_.kernels.edit(rows.count, nullptr, bounds, {0, 0, 0});
  for (const auto& table : sums_[sum]) table->add_to(member.machine, rows, bounds);
  return bounds;
}

const Word* Estimator::bounds(unsigned member, const Batch& rows) {
  Word* greatest = members_[member].numbers.column(1);
  std::fill_n(greatest, rows.count, 0);
  for (std::size_t sum = 0; sum < sum_count(); ++sum) {
    const Word* found = compute(members_[member], sum, rows);
    for (std::size_t row = 0; row < rows.count; ++row) greatest[row] = std::max(greatest[row], found[row]);
  }
  return greatest;
}

Word Estimator::bound_of(const State& state) {
  Rows rows(engine_.packed.columns.cost());
  rows.append(engine_.packed.encoding.pack(state));
  return *bounds(0, rows);
}

void Estimator::sift(unsigned member, Batch& rows, std::int64_t slack,
                     std::span<const std::uint32_t> columns) {
  Member& self = members_[member];
  if (slack < 0) {
    note_excess(member, -slack);
    rows.count = 0;
  }
  const auto most = static_cast<Word>(std::clamp<std::int64_t>(slack, 0, kDead - 1));
  for (std::size_t sum = 0; sum < sum_count() && rows.count > 0; ++sum) {
    const Word least_over =
        engine_.kernels.mark_at_most(compute(self, sum, rows), rows.count, most, self.mask);
    if (least_over < kDead) note_excess(member, least_over - slack);
    const Selection kept = engine_.kernels.select(self.mask, rows.count);
    for (const std::uint32_t column : columns)
      engine_.kernels.compress(kept, rows.column(column), rows.column(column), {});
    rows.count = kept.count;
  }
}

void Estimator::note_excess(unsigned member, std::int64_t excess) {
  std::optional<std::int64_t>& least = members_[member].least_excess;
  least = std::min(least.value_or(excess), excess);
}

std::optional<std::int64_t> Estimator::take_least_excess() {
  std::optional<std::int64_t> least;
  for (Member& member : members_) {
    if (const auto excess = std::exchange(member.least_excess, std::nullopt))
      least = std::min(least.value_or(*excess), *excess);
  }
  return least;
}

std::vector<std::optional<std::int64_t>> table_estimates(const Model& model, const std::vector<State>& states,
                                                         const SearchOptions& options) {
  std::vector<std::optional<std::int64_t>> found;
  const std::optional<Guidance> guidance = Guidance::of(model);
  if (!guidance || guidance->goals.empty()) return found;
  Engine engine(guidance->searched(), options);
  Estimator estimator(engine, *guidance);
  Model moved = model;
  const State goal = list_goals(model)->front();
  for (const State& state : states) {
    moved.start = state;
    const Word bound = estimator.bound_of(guidance->tokens ? as_tokens(moved, goal)->model.start : state);
    found.push_back(bound < Estimator::kDead ? std::optional<std::int64_t>(bound) : std::nullopt);
  }
  return found;
}

}  // namespace river
