#include "runtime/paths/level.h"

#include <algorithm>

namespace river {
namespace {

// A bitset is used if it takes no more than this many possible states for each one in the level.
constexpr std::uint64_t kMostBitsForEach = 256;

// For fewer rows than this a filter saves nothing.
constexpr std::size_t kFewRows = 64;

constexpr std::size_t kAhead = 16;

}  // namespace

void Traced::clear() {
  states.clear();
  costs.clear();
  ways.assign_zeros(0);
}

Level::Keys::Keys(Engine& searching)
    : engine(searching),
      hash(hash_program(searching.packed.columns.words, 0)),
      numbering(searching.numbering()) {}

Level::Level(Keys& keys, Finder& finder, std::span<Traced* const> parts)
    : traced{.ways = Counts(parts[0]->ways.limbs())},
      keys_(&keys),
      words_(keys.engine.packed.columns.words),
      index_(words_) {
  for (Traced* part : parts) {
    traced.states.insert(traced.states.end(), part->states.begin(), part->states.end());
    traced.costs.insert(traced.costs.end(), part->costs.begin(), part->costs.end());
    traced.ways.append(part->ways);
    part->clear();
  }
  const bool large = traced.size() >= kBatch || keys.engine.options.as_if_large;
  const bool ranked = large && keys.numbering && keys.numbering->size() <= traced.size() * kMostBitsForEach;
  // The state and its cost; with an index also its copy, three slots and a filter's word.
  const std::size_t words_each = words_ + 2 + (ranked ? 0 : 4 * words_ + 4);
  charge_ = Charge(keys.engine.budget, traced.size() * words_each * sizeof(Word));
  if (ranked && !keys.numbers) keys.numbers = keys.numbering->compile();
  ranked ? rank(finder) : index(finder);
}

void Level::each_batch(const std::function<void(const Batch&)>& visit) const {
  Rows rows(keys_->engine.packed.columns.cost());
  for (std::size_t place = 0; place < traced.size();) {
    keys_->engine.budget.check();
    for (rows.count = 0; rows.count < kBatch && place < traced.size();) rows.append(state(place++));
    visit(rows);
  }
}

void Level::index(Finder& finder) {
  index_.reserve(traced.size());
  const Batch states{traced.states.data(), 1};
  for (std::size_t place = 0; place < traced.size(); ++place) {
    if (place % kBatch == 0) keys_->engine.budget.check();
    if (place + kAhead < traced.size()) index_.prefetch(states, (place + kAhead) * words_);
    index_.add(states, place * words_);
  }
  filter_.emplace(std::max(traced.size(), kFewRows));
  each_batch([&](const Batch& rows) { finder.filter.add(*filter_, rows); });
}

void Level::rank(Finder& finder) {
  const NumberProgram& numbers = *keys_->numbers;
  const std::size_t words = (keys_->numbering->size() + 31) / 32;
  bits_ = Memory(keys_->engine.budget, words, Memory::Fill::kZeros);
  before_ = Memory(keys_->engine.budget, words, Memory::Fill::kAnything);
  each_batch([&](const Batch& rows) {
    numbers.run(finder.machine, rows);
    finder.machine.kernels().set_bits(bits_.data(), numbers.keys(rows), rows.count, finder.mask);
  });
  finder.machine.kernels().count_bits(bits_.data(), words, before_.data());

  Traced sorted = traced;
  std::size_t first = 0;
  each_batch([&](const Batch& rows) {
    numbers.run(finder.machine, rows);

    finder.machine.kernels().rank_bits({bits_.data(), before_.data()}, numbers.keys(rows),
                                       {kRowNumbers.data(), rows.count}, finder.places.data());
    for (std::size_t row = 0; row < rows.count; ++row) {
      const std::size_t place = finder.places[row];
      for (std::size_t word = 0; word < words_; ++word)
        sorted.states[place * words_ + word] = rows.column(word)[row];
      sorted.costs[place] = traced.costs[first + row];
      for (std::size_t limb = 0; limb < sorted.ways.limbs(); ++limb)
        sorted.ways[place][limb] = traced.ways[first + row][limb];
    }
    first += rows.count;
  });
  traced = std::move(sorted);
}

std::size_t Level::find(Finder& finder, const Batch& rows) const {
  const Kernels& kernels = finder.machine.kernels();
  const auto list = [&](const Selection& selection) {
    kernels.compress(selection, kRowNumbers.data(), finder.rows.data(), {});
    return selection.count;
  };
  if (bits_.data() != nullptr) {
    const NumberProgram& numbers = *keys_->numbers;
    numbers.run(finder.machine, rows);
    kernels.probe(bits_.data(), numbers.keys(rows), rows.count, true, finder.mask);
    const std::size_t found = list(kernels.select(finder.mask, rows.count));
    kernels.rank_bits({bits_.data(), before_.data()}, numbers.keys(rows), {finder.rows.data(), found},
                      finder.places.data());
    return found;
  }
  std::size_t likely = rows.count;
  if (filter_ && rows.count >= kFewRows) {
    likely = list(finder.filter.may_hold(*filter_, rows));
    for (std::size_t i = 0; i < likely; ++i) index_.prefetch(rows, finder.rows[i]);
  } else {
    std::copy_n(kRowNumbers.begin(), likely, finder.rows.begin());
  }
  std::size_t found = 0;
  for (std::size_t i = 0; i < likely; ++i) {
    if (const auto place = index_.find(rows, finder.rows[i])) {
      finder.rows[found] = finder.rows[i];
      finder.places[found++] = *place;
    }
  }
  return found;
}

}  // namespace river
