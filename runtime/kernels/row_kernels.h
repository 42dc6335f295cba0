// Picking out rows, and finding them in sets of bits. Part of kernels.cpp, and like it compiled once for each
// target.
#if defined(RIVER_ROW_KERNELS) == defined(HWY_TARGET_TOGGLE)
#ifdef RIVER_ROW_KERNELS
#undef RIVER_ROW_KERNELS
#else
#define RIVER_ROW_KERNELS
#endif

#include "runtime/kernels/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace river::HWY_NAMESPACE {

inline Selection select_rows(Mask& mask, std::size_t rows) {
  constexpr hn::CappedTag<std::uint8_t, 64> kBytes;
  const std::size_t blocks = (rows + 511) / 512;
  if (rows % 512 != 0) {
    mask.words[rows / 64] &= (std::uint64_t{1} << rows % 64) - 1;
    for (std::size_t word = rows / 64 + 1; word < blocks * 8; ++word) mask.words[word] = 0;
  }
  Selection selection{reinterpret_cast<const std::uint8_t*>(mask.words.data())};
  for (std::size_t block = 0; block < blocks; ++block) {
    std::uint64_t idle = 0;
#pragma GCC unroll 4
    for (std::size_t byte = 0; byte < 64; byte += hn::MaxLanes(kBytes)) {
      const auto bytes = hn::LoadU(kBytes, selection.bytes + block * 64 + byte);
      idle |= bits_of(kBytes, hn::Eq(bytes, hn::Zero(kBytes))) << byte;
    }
    selection.busy[block] = ~idle;
    if (~idle == 0) continue;
#pragma GCC unroll 8
    for (std::size_t word = 0; word < 8; ++word)
      selection.count += hwy::PopCount(mask.words[block * 8 + word]);
  }
  return selection;
}

// For each byte of a mask, the positions of its set bits. Highway's own Compress builds such a table on
// the stack at every call under g++ 12.
alignas(64) constexpr auto kSetBits = [] {
  std::array<std::array<std::int32_t, 8>, 256> table{};
  for (std::size_t byte = 0; byte < table.size(); ++byte) {
    for (int bit = 0, found = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) table[byte][found++] = bit;
    }
  }
  return table;
}();

template <class Tag>
HWY_INLINE hn::Vec<Tag> edited(Tag tag, hn::Vec<Tag> words, Edit edit) {
  const auto all = [&](Word word) HWY_ATTR { return hn::Set(tag, static_cast<std::int32_t>(word)); };
  return hn::Xor(hn::Add(hn::And(words, all(edit.keep)), all(edit.add)), all(edit.flip));
}

inline void compress_rows(const Selection& selection, const Word* in, Word* out, Edit edit) {
  constexpr hn::CappedTag<std::int32_t, 8> kEight;
  const std::uint8_t* bytes = selection.bytes;
  for (const std::uint64_t block : selection.busy) {
    for (std::uint64_t busy = block; busy != 0; busy &= busy - 1) {
      const std::size_t group = hwy::Num0BitsBelowLS1Bit_Nonzero64(busy);
      const std::uint8_t byte = bytes[group];
      if constexpr (kLanes >= 8) {
        const auto words = hn::LoadU(kEight, reinterpret_cast<const std::int32_t*>(in + 8 * group));
        const auto kept = hn::TableLookupLanes(words, hn::SetTableIndices(kEight, kSetBits[byte].data()));
        hn::StoreU(edited(kEight, kept, edit), kEight, reinterpret_cast<std::int32_t*>(out));
        out += hwy::PopCount(byte);
      } else {
        for (unsigned rest = byte; rest != 0; rest &= rest - 1) {
          *out++ = ((in[8 * group + std::countr_zero(rest)] & edit.keep) + edit.add) ^ edit.flip;
        }
      }
    }
    bytes += 64;
    in += 512;
  }
}

inline void edit_rows(std::size_t rows, const Word* in, Word* out, Edit edit) {
  if (edit.keep == 0) {
    for (std::size_t lane = 0; lane < rows; lane += kLanes) store(splat(edit.add ^ edit.flip), out, lane);
    return;
  }
  for (std::size_t lane = 0; lane < rows; lane += kLanes)
    store(edited(kSigned, load(in, lane), edit), out, lane);
}

template <class Function>
HWY_INLINE void mark_rows(std::size_t rows, Mask& mask, Function truths) {
  auto* out = reinterpret_cast<std::byte*>(mask.words.data());
  for (std::size_t row = 0; row < rows; row += kGroup, out += sizeof(Word)) {
    store_truths(out, [&](std::size_t lane) HWY_ATTR { return truths(row + lane); });
  }
}

inline void probe_rows(const Word* set, BitKeys keys, std::size_t rows, bool wanted, Mask& mask) {
  alignas(64) std::array<Word, kBatch + kGroup> words;
  const std::size_t lanes = (rows + kGroup - 1) / kGroup * kGroup;
  for (std::size_t row = 0; row < lanes; row += kLanes)
    store(shift_right(load(keys.keys, row), keys.shift), words.data(), row);
  // Past the last row lie stale keys, which could point anywhere.
  std::fill(&words[rows], &words[lanes], 0);
  load_each(set, words.data(), lanes);
  const Vector expected = splat(wanted ? 1 : 0);
  mark_rows(rows, mask, [&](std::size_t row) HWY_ATTR {
    return hn::Eq(bit_of(load(words.data(), row), load(keys.bits, row)), expected);
  });
}

inline void set_bits(Word* set, BitKeys keys, std::size_t rows, Mask& mask) {
  constexpr std::size_t kAhead = 32;
  for (std::size_t first = 0; first < rows; first += 64) {
    std::uint64_t known = 0;
    for (std::size_t row = first, end = std::min(first + 64, rows); row < end; ++row) {
      // Stale keys past the end are harmless here: a prefetch never faults.
      __builtin_prefetch(set + (keys.keys[row + kAhead] >> keys.shift), 1);
      Word& word = set[keys.keys[row] >> keys.shift];
      const Word bit = keys.bits[row] % 32;
      known |= std::uint64_t{word >> bit & 1} << row % 64;
      word |= Word{1} << bit;
    }
    mask.words[first / 64] = ~known;
  }
}

inline void count_bits(const Word* set, std::size_t words, Word* before) {
  Word total = 0;
  for (std::size_t word = 0; word < words; ++word) {
    before[word] = total;
    total += static_cast<Word>(hwy::PopCount(set[word]));
  }
}

inline void rank_bits(CountedBits set, BitKeys keys, std::span<const Word> rows, Word* ranks) {
  for (const Word row : rows) {
    const Word word = keys.keys[row] >> keys.shift;
    *ranks++ = set.before[word] +
               static_cast<Word>(hwy::PopCount(set.bits[word] & ((Word{1} << keys.bits[row] % 32) - 1)));
  }
}

inline Word mark_at_most(const Word* values, std::size_t rows, Word most, Mask& mask) {
  // Less one more than `most`, those that are marked wrap round to the top, and so are never the least.
  const Vector over = splat(most + 1);
  Vector least = splat(UINT32_MAX);
  mark_rows(rows, mask, [&](std::size_t row) HWY_ATTR {
    const Vector excess = hn::Sub(load(values, row), over);
    least =
        min_unsigned(least, hn::IfThenElse(hn::FirstN(kSigned, rows - std::min(row, rows)), excess, least));
    return hn::Lt(excess, splat(0));
  });
  const Word excess = hn::GetLane(hn::MinOfLanes(kUnsigned, hn::BitCast(kUnsigned, least)));
  return excess > INT32_MAX ? UINT32_MAX : excess + most + 1;
}

inline void route_rows(const Word* keys, std::size_t rows, Word owners, Word owner, Mask& mask) {
  mark_rows(rows, mask, [&](std::size_t row) HWY_ATTR {
    const Vector mixed = hn::Mul(shift_right(load(keys, row), kOwnedKeyBits), splat(kGoldenRatio));
    return hn::Eq(shift_right(hn::Mul(shift_right(mixed, 16), splat(owners)), 16), splat(owner));
  });
}

}  // namespace river::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
