// The states on best paths that are one number of moves from the start, and an exact way to find them among
// a batch of successors. Most levels are hashed. One that holds a fair share of all possible states is a
// bitset instead, in which a state's place is the number of bits set before its own.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/paths/counts.h"
#include "runtime/search/engine.h"
#include "runtime/store/numbering.h"
#include "runtime/store/state_filter.h"
#include "runtime/store/state_index.h"

namespace river {

// States, each with its cost from the start and its number of ways to an end.
struct Traced {
  std::vector<Word> states;  // one after another
  std::vector<std::int64_t> costs;
  Counts ways;

  std::size_t size() const { return costs.size(); }
  void clear();
};

class Level {
 public:
  // What all the levels of one search share.
  struct Keys {
    explicit Keys(Engine& searching);

    Engine& engine;
    Program hash;
    std::optional<Numbering> numbering;
    std::optional<NumberProgram> numbers;
  };

  // One thread's room to work in.
  struct Finder {
    explicit Finder(const Keys& keys)
        : filter(keys.hash, keys.engine.kernels), machine(keys.engine.kernels) {}

    StateFilter::User filter;
    Machine machine;
    Mask mask{};
    std::array<Word, kStride> rows{};    // of the successors that were found
    std::array<Word, kStride> places{};  // and where they are in the level
  };

  Level(Keys& keys, Finder& finder, std::span<Traced* const> parts);

  // Returns how many were found. The rows need room for keys.
  std::size_t find(Finder& finder, const Batch& rows) const;

  // Calls `visit` with the states, in batches that have room for keys.
  void each_batch(const std::function<void(const Batch&)>& visit) const;

  std::span<const Word> state(std::size_t place) const { return {&traced.states[place * words_], words_}; }

  Traced traced;

 private:
  void index(Finder& finder);
  void rank(Finder& finder);

  const Keys* keys_;
  std::size_t words_;
  Charge charge_;
  StateIndex index_;
  std::optional<StateFilter> filter_;
  Memory bits_;
  Memory before_;  // for each word of `bits_`, the bits set in all earlier ones
};

}  // namespace river
