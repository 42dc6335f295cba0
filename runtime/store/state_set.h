// The states that a search has met. Both kinds are exact.
// Threads share a set without locks, by taking turns: either all of them only read it, or each inserts only
// the rows whose keys it owns.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "runtime/batch/program.h"
#include "runtime/store/budget.h"
#include "runtime/store/numbering.h"

namespace river {

class StateSet {
 public:
  virtual ~StateSet() = default;

  // The rows must have room for the key columns. The calls after this one need them filled.
  virtual void add_keys(Machine& machine, const Batch& rows) const = 0;

  // How many leading columns hold the state and its keys, and which one decides the owner.
  virtual std::uint32_t columns() const = 0;
  virtual std::uint32_t key_column() const = 0;

  // Whether it pays to call `mark_unknown` and drop the others before inserting.
  virtual bool sifts() const = 0;

  virtual void mark_unknown(const Kernels& kernels, const Batch& rows, Mask& unknown) const = 0;

  // Marks the rows that were new. Without an owner, no other thread may be using the set.
  virtual void insert(Machine& machine, const Batch& rows, std::optional<Word> owner, Mask& added) = 0;
};

// One bit for each possible state.
std::unique_ptr<StateSet> make_bitset(const Numbering& numbering, Budget& budget);

// Open addressing on whole states: between 1.3 and 2.7 slots of 4 bytes a word for each state.
class HashSet : public StateSet {
 public:
  // Gives all the states in batches that have room for keys.
  virtual void for_each(const std::function<void(const Batch&)>& visit) const = 0;
};

std::unique_ptr<HashSet> make_hash_set(Columns columns, Word owners, Budget& budget);

}  // namespace river
