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
  // It takes 32 bits or more for each of this many states.
  explicit StateFilter(std::size_t states)
      : bits_(std::bit_ceil(std::clamp<std::size_t>(states, 2, 1 << 27))) {}

  // One thread's way to use filters.
  class User {
   public:
    // The program must write its hash in column 0.
    User(const Program& hash, const Kernels& kernels) : hash_(hash), machine_(kernels) {}

    void add(StateFilter& filter, const Batch& states) {
      machine_.kernels().set_bits(filter.bits_.data(), keys(filter, states), states.count, mask_);
    }

    // The selection lasts until the next call.
    Selection may_hold(const StateFilter& filter, const Batch& states) {
      machine_.kernels().probe(filter.bits_.data(), keys(filter, states), states.count, true, mask_);
      return machine_.kernels().select(mask_, states.count);
    }

   private:
    BitKeys keys(const StateFilter& filter, const Batch& states) {
      machine_.run(hash_, states, hashes_);
      return {hashes_.data, hashes_.data, 32 - std::countr_zero(filter.bits_.size())};
    }

    Mask mask_{};
    const Program& hash_;
    Machine machine_;
    Rows hashes_{1};
  };

 private:
  std::vector<Word> bits_;
};

}  // namespace river
