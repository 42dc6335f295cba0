// The rank of a permutation. Part of kernels.cpp, and like it compiled once for each target.
// Four vectors of rows are turned into vectors with a byte for each row, one for each item, so that every
// comparison of two items serves four times as many rows.
#if defined(RIVER_RANK_KERNEL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIVER_RANK_KERNEL
#undef RIVER_RANK_KERNEL
#else
#define RIVER_RANK_KERNEL
#endif

#include <hwy/highway.h>

#include <cstring>
#include <utility>

#include "runtime/kernels/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace river::HWY_NAMESPACE::ranking {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<Word, kGroup / 4>;
using Bytes = hn::Vec<Tag>;

constexpr std::size_t kWidth = hn::MaxLanes(Tag());

HWY_INLINE Bytes each_word(Word word) { return hn::Set(Tag(), word); }
HWY_INLINE Bytes each_byte(Word byte) { return each_word(byte * 0x01010101); }

template <int kBits>
HWY_INLINE void trade(Bytes& a, Bytes& b, Word low_parts) {
  const Bytes moved = hn::And(hn::Xor(hn::ShiftRight<kBits>(a), b), each_word(low_parts));
  a = hn::Xor(a, hn::ShiftLeft<kBits>(moved));
  b = hn::Xor(b, moved);
}

HWY_INLINE void read_items(const Word* rows, Bytes* items) {
  Bytes bytes[4];  // NOLINT(*-avoid-c-arrays): a vector type loses its attributes as a template argument
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) bytes[i] = hn::LoadU(Tag(), rows + i * kWidth);
  trade<16>(bytes[0], bytes[2], 0x0000FFFF);
  trade<16>(bytes[1], bytes[3], 0x0000FFFF);
  trade<8>(bytes[0], bytes[1], 0x00FF00FF);
  trade<8>(bytes[2], bytes[3], 0x00FF00FF);
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) {
    items[2 * i] = hn::And(bytes[i], each_byte(15));
    items[2 * i + 1] = hn::And(hn::ShiftRight<4>(bytes[i]), each_byte(15));
  }
}

// Closes up the items over the gap, and returns its place.
template <std::size_t kItems>
HWY_INLINE Bytes take_out(Word gap, Bytes* items) {
  Bytes before = each_byte(1);
  Bytes place = each_byte(0);
#pragma GCC unroll 16
  for (std::size_t i = 0; i < kItems; ++i) {
    before = hn::And(before, hn::ShiftRight<4>(hn::Add(hn::Xor(items[i], each_byte(gap)), each_byte(15))));
    place = hn::Add(place, before);
    const Bytes stays = hn::Sub(hn::ShiftLeft<4>(before), before);
    items[i] = hn::Xor(items[i + 1], hn::And(hn::Xor(items[i], items[i + 1]), stays));
  }
  return place;
}

// Here and below, bounds are template arguments, so that every compiler unrolls the work whole.
template <std::size_t kItem>
HWY_INLINE Bytes lehmer_digit(const Bytes* items) {
  // Bit 4 of `a + 15 - b` says whether b < a.
  const Bytes raised = hn::Add(items[kItem], each_byte(15));
  Bytes sixteens = each_byte(0);
#pragma GCC unroll 16
  for (std::size_t earlier = 0; earlier < kItem; ++earlier) {
    sixteens = hn::Add(sixteens, hn::And(hn::Sub(raised, items[earlier]), each_byte(16)));
  }
  return hn::ShiftRight<4>(sixteens);
}

template <Word kFirst, Word kEnd>
HWY_INLINE Bytes run_of_digits(const Bytes* items) {
  if constexpr (kFirst + 1 == kEnd) {
    return lehmer_digit<kFirst>(items);
  } else {
    return hn::Add(hn::Mul(run_of_digits<kFirst + 1, kEnd>(items), each_word(kFirst + 1)),
                   lehmer_digit<kFirst>(items));
  }
}

HWY_INLINE void add_weighted(Bytes bytes, Word weight, Bytes* ranks) {
#pragma GCC unroll 4
  for (int i = 0; i < 4; ++i) {
    const Bytes digit = hn::And(hn::ShiftRightSame(bytes, 8 * i), each_word(255));
    ranks[i] = hn::Add(ranks[i], hn::Mul(digit, each_word(weight)));
  }
}

template <Word kItems, std::size_t kRun = 0>
HWY_INLINE void add_runs(const Bytes* items, const RankPlan& plan, Bytes* ranks) {
  if constexpr (kRankRuns[kRun] < kItems) {
    Bytes sum = run_of_digits<kRankRuns[kRun], std::min(kRankRuns[kRun + 1], kItems)>(items);
    if (kRun == 0 && plan.halve) sum = hn::And(hn::ShiftRight<1>(sum), each_byte(127));
    add_weighted(sum, plan.weights[kRun], ranks);
    add_runs<kItems, kRun + 1>(items, plan, ranks);
  }
}

template <std::size_t kItems>
HWY_NOINLINE void rank_items(const Arguments& arguments, const RankPlan plan) {
  const auto* low = reinterpret_cast<const Word*>(arguments.in[0]);
  const auto* high = reinterpret_cast<const Word*>(arguments.in[1]);
  auto* out = reinterpret_cast<Word*>(arguments.out);
  for (std::size_t row = 0, end = arguments.groups * kGroup; row < end; row += 4 * kWidth) {
    Bytes items[16];                                                            // NOLINT(*-avoid-c-arrays)
    Bytes ranks[4] = {each_word(0), each_word(0), each_word(0), each_word(0)};  // NOLINT(*-avoid-c-arrays)
    read_items(low + row, items);
    if constexpr (kItems >= 8) read_items(high + row, items + 8);
    if constexpr (kItems < 16) {
      if (plan.has_gap) add_weighted(take_out<kItems>(plan.gap, items), plan.gap_weight, ranks);
    }
    add_runs<kItems>(items, plan, ranks);
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) hn::StoreU(ranks[i], Tag(), out + row + i * kWidth);
  }
}

template <std::size_t... kFewer>
void rank_any(const Arguments& arguments, std::index_sequence<kFewer...> /*sizes*/) {
  RankPlan plan;
  std::memcpy(static_cast<void*>(&plan), arguments.table, sizeof plan);
  ((plan.items == kFewer + 2 ? rank_items<kFewer + 2>(arguments, plan) : void()), ...);
}

inline void rank_permutations(const Arguments& arguments) {
  rank_any(arguments, std::make_index_sequence<15>());
}

}  // namespace river::HWY_NAMESPACE::ranking
HWY_AFTER_NAMESPACE();

#endif
