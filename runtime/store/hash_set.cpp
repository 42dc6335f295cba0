#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/store/hashing.h"
#include "runtime/store/state_set.h"

namespace river {
namespace {

// A table for each owner, so that each can grow its own while the others work.
class ShardedHashSet final : public HashSet {
 public:
  ShardedHashSet(Columns columns, Word owners, Budget& budget)
      : words_(columns.words),
        slots_(HashTable::slots(words_)),
        hash_(hash_program(words_, columns.key())),
        budget_(budget),
        memory_(owners) {
    for (Memory& memory : memory_) tables_.push_back(empty_table(1, memory));
  }

  void add_keys(Machine& machine, const Batch& rows) const override { machine.run(hash_, rows, rows); }
  std::uint32_t columns() const override { return words_ + 1; }
  std::uint32_t key_column() const override { return words_; }
  bool sifts() const override { return false; }

  void mark_unknown(const Kernels& kernels, const Batch& rows, Mask& unknown) const override {
    kernels.find_hashed(tables_, rows, words_, unknown);
  }

  void insert(Machine& machine, const Batch& rows, std::optional<Word> owner, Mask& added) override {
    const std::size_t first = owner.value_or(0);
    const std::size_t count = owner ? 1 : tables_.size();
    for (std::size_t table = first; table < first + count; ++table) make_room(machine, table, rows.count);
    machine.kernels().insert_hashed({&tables_[first], count}, rows, words_, added);
  }

  void for_each(const std::function<void(const Batch&)>& visit) const override {
    for (const HashTable& table : tables_) each_batch(table, visit);
  }

 private:
  HashTable empty_table(std::size_t buckets, Memory& memory) const {
    memory = Memory(budget_, (buckets + 1) * slots_ * words_, Memory::Fill::kZeros);
    return {memory.data(), memory.data() + buckets * slots_ * words_, buckets - 1};
  }

  void make_room(Machine& machine, std::size_t number, std::size_t more) {
    HashTable& table = tables_[number];
    const std::size_t needed = (table.size + more) * 4 / 3 / slots_ + 1;
    if (needed <= table.mask + 1) return;
    Memory memory;
    HashTable larger = empty_table(std::bit_ceil(needed), memory);
    each_batch(table, [&](const Batch& rows) {
      budget_.check();
      Mask added;
      add_keys(machine, rows);
      machine.kernels().insert_hashed({&larger, 1}, rows, words_, added);
    });
    table = larger;
    memory_[number] = std::move(memory);
  }

  void each_batch(const HashTable& table, const std::function<void(const Batch&)>& visit) const {
    Rows rows(Columns{words_}.cost());
    if (table.has_zero) rows.append(std::vector<Word>(words_));
    for (const Word* bucket = table.buckets; bucket != table.waste; bucket += slots_ * words_) {
      // Slots fill in order, so the empty ones that are copied too come last, and are overwritten.
      std::array<Word, HashTable::slots(1)> any{};
      for (std::size_t word = 0; word < words_; ++word) {
        for (std::size_t slot = 0; slot < slots_; ++slot) {
          any[slot] |= rows.column(word)[rows.count + slot] = bucket[word * slots_ + slot];
        }
      }
      for (const Word bits : any) rows.count += bits != 0 ? 1 : 0;
      if (rows.fits(slots_)) continue;
      visit(rows);
      rows.count = 0;
    }
    if (rows.count > 0) visit(rows);
  }

  std::uint32_t words_;
  std::size_t slots_;
  Program hash_;
  Budget& budget_;
  std::vector<Memory> memory_;
  mutable std::vector<HashTable> tables_;  // finding shares its code with inserting, but changes nothing
};

}  // namespace

std::unique_ptr<HashSet> make_hash_set(Columns columns, Word owners, Budget& budget) {
  return std::make_unique<ShardedHashSet>(columns, owners, budget);
}

}  // namespace river
