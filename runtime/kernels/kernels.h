// The loops over columns. They are compiled once for each instruction set, and chosen at run time.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/kernels/rows.h"
#include "runtime/model/ops.h"

namespace river {

// A column holds truths (one bit a row), narrow numbers (32 bits) or wide ones (64 bits).
enum class Code : std::uint8_t {
  kAnd,  // truths to truth
  kOr,
  kAndNot,  // a and not b
  kNot,
  kEqual,  // narrow to truth
  kLess,
  kTest,  // (a & x) == y
  kBit,   // bit b % 32 of a
  kAdd,   // narrow to narrow
  kSub,
  kMul,
  kMin,
  kMax,
  kMinUnsigned,
  kCountBits,    // those of a & x
  kSplice,       // a ^ (rotate_left(b, x) & y): both reads a field and writes one
  kGather,       // table[min(a, x)]
  kSmallTable,   // the same from at most 8 entries
  kNibbleTable,  // each four bits of a, looked up in a table of 16 bytes
  kRank,         // of the permutation in the four-bit digits of a and then b; the table is a RankPlan
  kCopy,
  kSelect,  // truth a picks b or c
  kCount,   // b, plus 1 where truth a holds
  kWiden,
  kHalf,         // wide to narrow: a >> x
  kWide,         // the Op x on wide numbers
  kWideCompare,  // the same, to a truth
  kWideSelect,
  kWideGather,
};

inline constexpr std::size_t kCodes = static_cast<std::size_t>(Code::kWideGather) + 1;

struct Arguments {
  std::byte* out;
  std::array<const std::byte*, 3> in;
  std::array<std::uint32_t, 3> step;  // bytes from one group to the next: 0 for a constant
  std::uint32_t groups;
  Word x;
  Word y;
  const void* table;
};

// A permutation's Lehmer digit i counts the earlier items that are less than item i, from 0 to i. Runs of
// digits are summed in a byte, and the rank is a weighted sum of those.
inline constexpr std::array<Word, 8> kRankRuns{1, 5, 7, 9, 11, 13, 15, 16};

struct RankPlan {
  Word items = 0;  // from 2 to 16, not counting the gap
  bool has_gap = false;
  Word gap = 0;         // this value is taken out first
  Word gap_weight = 0;  // of its place
  bool halve = false;   // leaves out digit 1, which a known parity gives
  std::array<Word, kRankRuns.size() - 1> weights{};
};

// The rows that a mask picks.
struct Selection {
  const std::uint8_t* bytes = nullptr;
  std::array<std::uint64_t, kBatch / 512> busy{};  // which bytes of the mask are not 0
  std::size_t count = 0;
};

// ((word & keep) + add) ^ flip. It is the whole effect of most moves.
struct Edit {
  Word keep = ~Word{0};
  Word add = 0;
  Word flip = 0;
};

// Where a set of bits keeps each row's bit: in word `keys >> shift`, at `bits % 32`.
struct BitKeys {
  const Word* keys;
  const Word* bits;
  int shift;
};

// A set of bits with, for each word, the number of bits set in all earlier words.
struct CountedBits {
  const Word* bits;
  const Word* before;
};

// Whole states in buckets. A bucket holds word 0 of each of its slots, then word 1, and so on. Slots fill in
// order, and an empty one is all zeros, so the state that is all zeros has a flag instead.
struct alignas(64) HashTable {
  Word* buckets = nullptr;
  Word* waste = nullptr;  // one more bucket, after the last
  std::size_t mask = 0;   // the number of buckets, less 1
  std::size_t size = 0;
  bool has_zero = false;

  static constexpr std::size_t slots(std::size_t words) { return words <= 2 ? 8 : 4; }
};

// 0, 1, 2, …: compressing this column lists the rows of a selection.
inline constexpr auto kRowNumbers = [] {
  std::array<Word, kStride> numbers{};
  for (Word row = 0; row < kStride; ++row) numbers[row] = row;
  return numbers;
}();

struct Kernels {
  std::string_view name;
  std::array<void (*)(const Arguments&), kCodes> run;

  // Also clears the mask past `rows`.
  Selection (*select)(Mask& mask, std::size_t rows);
  // `out` may be `in`.
  void (*compress)(const Selection& selection, const Word* in, Word* out, Edit edit);
  void (*edit)(std::size_t rows, const Word* in, Word* out, Edit edit);
  // Marks the rows whose bit is `wanted`.
  void (*probe)(const Word* set, BitKeys keys, std::size_t rows, bool wanted, Mask& mask);
  // Sets each row's bit, and marks the rows that found it clear.
  void (*set_bits)(Word* set, BitKeys keys, std::size_t rows, Mask& mask);
  void (*count_bits)(const Word* set, std::size_t words, Word* before);
  // For each of the listed rows, how many bits are set before its own.
  void (*rank_bits)(CountedBits set, BitKeys keys, std::span<const Word> rows, Word* ranks);
  // Both mark the rows that were not in the table of their owner. Their hash follows their words.
  void (*find_hashed)(std::span<HashTable> tables, const Batch& rows, std::size_t words, Mask& mask);
  void (*insert_hashed)(std::span<HashTable> tables, const Batch& rows, std::size_t words, Mask& mask);
  // Marks the rows whose number is at most `most`, and returns the least of the others.
  Word (*mark_at_most)(const Word* numbers, std::size_t rows, Word most, Mask& mask);
  // Marks the rows for which `owner_of` gives this owner.
  void (*route)(const Word* keys, std::size_t rows, Word owners, Word owner, Mask& mask);
};

// Which of several threads may write where this key points. Keys that differ only in their low bits share
// cache lines, and so share an owner.
inline constexpr int kOwnedKeyBits = 12;
inline constexpr Word kGoldenRatio = 0x9E3779B1;
inline Word owner_of(Word key, Word owners) {
  return ((key >> kOwnedKeyBits) * kGoldenRatio >> 16) * owners >> 16;
}

// Those that this machine can run, best first.
const std::vector<Kernels>& available_kernels();

// The best if `name` is empty; throws std::invalid_argument if this machine has none of that name.
const Kernels& kernels_named(std::string_view name);

// Calls `visit(row)` for each selected row.
template <class Visit>
void for_each_row(const Selection& selection, Visit visit) {
  for (std::size_t block = 0; block < selection.busy.size(); ++block) {
    for (std::uint64_t busy = selection.busy[block]; busy != 0; busy &= busy - 1) {
      const std::size_t byte = block * 64 + std::countr_zero(busy);
      for (unsigned rest = selection.bytes[byte]; rest != 0; rest &= rest - 1)
        visit(byte * 8 + std::countr_zero(rest));
    }
  }
}

// Keeps the selected rows in the first `columns` columns.
inline void keep_rows(const Kernels& kernels, Mask& mask, Batch& rows, std::size_t columns) {
  const Selection selection = kernels.select(mask, rows.count);
  if (selection.count == rows.count) return;
  for (std::size_t i = 0; i < columns; ++i) kernels.compress(selection, rows.column(i), rows.column(i), {});
  rows.count = selection.count;
}

}  // namespace river
