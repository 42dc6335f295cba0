// How a state is packed into 32-bit words, and numbered where the possible states are few enough.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace river {

using Word = std::uint32_t;

// A run of one field's bits. A field has several pieces only when it is wider than a piece may be.
struct Piece {
  std::uint32_t word = 0;
  std::uint32_t shift = 0;
  std::uint32_t bits = 0;

  Word mask() const { return ((Word{1} << bits) - 1) << shift; }
};

// One less than a word, so that a piece is never negative in a signed lane.
inline constexpr std::uint32_t kMostPieceBits = 31;

// Where a field is kept, low bits first. Its value is `base` plus what the pieces hold, so a field that
// never changes has no pieces.
struct Placement {
  std::int64_t base = 0;
  std::int64_t size = 1;  // how many values it can take
  std::vector<Piece> pieces;
};

struct Encoding {
  std::vector<Placement> fields;
  std::uint32_t words = 1;
  std::uint32_t bits = 0;
  std::vector<Word> used_bits{0};  // for each word

  std::vector<Word> pack(const std::vector<std::int64_t>& state) const;
  std::vector<std::int64_t> unpack(std::span<const Word> packed) const;

  // Places one more field after the others.
  void append(std::int64_t base, std::int64_t size, std::uint32_t fewest_bits = 0);

  // Makes the next field start this word.
  void begin_word(std::uint32_t word);

  // How many states the fields can spell, as a floating-point number because it can be huge.
  double possible_states() const;
};

}  // namespace river
