// Single changes that loosen a puzzle, for learning why it has no solution.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/compile.h"

namespace river {

struct Relaxation {
  enum class Kind : std::uint8_t { kLargerBoat, kWithoutRule, kAnotherRower };

  Kind kind = Kind::kLargerBoat;
  std::uint32_t part = 0;  // which of the boat's limits, which rule, or which entity
  std::uint32_t boat = 0;

  // For a larger boat: what it holds, and the size that has room for everyone.
  std::int64_t size = 0;
  std::int64_t ample = 0;
};

// In the order of their kinds. A boat's `size` is still the puzzle's own, for the caller to raise.
// A rule in a `for` is one rule.
std::vector<Relaxation> relaxations_of(const Compiled& puzzle);

// "the boat holds 3", to follow "if".
std::string describe(const Compiled& puzzle, const Relaxation& change);

Compiled compile_relaxed(const Compiled& puzzle, const Relaxation& change);

namespace compiling {

// Makes the change, between declaring and lowering.
void relax(Declarations& puzzle, const Relaxation& change);

}  // namespace compiling
}  // namespace river
