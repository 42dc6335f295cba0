#include "runtime/estimate/estimator.h"

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/batch/effect.h"
#include "runtime/search/both_ends.h"
#include "runtime/search/goals.h"

namespace river {
namespace {

// The most entries in a table at each stage. Small tables that stay in cache are quick to build and to read.
constexpr std::array kTierEntries{kFirstTableEntries, 0x1p20, 0x1p24, 0x1p27};

// In tests, so that even a small puzzle has several tables.
constexpr double kEntriesAsIfLarge = 64;

// The share of the time of one state of the search that filling an entry takes, at each stage. Small tables
// are sparse; the largest are ranked, and so full.
constexpr std::array kEntryEffort{0.15, 0.15, 0.15, 0.7};

// A perimeter this small costs nothing.
constexpr double kFreePerimeter = 2048;
constexpr std::size_t kMostFreeFilters = 16;

// Adding a state's successors to a filter takes about twice the time of looking them up.
constexpr double kPerimeterEffort = 2;

// Where a perimeter does most of the pruning, larger tables add little to it.
constexpr double kTableEffortBesidePerimeter = 16;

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

}  // namespace

Estimator::Estimator(Engine& engine, const Guidance& guidance) : engine_(engine), guidance_(guidance) {
  for (unsigned member = 0; member < engine.crew.size(); ++member) members_.emplace_back(engine);
  if (guidance.goals.empty()) {
    gauges_.push_back({{}, own_estimate(engine.packed)});
    return;
  }
  if (guidance.tokens && engine.options.symmetry) views_ = views_of(*guidance.tokens);
  build(patterns(0));
}

void Estimator::add_perimeter() {
  if (guidance_.is_strong() || engine_.packed.same_cost.value_or(0) == 0) return;
  auto goals = goals_to_search_from(engine_);
  if (auto* states = std::get_if<std::vector<State>>(&goals)) perimeter_.emplace(engine_, std::move(*states));
  const double free = engine_.options.as_if_large ? 2 : kFreePerimeter;
  while (perimeter_ && perimeter_->effort() < free && perimeter_->reach() < kMostFreeFilters)
    perimeter_->widen();
}

std::vector<PatternSum> Estimator::patterns(std::size_t tier) const {
  const double entries = tier == 0 && engine_.options.as_if_large ? kEntriesAsIfLarge : kTierEntries[tier];
  return guidance_.tokens ? token_patterns(*guidance_.tokens, entries)
                          : field_patterns(guidance_.loose, entries);
}

// The old tables stay until the new ones are whole, since those may not fit.
void Estimator::build(const std::vector<PatternSum>& patterns) {
  std::vector<PatternSum> sums = patterns;
  std::vector<std::unique_ptr<PatternTable>> tables;
  std::vector<Gauge> gauges;
  const std::vector<Look> looks = choose_looks(sums, views_);
  std::vector<std::vector<const PatternTable*>> built;
  for (const PatternSum& sum : sums) {
    built.emplace_back();
    for (const Pattern& pattern : sum) {
      engine_.budget.check();
      tables.push_back(PatternTable::build(engine_, guidance_.abstracted(), pattern, guidance_.goals));
      if (tables.back()) built.back().push_back(tables.back().get());
    }
  }
  for (const Look& look : looks) {
    if (built[look.sum].empty()) continue;
    gauges.push_back({built[look.sum]});
    if (look.view != nullptr) gauges.back().program = view_program(*look.view, sums[look.sum]);
  }
  patterns_ = patterns;
  tables_ = std::move(tables);
  gauges_ = std::move(gauges);
}

// Fields that no table of the sum reads are left 0.
Program Estimator::view_program(const View& view, const PatternSum& sum) const {
  Fields fields;
  for (const Pattern& pattern : sum)
    fields.insert(fields.end(), pattern.fields.begin(), pattern.fields.end());
  std::ranges::sort(fields);
  Graph graph;
  const Encoding& encoding = engine_.packed.encoding;
  std::vector<Write> writes = seen_through(view, fields, *guidance_.tokens, graph);
  for (std::uint32_t field = 0; field < encoding.fields.size(); ++field) {
    if (!std::ranges::binary_search(fields, field)) writes.push_back({field, Node::kFalse});
  }
  Assembler assembler;
  Lowering lowering(graph, encoding, assembler);
  const std::vector<Value> words = lower_state(graph, encoding, writes, assembler, lowering);
  for (std::uint32_t word = 0; word < words.size(); ++word) assembler.store(word, words[word]);
  assembler.stop();
  return std::move(assembler).finish();
}

bool Estimator::grow_for(double states, double growth) {
  if (!perimeter_) return grow_tables(states * growth);
  // Each widening shrinks the next pass, which hides how fast the passes grow.
  growth = std::max(growth, perimeter_->growth());
  double on_rim = 0;
  for (Member& member : members_)
    on_rim += static_cast<double>(std::exchange(member.rim_work, 0)) /
              static_cast<double>(engine_.packed.branches());
  if (kPerimeterEffort * perimeter_->effort() < on_rim * growth) {
    perimeter_->widen();
    states /= std::min(growth, 1 + on_rim * growth / std::max(states, 1.0));
  }
  return grow_tables(states * growth / kTableEffortBesidePerimeter);
}

bool Estimator::grow_tables(double states) {
  std::optional<std::vector<PatternSum>> best;
  for (std::size_t tier = tier_ + 1; !patterns_.empty() && tier < kTierEntries.size() &&
                                     kEntryEffort[tier] * kTierEntries[tier - 1] < states;
       ++tier) {
    std::vector<PatternSum> larger = patterns(tier);
    std::vector<PatternSum> distinct = larger;
    choose_looks(distinct, views_);
    double entries = 0;
    for (const PatternSum& sum : distinct) {
      for (const Pattern& pattern : sum) entries += table_size(guidance_.abstracted(), pattern.fields);
    }
    // Where tables are kept, a puzzle that is set again with another start gets them for nothing.
    const double effort =
        kEntryEffort[tier] * entries / (engine_.options.cache != nullptr && tier == 1 ? 16 : 1);
    if (effort > states || 4 * entries > static_cast<double>(engine_.budget.room())) break;
    tier_ = tier;
    if (larger != patterns_) best = std::move(larger);
  }
  if (!best) return false;
  const std::optional<Limit> limit = within_budget([&] { build(*best); });
  if (limit == Limit::kMemory) tier_ = kTierEntries.size();
  if (limit && limit != Limit::kMemory) throw OutOfBudget{*limit};
  return !limit;
}

Word* Estimator::measure(Member& member, const Gauge& gauge, const Batch& rows) const {
  Word* bounds = member.numbers.column(0);
  if (gauge.program)
    member.machine.run(*gauge.program, rows, gauge.tables.empty() ? member.numbers : member.seen);
  if (gauge.tables.empty()) return bounds;
  engine_.kernels.edit(rows.count, nullptr, bounds, {0, 0, 0});
  for (const PatternTable* table : gauge.tables)
    table->add_to(member.machine, gauge.program ? member.seen.slice(0, rows.count) : rows, bounds);
  return bounds;
}

const Word* Estimator::bounds(unsigned member, const Batch& rows) {
  Word* greatest = members_[member].numbers.column(1);
  std::fill_n(greatest, rows.count, 0);
  for (const Gauge& gauge : gauges_) {
    const Word* found = measure(members_[member], gauge, rows);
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
  const auto keep_marked = [&] {
    const Selection kept = engine_.kernels.select(self.mask, rows.count);
    if (kept.count == rows.count) return;
    for (const std::uint32_t column : columns)
      engine_.kernels.compress(kept, rows.column(column), rows.column(column), {});
    rows.count = kept.count;
  };
  if (slack < 0) {
    note_excess(member, -slack);
    rows.count = 0;
    return;
  }
  const std::int64_t step = perimeter_ ? *engine_.packed.same_cost : 1;
  const auto moves_left = static_cast<std::size_t>(slack / step);
  if (perimeter_ && moves_left < perimeter_->reach()) {
    const std::size_t before = rows.count;
    perimeter_->mark_within(moves_left, self.machine, rows, self.mask);
    keep_marked();
    if (rows.count < before) note_excess(member, step - slack % step);
    return;
  }
  const bool on_rim = perimeter_ && moves_left == perimeter_->reach();
  const auto most = static_cast<Word>(std::min<std::int64_t>(slack, kDead - 1));
  for (const Gauge& gauge : gauges_) {
    if (rows.count == 0) break;
    if (perimeter_ && follows_tokens() && gauge.tables[0]->seldom_passes(most)) continue;
    if (on_rim) self.rim_work += rows.count;
    const Word least_over =
        engine_.kernels.mark_at_most(measure(self, gauge, rows), rows.count, most, self.mask);
    if (least_over < kDead) note_excess(member, least_over - slack);
    keep_marked();
  }
  if (on_rim) self.rim_work += rows.count * engine_.packed.branches();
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
