#include "runtime/model/encoding.h"

#include <algorithm>
#include <bit>

namespace river {

std::vector<Word> Encoding::pack(const std::vector<std::int64_t>& state) const {
  std::vector<Word> packed(words);
  for (std::size_t field = 0; field < fields.size(); ++field) {
    auto rest = static_cast<std::uint64_t>(state[field] - fields[field].base);
    for (const Piece& piece : fields[field].pieces) {
      packed[piece.word] |= static_cast<Word>(rest << piece.shift) & piece.mask();
      rest >>= piece.bits;
    }
  }
  return packed;
}

std::vector<std::int64_t> Encoding::unpack(std::span<const Word> packed) const {
  std::vector<std::int64_t> state;
  state.reserve(fields.size());
  for (const Placement& field : fields) {
    std::int64_t value = field.base;
    std::uint32_t done = 0;
    for (const Piece& piece : field.pieces) {
      value += std::int64_t{(packed[piece.word] & piece.mask()) >> piece.shift} << done;
      done += piece.bits;
    }
    state.push_back(value);
  }
  return state;
}

void Encoding::append(std::int64_t base, std::int64_t size, std::uint32_t fewest_bits) {
  constexpr std::uint32_t kWordBits = 32;
  Placement placement{base, size, {}};
  auto rest = static_cast<std::uint32_t>(std::bit_width(static_cast<std::uint64_t>(size - 1)));
  rest = std::max(rest, fewest_bits);
  bits += rest;
  while (rest > 0) {
    const std::uint32_t width = std::min(rest, kMostPieceBits);
    if (std::bit_width(used_bits.back()) + width > kWordBits) begin_word(words);
    placement.pieces.push_back(
        {words - 1, static_cast<std::uint32_t>(std::bit_width(used_bits.back())), width});
    used_bits.back() |= placement.pieces.back().mask();
    rest -= width;
  }
  fields.push_back(std::move(placement));
}

void Encoding::begin_word(std::uint32_t word) {
  words = word + 1;
  used_bits.resize(words);
}

double Encoding::possible_states() const {
  double product = 1;
  for (const Placement& field : fields) product *= static_cast<double>(field.size);
  return product;
}

}  // namespace river
