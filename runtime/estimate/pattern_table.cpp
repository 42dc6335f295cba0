#include "runtime/estimate/pattern_table.h"

#include <algorithm>

#include "runtime/estimate/table_key.h"
#include "runtime/search/explorer.h"

namespace river {
namespace {

// A table that is quicker than this to build is not worth a file.
constexpr double kSecondsWorthCaching = 0.001;

constexpr Word kSamples = 1024;
constexpr std::ptrdiff_t kSeldomOneIn = 8;

constexpr double kMostTriesForEachBranch = 64;
constexpr std::size_t kMostCachedEntries = 4 << 20;

}  // namespace

std::unique_ptr<PatternTable> PatternTable::build(Engine& engine, const Model& model, const Pattern& pattern,
                                                  const std::vector<State>& goals) {
  const double began = engine.budget.elapsed();
  const Model abstract = abstraction(model, pattern);
  const Numbering numbering = Numbering::of(abstract.encoding, abstract.invariants, false).value();
  auto table = std::make_unique<PatternTable>();
  table->numbers_ = numbering.compile();
  table->memory_ = Memory(engine.budget, numbering.size() / sizeof(Word) + 1, Memory::Fill::kZeros);
  table->entries_ = {reinterpret_cast<std::uint8_t*>(table->memory_.data()), numbering.size()};
  TableCache* cache = engine.options.cache;
  const std::string key = cache != nullptr ? table_key(abstract, goals) : "";
  if (cache != nullptr && cache->load(key, table->entries_)) {
    table->sample();
    return table;
  }
  std::ranges::fill(table->entries_, 0);

  const SearchOptions options = engine.options_for_helper();
  Engine helper(abstract, options);
  const Reversal* reversal = helper.reversal();
  if (reversal == nullptr ||
      reversal->tries > kMostTriesForEachBranch * static_cast<double>(helper.packed.branches() + 1))
    return nullptr;
  table->fill(helper, goals);
  table->sample();
  if (cache != nullptr && engine.budget.elapsed() - began > kSecondsWorthCaching)
    cache->store(key, table->entries_);
  return table;
}

void PatternTable::fill(Engine& abstract, const std::vector<State>& goals) {
  Explorer explorer(abstract, {.by_cost = true, .direction = Direction::kBackward}, goals);
  do {
    const Layer& layer = explorer.last();
    const auto entry = static_cast<std::uint8_t>(std::min<std::int64_t>(layer.depth.cost, 254) + 1);
    abstract.crew.run(abstract.worth_sharing(layer.states / 8), layer.chunks.size(), [&](unsigned member) {
      Machine machine(abstract.kernels);
      Rows rows(abstract.packed.columns.cost());
      while (const auto item = abstract.crew.next_item(member)) {
        rows.count = 0;
        rows.append(layer.chunks[*item], abstract.packed.columns.words);
        numbers_.run(machine, rows);
        const Word* keys = rows.column(numbers_.key_column);
        for (std::size_t row = 0; row < rows.count; ++row) __builtin_prefetch(&entries_[keys[row]], 1);
        for (std::size_t row = 0; row < rows.count; ++row) entries_[keys[row]] = entry;
      }
    });
  } while (explorer.advance());
}

void PatternTable::sample() {
  std::vector<std::uint8_t> live{1};
  for (Word sample = 0; sample < kSamples; ++sample) {
    const std::uint8_t entry = entries_[std::uint64_t{sample * kGoldenRatio} * entries_.size() >> 32];
    if (entry != 0) live.push_back(entry);
  }
  const auto usual = live.end() - 1 - std::ssize(live) / kSeldomOneIn;
  std::ranges::nth_element(live, usual);
  usual_most_ = *usual - 1;
}

void PatternTable::add_to(Machine& machine, const Batch& rows, Word* bounds) const {
  numbers_.run(machine, rows);
  const Word* keys = rows.column(numbers_.key_column);
  const std::uint8_t* entries = entries_.data();
  const std::size_t count = rows.count;
  if (entries_.size() > kMostCachedEntries) {
    for (std::size_t row = 0; row < count; ++row) __builtin_prefetch(entries + keys[row], 0, 2);
  }
  // For a dead state's 0 the subtraction wraps, and the mask leaves more than kDead.
  for (std::size_t row = 0; row < count; ++row)
    bounds[row] += (entries[keys[row]] - Word{1}) & (2 * kDead - 1);
}

}  // namespace river
