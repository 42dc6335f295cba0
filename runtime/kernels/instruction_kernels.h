// The instructions of a Program. Part of kernels.cpp, and like it compiled once for each target.
#if defined(RIVER_INSTRUCTION_KERNELS) == defined(HWY_TARGET_TOGGLE)
#ifdef RIVER_INSTRUCTION_KERNELS
#undef RIVER_INSTRUCTION_KERNELS
#else
#define RIVER_INSTRUCTION_KERNELS
#endif

#include "runtime/kernels/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace river::HWY_NAMESPACE {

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

inline void equal(const Arguments& arguments) {
  comparisons(arguments, [](const Inputs& in, std::size_t lane)
                             HWY_ATTR { return hn::Eq(load(in[0], lane), load(in[1], lane)); });
}

inline void less(const Arguments& arguments) {
  comparisons(arguments, [](const Inputs& in, std::size_t lane)
                             HWY_ATTR { return hn::Lt(load(in[0], lane), load(in[1], lane)); });
}

inline void test(const Arguments& arguments) {
  const Vector mask = splat(arguments.x);
  const Vector wanted = splat(arguments.y);
  comparisons(arguments, [&](const Inputs& in, std::size_t lane)
                             HWY_ATTR { return hn::Eq(hn::And(load(in[0], lane), mask), wanted); });
}

inline void bit(const Arguments& arguments) {
  comparisons(arguments, [](const Inputs& in, std::size_t lane) HWY_ATTR {
    return hn::Eq(bit_of(load(in[0], lane), load(in[1], lane)), splat(1));
  });
}

inline void count_masked(const Arguments& arguments) {
  const Vector mask = splat(arguments.x);
  numbers(arguments, [&](const Inputs& in, std::size_t lane) HWY_ATTR {
    return hn::BitCast(kSigned,
                       hn::PopulationCount(hn::BitCast(kUnsigned, hn::And(load(in[0], lane), mask))));
  });
}

inline void splice(const Arguments& arguments) {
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

inline void gather(const Arguments& arguments) {
  const Vector last = splat(arguments.x);
  numbers(arguments,
          [&](const Inputs& in, std::size_t lane) HWY_ATTR { return min_unsigned(load(in[0], lane), last); });
  load_each(static_cast<const Word*>(arguments.table), reinterpret_cast<Word*>(arguments.out),
            arguments.groups * kGroup);
}

inline void small_table(const Arguments& arguments) {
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

inline void nibble_table(const Arguments& arguments) {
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

inline void choose(const Arguments& arguments) {
  numbers(arguments, [](const Inputs& in, std::size_t lane) HWY_ATTR {
    return hn::IfThenElse(load_truths(in[0], lane), load(in[1], lane), load(in[2], lane));
  });
}

inline void count(const Arguments& arguments) {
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

inline void widen(const Arguments& arguments) {
  each_lane<std::int64_t>(arguments, [](const Inputs& in, std::size_t lane)
                                         HWY_ATTR { return lane_of<std::int32_t>(in[0], lane); });
}

inline void half(const Arguments& arguments) {
  each_lane<std::int32_t>(arguments, [bits = arguments.x](const Inputs& in, std::size_t lane)
                                         HWY_ATTR { return lane_of<std::int64_t>(in[0], lane) >> bits; });
}

inline void wide(const Arguments& arguments) {
  each_lane<std::int64_t>(arguments, [op = arguments.x](const Inputs& in, std::size_t lane)
                                         HWY_ATTR { return wide_result(op, in, lane); });
}

inline void wide_compare(const Arguments& arguments) {
  each_group<sizeof(Word)>(arguments, [op = arguments.x](const Inputs& in, std::byte* out) HWY_ATTR {
    Word bits = 0;
    for (std::size_t lane = 0; lane < kGroup; ++lane)
      bits |= static_cast<Word>(wide_result(op, in, lane)) << lane;
    std::memcpy(out, &bits, sizeof bits);
  });
}

inline void wide_choose(const Arguments& arguments) {
  each_lane<std::int64_t>(arguments, [](const Inputs& in, std::size_t lane) HWY_ATTR {
    Word bits = 0;
    std::memcpy(&bits, in[0], sizeof bits);
    return lane_of<std::int64_t>(in[(bits >> lane & 1) != 0 ? 1 : 2], lane);
  });
}

inline void wide_gather(const Arguments& arguments) {
  const auto* table = static_cast<const std::int64_t*>(arguments.table);
  each_lane<std::int64_t>(arguments, [&, last = arguments.x](const Inputs& in, std::size_t lane) HWY_ATTR {
    return table[std::min(lane_of<Word>(in[0], lane), last)];
  });
}

}  // namespace river::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
