#include "runtime/estimate/perimeter.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "runtime/estimate/table_key.h"
#include "runtime/store/hashing.h"

namespace river {
namespace {

// With four bits set for each, about one state in a hundred is let through by mistake.
constexpr double kStatesInWord = 2;
constexpr double kFewestWords = 4096;
constexpr double kMostWords = 0x1p31;

// The exact rings take a list and a hash set, which is up to four times their size while it grows.
constexpr double kBytesForEachExactWord = 20;

constexpr double kWordsWorthCaching = 1 << 20;
constexpr std::size_t kRowsAhead = 32;

constexpr int kMarkBits = 11;
constexpr auto kMarks = [] {
  std::array<Word, 1 << kMarkBits> marks{};
  Word random = 1;
  for (Word& mark : marks) {
    while (std::popcount(mark) < 4) mark |= Word{1} << ((random = random * 1664525 + 1013904223) >> 27);
  }
  return marks;
}();

// A filter's size is guessed from two rings further in, so that a cached one spares the costly rings.
std::size_t rings_for(std::size_t moves) { return std::max<std::size_t>(moves, 2) - 2; }

}  // namespace

Perimeter::Perimeter(Engine& engine, std::vector<State> goals)
    : engine_(engine),
      goals_(std::move(goals)),
      hashes_(double_hash_program(engine.packed.columns.words, engine.packed.columns.key())) {
  inner_.emplace(engine, Explorer::Way{.keep_layers = true, .direction = Direction::kBackward}, goals_);
}

// Rings past the `known` one are taken to grow as it did.
double Perimeter::ring_size(std::size_t moves, std::size_t known) const {
  const std::deque<Layer>& rings = inner_->layers();
  known = std::min(moves, known);
  const auto size = static_cast<double>(rings[known].states);
  const double growth = known == 0 ? static_cast<double>(engine_.packed.branches())
                                   : size / static_cast<double>(rings[known - 1].states);
  return size * std::pow(growth, moves - known);
}

double Perimeter::effort() const {
  if (!inner_) return HUGE_VAL;
  return filters_.empty() ? 0 : ring_size(reach() - 1, rings_for(reach() - 1));
}

bool Perimeter::explore_to(std::size_t moves) {
  while (inner_->layers().size() <= moves) {
    if (inner_->advance()) continue;
    Rows start(engine_.packed.columns.cost());
    start.append(engine_.packed.encoding.pack(engine_.model.start));
    rules_out_start_ = engine_.kernels.select(inner_->visited().mark_known(0, start), 1).count == 0;
    return false;
  }
  return true;
}

void Perimeter::widen() {
  const std::size_t moves = reach();
  bool widened = false;
  const std::optional<Limit> limit = within_budget([&] {
    if (!explore_to(rings_for(moves))) return;
    double states = 0;
    for (std::size_t ring = 0; ring <= moves; ++ring) states += ring_size(ring, rings_for(moves));
    growth_ = ring_size(moves + 1, rings_for(moves)) / ring_size(moves, rings_for(moves));
    const double words = std::clamp(states / kStatesInWord, kFewestWords, kMostWords);
    const double exact = effort() * engine_.packed.columns.words * kBytesForEachExactWord;
    if (words * sizeof(Word) + exact > static_cast<double>(engine_.budget.room())) return;
    const auto size = static_cast<std::uint64_t>(words);
    TableCache* cache = words >= kWordsWorthCaching ? engine_.options.cache : nullptr;
    const std::string key =
        cache != nullptr ? table_key(engine_.model, goals_) + "within " + std::to_string(moves) : "";
    std::optional<Filter> filter(std::in_place, engine_.budget, size);
    if (cache == nullptr || !cache->load(key, filter->bytes())) {
      filter.emplace(engine_.budget, size);
      if (!explore_to(std::max<std::size_t>(moves, 1) - 1)) return;
      fill(*filter);
      if (cache != nullptr) cache->store(key, filter->bytes());
    }
    filters_.push_back(std::move(*filter));
    widened = true;
  });
  if (!widened) inner_.reset();
  if (limit && limit != Limit::kMemory) throw OutOfBudget{*limit};
}

void Perimeter::fill(const Filter& filter) {
  std::deque<Machine> machines;
  for (unsigned member = 0; member < engine_.crew.size(); ++member) machines.emplace_back(engine_.kernels);
  for (const Layer& ring : inner_->layers()) {
    engine_.crew.run(engine_.worth_sharing(ring.states), ring.chunks.size(), [&](unsigned member) {
      Rows rows(engine_.packed.columns.cost());
      while (const auto item = engine_.crew.next_item(member)) {
        engine_.budget.check();
        rows.count = 0;
        rows.append(ring.chunks[*item], engine_.packed.columns.words);
        add(filter, machines[member], rows);
      }
    });
  }
  if (filters_.empty()) return;
  // The outermost ring goes into the filter instead of being stored.
  inner_->sift_with([&](unsigned member, Batch& rows, std::int64_t /*cost*/) {
    add(filter, machines[member], rows);
    rows.count = 0;
  });
  inner_->advance();
  inner_->sift_with(nullptr);
}

// Leaves each row's word in the first key column, and its marks in the second.
void Perimeter::locate(const Filter& filter, Machine& machine, const Batch& rows) const {
  machine.run(hashes_, rows, rows);
  Word* places = rows.column(engine_.packed.columns.key());
  Word* marks = rows.column(engine_.packed.columns.key() + 1);
  const std::size_t count = rows.count;
  const std::uint64_t words = filter.words;
  for (std::size_t row = 0; row < count; ++row) {
    places[row] = static_cast<Word>(places[row] * words >> 32);
    marks[row] = kMarks[marks[row] >> (32 - kMarkBits)];
  }
  std::fill_n(places + count, kRowsAhead, 0);
}

void Perimeter::add(const Filter& filter, Machine& machine, const Batch& rows) const {
  locate(filter, machine, rows);
  const Word* places = rows.column(engine_.packed.columns.key());
  const Word* marks = rows.column(engine_.packed.columns.key() + 1);
  Word* words = filter.memory.data();
  for (std::size_t row = 0, count = rows.count; row < count; ++row) {
    __builtin_prefetch(words + places[row + kRowsAhead], 1);
    std::atomic_ref(words[places[row]]).fetch_or(marks[row], std::memory_order_relaxed);
  }
}

void Perimeter::mark_within(std::size_t moves, Machine& machine, const Batch& rows, Mask& mask) const {
  locate(filters_[moves], machine, rows);
  const Word* places = rows.column(engine_.packed.columns.key());
  const Word* marks = rows.column(engine_.packed.columns.key() + 1);
  const Word* words = filters_[moves].memory.data();
  for (std::size_t first = 0; first < rows.count; first += 64) {
    std::uint64_t found = 0;
    for (std::size_t row = first, end = std::min(first + 64, rows.count); row < end; ++row) {
      __builtin_prefetch(words + places[row + kRowsAhead]);
      found |= std::uint64_t{(marks[row] & ~words[places[row]]) == 0} << row % 64;
    }
    mask.words[first / 64] = found;
  }
}

}  // namespace river
