#include "runtime/estimate/pattern_table.h"

#include <algorithm>

#include "runtime/search/explorer.h"

namespace river {
namespace {

// A table that is quicker than this to build is not worth a file.
constexpr double kSecondsWorthCaching = 0.001;

constexpr double kMostTriesForEachBranch = 64;
constexpr std::size_t kMostCachedEntries = 4 << 20;

// It changes whenever a table's entries would be laid out or computed in another way.
constexpr std::int64_t kTableVersion = 1;

// All that a table depends on. The start is not part of it, except through the ranges and invariants.
std::string key_of(const Model& abstract, const std::vector<State>& goals) {
  std::vector<std::int64_t> numbers{kTableVersion};
  const auto add_list = [&](const auto& list) {
    numbers.push_back(std::ssize(list));
    numbers.insert(numbers.end(), list.begin(), list.end());
  };
  std::vector<Node> roots{abstract.safe.holds};
  for (const Move& move : abstract.moves) {
    roots.insert(roots.end(), {move.guard, move.cost});
    numbers.push_back(std::ssize(move.writes));
    for (const Write& write : move.writes) {
      roots.push_back(write.value);
      numbers.push_back(write.field);
    }
  }
  const std::vector<Node> nodes = abstract.graph.cone(roots);
  const auto place = [&](Node node) { return std::ranges::lower_bound(nodes, node) - nodes.begin(); };
  numbers.insert(numbers.end(), {-1, std::ssize(nodes)});
  for (const Node root : roots) numbers.push_back(place(root));
  for (const Node node : nodes) {
    const Expression& expression = abstract.graph[node];
    numbers.insert(numbers.end(), {static_cast<std::int64_t>(expression.op),
                                   expression.op == Op::kTable ? 0 : expression.number});
    if (expression.op == Op::kTable) add_list(abstract.graph.values(expression));
    for (const Node input : expression.inputs()) numbers.push_back(place(input));
  }
  for (const Placement& field : abstract.encoding.fields) {
    numbers.insert(numbers.end(), {field.base, field.size});
    for (const Piece& piece : field.pieces)
      numbers.insert(numbers.end(), {piece.word, piece.shift, piece.bits});
  }
  for (const Arrangement& arrangement : abstract.invariants.arrangements) add_list(arrangement.fields);
  for (const Checksum& checksum : abstract.invariants.checksums)
    numbers.push_back(checksum.gives.value_or(0));
  for (const State& goal : goals) add_list(abstract.encoding.pack(goal));
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(std::int64_t)};
}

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
  const std::string key = cache != nullptr ? key_of(abstract, goals) : "";
  if (cache != nullptr && cache->load(key, table->entries_)) return table;
  std::ranges::fill(table->entries_, 0);

  const SearchOptions options = engine.options_for_helper();
  Engine helper(abstract, options);
  const Reversal* reversal = helper.reversal();
  if (reversal == nullptr ||
      reversal->tries > kMostTriesForEachBranch * static_cast<double>(helper.packed.branches() + 1))
    return nullptr;
  table->fill(helper, goals);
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
