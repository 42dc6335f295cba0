// The vector of words that most kernels work on. Part of kernels.cpp, and like it compiled once for each
// target.
#if defined(RIVER_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef RIVER_VECTORS
#undef RIVER_VECTORS
#else
#define RIVER_VECTORS
#endif

#include <hwy/highway.h>

#include <cstring>

#include "runtime/kernels/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace river::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Signed = hn::CappedTag<std::int32_t, 16>;
using Unsigned = hn::RebindToUnsigned<Signed>;
using Vector = hn::Vec<Signed>;
using Truths = hn::Mask<Signed>;
constexpr Signed kSigned;
constexpr Unsigned kUnsigned;
constexpr std::size_t kLanes = hn::MaxLanes(kSigned);

HWY_INLINE Vector splat(Word word) { return hn::Set(kSigned, static_cast<std::int32_t>(word)); }
HWY_INLINE Vector load(const void* column, std::size_t lane) {
  return hn::LoadU(kSigned, static_cast<const std::int32_t*>(column) + lane);
}
HWY_INLINE void store(Vector vector, void* column, std::size_t lane) {
  hn::StoreU(vector, kSigned, static_cast<std::int32_t*>(column) + lane);
}
HWY_INLINE Vector shift_right(Vector vector, int bits) {
  return hn::BitCast(kSigned, hn::ShiftRightSame(hn::BitCast(kUnsigned, vector), bits));
}
HWY_INLINE Vector min_unsigned(Vector a, Vector b) {
  return hn::BitCast(kSigned, hn::Min(hn::BitCast(kUnsigned, a), hn::BitCast(kUnsigned, b)));
}

HWY_INLINE Vector bit_of(Vector word, Vector place) {
  const auto shifted =
      hn::Shr(hn::BitCast(kUnsigned, word), hn::BitCast(kUnsigned, hn::And(place, splat(31))));
  return hn::And(hn::BitCast(kSigned, shifted), splat(1));
}

template <class Tag>
HWY_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> truths) {
  std::uint64_t bits = 0;
  hn::StoreMaskBits(tag, truths, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

HWY_INLINE Truths load_truths(const std::byte* group, std::size_t lane) {
  Word bits = 0;
  std::memcpy(&bits, group, sizeof bits);
  const Vector lane_bits = hn::Shl(splat(1), hn::Iota(kSigned, static_cast<std::int32_t>(lane)));
  return hn::TestBit(splat(bits), lane_bits);
}

template <class Function>
HWY_INLINE void store_truths(void* out, Function truths) {
  Word bits = 0;
#pragma GCC unroll 8
  for (std::size_t lane = 0; lane < kGroup; lane += kLanes) {
    bits |= static_cast<Word>(bits_of(kSigned, truths(lane))) << lane;
  }
  std::memcpy(out, &bits, sizeof bits);
}

// Replaces each index by what the table holds there. These are plain loads, as gather instructions are
// slower on AMD processors, and on Intel's with recent microcode.
HWY_INLINE void load_each(const Word* table, Word* indexes, std::size_t lanes) {
  for (const Word* end = indexes + lanes; indexes != end; indexes += kGroup) {
#pragma GCC unroll 32
    for (std::size_t lane = 0; lane < kGroup; ++lane) indexes[lane] = table[indexes[lane]];
  }
}

}  // namespace river::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
