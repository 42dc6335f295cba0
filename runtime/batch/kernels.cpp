#include "runtime/batch/kernels.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

// Highway compiles the rest of this file once for each target. These three and the baseline are enough.
#undef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/batch/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "runtime/batch/hash_kernel.h"
#include "runtime/batch/rank_kernel.h"

HWY_BEFORE_NAMESPACE();
namespace river::HWY_NAMESPACE {
namespace {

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

using Inputs = std::array<const std::byte*, 3>;

// Calls `group(inputs, out)` for each group of rows, whose results take `kOutBytes`.
template <std::size_t kOutBytes, class Function>
HWY_INLINE void each_group(const Arguments& arguments, Function group) {
  Inputs in = arguments.in;
  const auto step = arguments.step;
  std::byte* out = arguments.out;
  for (const std::byte* end = out + arguments.groups * kOutBytes; out != end; out += kOutBytes) {
    group(in, out);
    in = {in[0] + step[0], in[1] + step[1], in[2] + step[2]};
  }
}

template <class Function>
HWY_INLINE void numbers(const Arguments& arguments, Function vector) {
  each_group<kGroup * sizeof(Word)>(arguments, [&](const Inputs& in, std::byte* out) HWY_ATTR {
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < kGroup; lane += kLanes) store(vector(in, lane), out, lane);
  });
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

template <class Function>
HWY_INLINE void comparisons(const Arguments& arguments, Function truths) {
  each_group<sizeof(Word)>(arguments, [&](const Inputs& in, std::byte* out) HWY_ATTR {
    store_truths(out, [&](std::size_t lane) HWY_ATTR { return truths(in, lane); });
  });
}

template <Code kCode>
HWY_INLINE Vector combine(Vector a, Vector b) {
  if constexpr (kCode == Code::kAnd) return hn::And(a, b);
  if constexpr (kCode == Code::kOr) return hn::Or(a, b);
  if constexpr (kCode == Code::kAndNot) return hn::AndNot(b, a);
  if constexpr (kCode == Code::kNot) return hn::Not(a);
  if constexpr (kCode == Code::kAdd) return hn::Add(a, b);
  if constexpr (kCode == Code::kSub) return hn::Sub(a, b);
  if constexpr (kCode == Code::kMul) return hn::Mul(a, b);
  if constexpr (kCode == Code::kMin) return hn::Min(a, b);
  if constexpr (kCode == Code::kMax) return hn::Max(a, b);
  if constexpr (kCode == Code::kMinUnsigned) return min_unsigned(a, b);
  return a;
}

template <Code kCode>
void logic(const Arguments& arguments) {
  const Inputs in = arguments.in;
  std::byte* out = arguments.out;
  for (std::size_t lane = 0, end = arguments.groups; lane < end; lane += kLanes) {
    store(combine<kCode>(load(in[0], lane), load(in[1], lane)), out, lane);
  }
}

template <Code kCode>
void arithmetic(const Arguments& arguments) {
  numbers(arguments, [](const Inputs& in, std::size_t lane)
                         HWY_ATTR { return combine<kCode>(load(in[0], lane), load(in[1], lane)); });
}

void equal(const Arguments& arguments) {
  comparisons(arguments, [](const Inputs& in, std::size_t lane)
                             HWY_ATTR { return hn::Eq(load(in[0], lane), load(in[1], lane)); });
}

void less(const Arguments& arguments) {
  comparisons(arguments, [](const Inputs& in, std::size_t lane)
                             HWY_ATTR { return hn::Lt(load(in[0], lane), load(in[1], lane)); });
}

void test(const Arguments& arguments) {
  const Vector mask = splat(arguments.x);
  const Vector wanted = splat(arguments.y);
  comparisons(arguments, [&](const Inputs& in, std::size_t lane)
                             HWY_ATTR { return hn::Eq(hn::And(load(in[0], lane), mask), wanted); });
}

void bit(const Arguments& arguments) {
  comparisons(arguments, [](const Inputs& in, std::size_t lane) HWY_ATTR {
    return hn::Eq(bit_of(load(in[0], lane), load(in[1], lane)), splat(1));
  });
}

void count_masked(const Arguments& arguments) {
  const Vector mask = splat(arguments.x);
  numbers(arguments, [&](const Inputs& in, std::size_t lane) HWY_ATTR {
    return hn::BitCast(kSigned,
                       hn::PopulationCount(hn::BitCast(kUnsigned, hn::And(load(in[0], lane), mask))));
  });
}

void splice(const Arguments& arguments) {
  const int left = static_cast<int>(arguments.x);
  const int right = (32 - left) % 32;
  const Vector mask = splat(arguments.y);
  const auto with = [&](auto moved) HWY_ATTR {
    numbers(arguments, [&](const Inputs& in, std::size_t lane) HWY_ATTR {
      return hn::Xor(load(in[0], lane), hn::And(moved(load(in[1], lane)), mask));
    });
  };
  // Seldom are bits wanted from both ends of the rotation.
  const Word wrapped = (Word{1} << left) - 1;
  if ((arguments.y & wrapped) == 0) {
    with([&](Vector word) HWY_ATTR { return hn::ShiftLeftSame(word, left); });
  } else if ((arguments.y & ~wrapped) == 0) {
    with([&](Vector word) HWY_ATTR { return shift_right(word, right); });
  } else {
    with([&](Vector word)
             HWY_ATTR { return hn::Or(hn::ShiftLeftSame(word, left), shift_right(word, right)); });
  }
}

// Replaces each index by what the table holds there. These are plain loads, as gather instructions are
// slower on AMD processors, and on Intel's with recent microcode.
HWY_INLINE void load_each(const Word* table, Word* indexes, std::size_t lanes) {
  for (const Word* end = indexes + lanes; indexes != end; indexes += kGroup) {
#pragma GCC unroll 32
    for (std::size_t lane = 0; lane < kGroup; ++lane) indexes[lane] = table[indexes[lane]];
  }
}

void gather(const Arguments& arguments) {
  const Vector last = splat(arguments.x);
  numbers(arguments,
          [&](const Inputs& in, std::size_t lane) HWY_ATTR { return min_unsigned(load(in[0], lane), last); });
  load_each(static_cast<const Word*>(arguments.table), reinterpret_cast<Word*>(arguments.out),
            arguments.groups * kGroup);
}

void small_table(const Arguments& arguments) {
  if constexpr (kLanes < 8) {
    gather(arguments);
  } else {
    const Vector table = load(arguments.table, 0);
    const Vector last = splat(arguments.x);
    numbers(arguments, [&](const Inputs& in, std::size_t lane) HWY_ATTR {
      return hn::TableLookupLanes(table, hn::IndicesFromVec(kSigned, min_unsigned(load(in[0], lane), last)));
    });
  }
}

void nibble_table(const Arguments& arguments) {
  const auto* table = static_cast<const std::uint8_t*>(arguments.table);
#if HWY_TARGET == HWY_SCALAR
  numbers(arguments, [&](const Inputs& in, std::size_t lane) {
    const auto word = static_cast<Word>(hn::GetLane(load(in[0], lane)));
    Word result = 0;
    for (int shift = 0; shift < 32; shift += 4) result |= Word{table[word >> shift & 15]} << shift;
    return splat(result);
  });
#else
  const Vector bytes = hn::LoadDup128(kSigned, reinterpret_cast<const std::int32_t*>(table));
  const auto low_nibbles = [&](Vector words) HWY_ATTR {
    return hn::TableLookupBytes(bytes, hn::And(words, splat(0x0F0F0F0F)));
  };
  numbers(arguments, [&](const Inputs& in, std::size_t lane) HWY_ATTR {
    const Vector words = load(in[0], lane);
    return hn::Or(low_nibbles(words), hn::ShiftLeft<4>(low_nibbles(shift_right(words, 4))));
  });
#endif
}

void choose(const Arguments& arguments) {
  numbers(arguments, [](const Inputs& in, std::size_t lane) HWY_ATTR {
    return hn::IfThenElse(load_truths(in[0], lane), load(in[1], lane), load(in[2], lane));
  });
}

void count(const Arguments& arguments) {
  numbers(arguments, [](const Inputs& in, std::size_t lane) HWY_ATTR {
    return hn::Sub(load(in[1], lane), hn::VecFromMask(kSigned, load_truths(in[0], lane)));
  });
}

// Wide numbers are rare, so they go lane by lane through the operators' one definition.
template <class Number>
HWY_INLINE Number lane_of(const std::byte* column, std::size_t lane) {
  return reinterpret_cast<const Number*>(column)[lane];
}

template <class Number, class Function>
HWY_INLINE void each_lane(const Arguments& arguments, Function number) {
  each_group<kGroup * sizeof(Number)>(arguments, [&](const Inputs& in, std::byte* out) HWY_ATTR {
    for (std::size_t lane = 0; lane < kGroup; ++lane) {
      reinterpret_cast<Number*>(out)[lane] = static_cast<Number>(number(in, lane));
    }
  });
}

HWY_INLINE std::int64_t wide_result(Word op, const Inputs& in, std::size_t lane) {
  return fold(static_cast<Op>(op), lane_of<std::int64_t>(in[0], lane), lane_of<std::int64_t>(in[1], lane));
}

void widen(const Arguments& arguments) {
  each_lane<std::int64_t>(arguments, [](const Inputs& in, std::size_t lane)
                                         HWY_ATTR { return lane_of<std::int32_t>(in[0], lane); });
}

void half(const Arguments& arguments) {
  each_lane<std::int32_t>(arguments, [bits = arguments.x](const Inputs& in, std::size_t lane)
                                         HWY_ATTR { return lane_of<std::int64_t>(in[0], lane) >> bits; });
}

void wide(const Arguments& arguments) {
  each_lane<std::int64_t>(arguments, [op = arguments.x](const Inputs& in, std::size_t lane)
                                         HWY_ATTR { return wide_result(op, in, lane); });
}

void wide_compare(const Arguments& arguments) {
  each_group<sizeof(Word)>(arguments, [op = arguments.x](const Inputs& in, std::byte* out) HWY_ATTR {
    Word bits = 0;
    for (std::size_t lane = 0; lane < kGroup; ++lane)
      bits |= static_cast<Word>(wide_result(op, in, lane)) << lane;
    std::memcpy(out, &bits, sizeof bits);
  });
}

void wide_choose(const Arguments& arguments) {
  each_lane<std::int64_t>(arguments, [](const Inputs& in, std::size_t lane) HWY_ATTR {
    Word bits = 0;
    std::memcpy(&bits, in[0], sizeof bits);
    return lane_of<std::int64_t>(in[(bits >> lane & 1) != 0 ? 1 : 2], lane);
  });
}

void wide_gather(const Arguments& arguments) {
  const auto* table = static_cast<const std::int64_t*>(arguments.table);
  each_lane<std::int64_t>(arguments, [&, last = arguments.x](const Inputs& in, std::size_t lane) HWY_ATTR {
    return table[std::min(lane_of<Word>(in[0], lane), last)];
  });
}

Selection select_rows(Mask& mask, std::size_t rows) {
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

void compress_rows(const Selection& selection, const Word* in, Word* out, Edit edit) {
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

void edit_rows(std::size_t rows, const Word* in, Word* out, Edit edit) {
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

void probe_rows(const Word* set, BitKeys keys, std::size_t rows, bool wanted, Mask& mask) {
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

void set_bits(Word* set, BitKeys keys, std::size_t rows, Mask& mask) {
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

void count_bits(const Word* set, std::size_t words, Word* before) {
  Word total = 0;
  for (std::size_t word = 0; word < words; ++word) {
    before[word] = total;
    total += static_cast<Word>(hwy::PopCount(set[word]));
  }
}

void rank_bits(CountedBits set, BitKeys keys, std::span<const Word> rows, Word* ranks) {
  for (const Word row : rows) {
    const Word word = keys.keys[row] >> keys.shift;
    *ranks++ = set.before[word] +
               static_cast<Word>(hwy::PopCount(set.bits[word] & ((Word{1} << keys.bits[row] % 32) - 1)));
  }
}

Word mark_at_most(const Word* values, std::size_t rows, Word most, Mask& mask) {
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

void route_rows(const Word* keys, std::size_t rows, Word owners, Word owner, Mask& mask) {
  mark_rows(rows, mask, [&](std::size_t row) HWY_ATTR {
    const Vector mixed = hn::Mul(shift_right(load(keys, row), kOwnedKeyBits), splat(kGoldenRatio));
    return hn::Eq(shift_right(hn::Mul(shift_right(mixed, 16), splat(owners)), 16), splat(owner));
  });
}

}  // namespace

// Highway's table of targets lives in its library, so this one is filled in by hand.
void describe_kernels(Kernels& kernels) {
  kernels = {hwy::TargetName(HWY_TARGET),
             {logic<Code::kAnd>,
              logic<Code::kOr>,
              logic<Code::kAndNot>,
              logic<Code::kNot>,
              equal,
              less,
              test,
              bit,
              arithmetic<Code::kAdd>,
              arithmetic<Code::kSub>,
              arithmetic<Code::kMul>,
              arithmetic<Code::kMin>,
              arithmetic<Code::kMax>,
              arithmetic<Code::kMinUnsigned>,
              count_masked,
              splice,
              gather,
              small_table,
              nibble_table,
              ranking::rank_permutations,
              arithmetic<Code::kCopy>,
              choose,
              count,
              widen,
              half,
              wide,
              wide_compare,
              wide_choose,
              wide_gather},
             select_rows,
             compress_rows,
             edit_rows,
             probe_rows,
             set_bits,
             count_bits,
             rank_bits,
             hashing::probe_table<false>,
             hashing::probe_table<true>,
             mark_at_most,
             route_rows};
}

}  // namespace river::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace river {

const std::vector<Kernels>& available_kernels() {
  static const std::vector<Kernels> all = [] {
    std::vector<Kernels> found;
    const auto add = [&](void (*describe)(Kernels&), bool supported) {
      if (supported && describe != nullptr && describe != &HWY_STATIC_DISPATCH(describe_kernels)) {
        describe(found.emplace_back());
      }
    };
#if HWY_ARCH_X86
    const bool sse4 =
        __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
    const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                      __builtin_cpu_supports("fma");
    const bool avx3 = avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    add(HWY_CHOOSE_AVX3(describe_kernels), avx3);
    add(HWY_CHOOSE_AVX2(describe_kernels), avx2);
    add(HWY_CHOOSE_SSE4(describe_kernels), sse4);
#endif
    HWY_STATIC_DISPATCH(describe_kernels)(found.emplace_back());
    return found;
  }();
  return all;
}

const Kernels& kernels_named(std::string_view name) {
  const std::vector<Kernels>& all = available_kernels();
  const auto found = name.empty() ? all.begin() : std::ranges::find(all, name, &Kernels::name);
  if (found == all.end())
    throw std::invalid_argument("this machine has no vector target " + std::string(name));
  return *found;
}

}  // namespace river
#endif
