// What the compiler proved about every state that the start can reach.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace river {

// Fields whose values are only ever rearranged among them.
struct Arrangement {
  std::vector<std::uint32_t> fields;
  std::vector<std::int64_t> values;  // sorted, one for each field

  // The rest is for permutations, where the values all differ.
  bool permutation = false;
  std::optional<std::int64_t> gap;  // a value that every move looks for
  bool parity_known = false;        // from where the gap is, or without a gap always the same
};

// A weighted sum that keeps its remainder.
struct Checksum {
  struct Term {
    enum class Kind : std::uint8_t {
      kValue,   // of the field
      kGap,     // 1 if the field holds its Arrangement's gap
      kParity,  // 1 if the Arrangement is an odd permutation
    };

    Kind kind = Kind::kValue;
    std::uint32_t field = 0;
    std::uint32_t arrangement = 0;
    std::int64_t weight = 1;
  };

  std::int64_t modulus = 2;  // a prime
  std::vector<Term> terms;

  // A field that this sum gives from the others, and that no earlier Checksum with such a field reads.
  std::optional<std::uint32_t> gives;
};

// The modulus that stands for an exact sum.
inline constexpr std::int64_t kLargePrime = 2'147'483'647;

struct Invariants {
  std::vector<Arrangement> arrangements;
  std::vector<Checksum> checksums;
};

}  // namespace river
