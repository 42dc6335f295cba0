#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/store/hashing.h"
#include "runtime/store/state_set.h"

namespace river {
namespace {

// How many rows ahead a slot is asked for: enough to keep the memory system busy.
constexpr std::size_t kLookAhead = 32;

// kWords is the width of a state, or 0 for any width.
template <std::size_t kWords>
class ShardedHashSet final : public HashSet {
 public:
  ShardedHashSet(Columns columns, Word owners, Budget& budget)
      : columns_(columns),
        hash_(hash_program(columns.words, columns.key())),
        shards_(owners),
        budget_(budget) {
    for (Shard& shard : shards_) shard.slots = Memory(budget, words(), Memory::Fill::kZeros);
  }

  void add_keys(Machine& machine, const Batch& rows) const override { machine.run(hash_, rows, rows); }
  std::uint32_t columns() const override { return columns_.key() + 1; }
  std::uint32_t key_column() const override { return columns_.key(); }
  bool sifts() const override { return false; }

  void mark_unknown(const Kernels& /*kernels*/, const Batch& rows, Mask& unknown) const override {
    const auto shard_of = [this](Word key) -> const Shard& { return shards_[owner_of(key, owners())]; };
    probe(rows, unknown, shard_of, [&](const Shard& shard, const Word* slot, std::size_t row) {
      return is_empty(slot) && !(shard.has_zero && is_zero(rows, row));
    });
  }

  void insert(Machine& machine, const Batch& rows, std::optional<Word> owner, Mask& added) override {
    if (owner || owners() == 1) {
      Shard& shard = shards_[owner.value_or(0)];
      make_room(machine, shard, rows.count);
      add(rows, added, [&](Word /*key*/) -> Shard& { return shard; });
      return;
    }
    for (Shard& shard : shards_) make_room(machine, shard, rows.count);
    add(rows, added, [this](Word key) -> Shard& { return shards_[owner_of(key, owners())]; });
  }

  void for_each(const std::function<void(const Batch&)>& visit) const override {
    for (const Shard& shard : shards_) each_batch(shard, visit);
  }

 private:
  // An empty slot is all zeros, so the state that is all zeros has a flag instead.
  struct alignas(64) Shard {
    Memory slots;
    std::size_t mask = 0;
    std::size_t size = 0;
    bool has_zero = false;
  };

  std::size_t words() const { return kWords != 0 ? kWords : columns_.words; }
  Word owners() const { return static_cast<Word>(shards_.size()); }

  bool is_empty(const Word* slot) const {
    Word any = 0;
    for (std::size_t word = 0; word < words(); ++word) any |= slot[word];
    return any == 0;
  }

  bool is_zero(const Batch& rows, std::size_t row) const {
    Word any = 0;
    for (std::size_t word = 0; word < words(); ++word) any |= rows.column(word)[row];
    return any == 0;
  }

  // Finds each row's slot, or the empty one where it would go, and marks the row if `found` says so.
  template <class ShardOf, class Found>
  void probe(const Batch rows, Mask& marks, ShardOf shard_of, Found found) const {
    const Word* keys = rows.column(columns_.key());
    const auto prefetch = [&](std::size_t row) {
      const Shard& shard = shard_of(keys[row]);
      const Word* slot = shard.slots.data() + (keys[row] & shard.mask) * words();
      __builtin_prefetch(slot);
      __builtin_prefetch(slot + 2 * words() - 1);
    };
    for (std::size_t row = 0; row < std::min(kLookAhead, rows.count); ++row) prefetch(row);
    for (std::size_t first = 0; first < rows.count; first += 64) {
      std::uint64_t marked = 0;
      for (std::size_t row = first; row < std::min(first + 64, rows.count); ++row) {
        if (row + kLookAhead < rows.count) prefetch(row + kLookAhead);
        auto& shard = shard_of(keys[row]);
        Word* slot = nullptr;
        for (std::size_t at = keys[row];; ++at) {
          slot = shard.slots.data() + (at & shard.mask) * words();
          Word differs = 0;
          Word any = 0;
          for (std::size_t word = 0; word < words(); ++word) {
            differs |= slot[word] ^ rows.column(word)[row];
            any |= slot[word];
          }
          if (std::min(differs, any) == 0) break;
        }
        marked |= std::uint64_t{found(shard, slot, row)} << (row - first);
      }
      marks.words[first / 64] = marked;
    }
  }

  template <class ShardOf>
  void add(const Batch rows, Mask& added, ShardOf shard_of) {
    probe(rows, added, shard_of, [&](Shard& shard, Word* slot, std::size_t row) {
      if (is_zero(rows, row)) return !std::exchange(shard.has_zero, true);
      // Writing the state again costs less than a branch that cannot be predicted.
      const bool fresh = is_empty(slot);
      for (std::size_t word = 0; word < words(); ++word) slot[word] = rows.column(word)[row];
      shard.size += fresh ? 1 : 0;
      return fresh;
    });
  }

  void make_room(Machine& machine, Shard& shard, std::size_t more) {
    const std::size_t needed = (shard.size + more) * 10 / 7 + 1;
    if (needed <= shard.mask) return;
    const std::size_t slots = std::bit_ceil(needed + 1);
    Shard larger{Memory(budget_, slots * words(), Memory::Fill::kZeros), slots - 1};
    each_batch(shard, [&](const Batch& rows) {
      budget_.check();
      Mask added;
      add_keys(machine, rows);
      add(rows, added, [&](Word /*key*/) -> Shard& { return larger; });
    });
    shard = std::move(larger);
  }

  void each_batch(const Shard& shard, const std::function<void(const Batch&)>& visit) const {
    Rows rows(columns_.cost());
    if (shard.has_zero) rows.append(std::vector<Word>(words()));
    for (std::size_t at = 0; at <= shard.mask; ++at) {
      const Word* slot = shard.slots.data() + at * words();
      for (std::size_t word = 0; word < words(); ++word) rows.column(word)[rows.count] = slot[word];
      rows.count += is_empty(slot) ? 0 : 1;
      if (rows.count < kBatch) continue;
      visit(rows);
      rows.count = 0;
    }
    if (rows.count > 0) visit(rows);
  }

  Columns columns_;
  Program hash_;
  std::vector<Shard> shards_;
  Budget& budget_;
};

}  // namespace

std::unique_ptr<HashSet> make_hash_set(Columns columns, Word owners, Budget& budget) {
  switch (columns.words) {
    case 1: return std::make_unique<ShardedHashSet<1>>(columns, owners, budget);
    case 2: return std::make_unique<ShardedHashSet<2>>(columns, owners, budget);
    case 3: return std::make_unique<ShardedHashSet<3>>(columns, owners, budget);
    case 4: return std::make_unique<ShardedHashSet<4>>(columns, owners, budget);
    default: return std::make_unique<ShardedHashSet<0>>(columns, owners, budget);
  }
}

}  // namespace river
