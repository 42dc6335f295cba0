// A bit for the hash of each state added. Vector code can then drop nearly all states that were not added,
// so that only the rest need an exact test.
#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "runtime/store/hashing.h"

namespace river {

class StateFilter {
 public:
  explicit StateFilter(std::uint32_t words) : hash_(hash_program(words, 0)) {}

  // Empties it, and gives it 32 bits or more for each of this many states.
  void reset(std::size_t states) {
    bits_.assign(std::bit_ceil(std::clamp<std::size_t>(states, 256, 1 << 27)), 0);
  }

  // One thread's way to use the filter.
  class User {
   public:
    User(StateFilter& filter, const Kernels& kernels) : filter_(filter), machine_(kernels) {}

    void add(const Batch& states) {
      machine_.kernels().set_bits(filter_.bits_.data(), keys(states), states.count, mask_);
    }

    // The selection lasts until the next call.
    Selection may_hold(const Batch& states) {
      machine_.kernels().probe(filter_.bits_.data(), keys(states), states.count, true, mask_);
      return machine_.kernels().select(mask_, states.count);
    }

   private:
    BitKeys keys(const Batch& states) {
      machine_.run(filter_.hash_, states, hashes_);
      return {hashes_.data, hashes_.data, 32 - std::countr_zero(filter_.bits_.size())};
    }

    Mask mask_{};
    StateFilter& filter_;
    Machine machine_;
    Rows hashes_{1};
  };

 private:
  Program hash_;
  std::vector<Word> bits_;
};

}  // namespace river
