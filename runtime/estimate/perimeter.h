// The states near the goal, as a Bloom filter for each distance (Dillenburg and Nelson's perimeter, kept as
// in Rokicki's twsearch). A state that is not in a filter is surely farther away. One that seems to be is
// only searched on, so no answer rests on a hash. It takes two bytes for each state.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "runtime/search/explorer.h"

namespace river {

class Perimeter {
 public:
  // Every move must cost the same, and the engine must be able to run them backwards.
  Perimeter(Engine& engine, std::vector<State> goals);

  // There is a filter for each number of moves below this.
  std::size_t reach() const { return filters_.size(); }

  // About how many states `widen` would expand. Infinite if it cannot.
  double effort() const;

  // How many times larger a ring is than the one before it, at the edge.
  double growth() const { return growth_; }

  // Adds the next filter, unless memory is short.
  void widen();

  // Whether all states that lead to a goal have been met, and the start is not among them.
  bool rules_out_start() const { return rules_out_start_; }

  // Marks the rows that may be within this many moves. They need room for keys.
  void mark_within(std::size_t moves, Machine& machine, const Batch& rows, Mask& mask) const;

 private:
  struct Filter {
    Filter(Budget& budget, std::uint64_t size) : memory(budget, size, Memory::Fill::kZeros), words(size) {}
    std::span<std::uint8_t> bytes() const {
      return {reinterpret_cast<std::uint8_t*>(memory.data()), words * sizeof(Word)};
    }

    Memory memory;
    std::uint64_t words;
  };

  double ring_size(std::size_t moves, std::size_t known) const;
  bool explore_to(std::size_t moves);
  void fill(const Filter& filter);
  void add(const Filter& filter, Machine& machine, const Batch& rows) const;
  void locate(const Filter& filter, Machine& machine, const Batch& rows) const;

  Engine& engine_;
  std::vector<State> goals_;
  Program hashes_;
  std::optional<Explorer> inner_;  // holds the inner rings exactly, for as long as it can go on
  std::deque<Filter> filters_;
  double growth_ = 1;
  bool rules_out_start_ = false;
};

}  // namespace river
