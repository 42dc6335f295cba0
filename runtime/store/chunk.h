// Stored lists of states: 4 bytes for each word of each state.
#pragma once

#include <utility>
#include <vector>

#include "runtime/kernels/kernels.h"
#include "runtime/store/budget.h"

namespace river {

// A copy of a batch's states that takes no more room than they need, and can be run as it is.
class Chunk : public Batch {
 public:
  Chunk(Budget& budget, const Batch& states, std::size_t words)
      : memory_(budget, words * states.count + kGroup, Memory::Fill::kAnything) {
    data = memory_.data();
    stride = count = states.count;
    for (std::size_t word = 0; word < words; ++word) std::copy_n(states.column(word), count, column(word));
  }

 private:
  Memory memory_;
};

inline std::uint64_t states_in(const std::vector<Chunk>& chunks) {
  std::uint64_t states = 0;
  for (const Chunk& chunk : chunks) states += chunk.count;
  return states;
}

// Gathers states into full chunks.
class Pile {
 public:
  Pile(Budget& budget, std::size_t words) : budget_(&budget), words_(words), open_(words) {}

  void add(Batch states) {
    while (states.count > 0) {
      const std::size_t taken = std::min(states.count, kBatch - open_.count);
      open_.append(states.slice(0, taken), words_);
      states = states.slice(taken, states.count - taken);
      if (open_.count == kBatch) seal();
    }
  }

  // Adds the marked rows. It may spoil them.
  void add(const Kernels& kernels, Mask& mask, Batch states) {
    const Selection marked = kernels.select(mask, states.count);
    const bool fits = open_.fits(marked.count);
    const Batch out = fits ? open_.end() : states;
    for (std::size_t word = 0; word < words_; ++word)
      kernels.compress(marked, states.column(word), out.column(word), {});
    if (fits) open_.count += marked.count;
    if (!fits) add(out.slice(0, marked.count));
  }

  // Moves everything added so far to the end of `chunks`.
  void empty_into(std::vector<Chunk>& chunks) {
    if (open_.count > 0) seal();
    for (Chunk& chunk : full_) chunks.push_back(std::move(chunk));
    full_.clear();
  }

 private:
  void seal() {
    full_.emplace_back(*budget_, open_, words_);
    open_.count = 0;
  }

  Budget* budget_;
  std::size_t words_;
  Rows open_;
  std::vector<Chunk> full_;
};

}  // namespace river
