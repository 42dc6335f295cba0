// Probing a HashTable. Part of kernels.cpp, and like it compiled once for each target.
// Nothing here waits on memory or branches on what it finds: a whole bucket is compared at once, and a row
// whose bucket is full of other states is put back in the queue, to try the next once that has been fetched.
#if defined(RIVER_HASH_KERNEL) == defined(HWY_TARGET_TOGGLE)
#ifdef RIVER_HASH_KERNEL
#undef RIVER_HASH_KERNEL
#else
#define RIVER_HASH_KERNEL
#endif

#include <hwy/highway.h>

#include <utility>

#include "runtime/kernels/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace river::HWY_NAMESPACE::hashing {

namespace hn = hwy::HWY_NAMESPACE;

// How many rows ahead a bucket is asked for: enough to keep the memory system busy.
constexpr std::size_t kAhead = 24;

// A bit for each slot of a bucket.
struct Slots {
  std::uint64_t equal = 0;
  std::uint64_t empty = 0;
};

template <std::size_t kSlots>
HWY_INLINE Slots compare(const Word* bucket, const Word* state, std::size_t stride, std::size_t words) {
  const hn::CappedTag<Word, kSlots> tag;
  Slots slots;
  for (std::size_t slot = 0; slot < kSlots; slot += hn::MaxLanes(tag)) {
    auto any = hn::Zero(tag);
    auto differs = hn::Zero(tag);
    for (std::size_t word = 0; word < words; ++word) {
      const auto held = hn::LoadU(tag, bucket + word * kSlots + slot);
      any = hn::Or(any, held);
      differs = hn::Or(differs, hn::Xor(held, hn::Set(tag, state[word * stride])));
    }
    Slots part;
    hn::StoreMaskBits(tag, hn::Eq(differs, hn::Zero(tag)), reinterpret_cast<std::uint8_t*>(&part.equal));
    hn::StoreMaskBits(tag, hn::Eq(any, hn::Zero(tag)), reinterpret_cast<std::uint8_t*>(&part.empty));
    slots.equal |= part.equal << slot;
    slots.empty |= part.empty << slot;
  }
  return slots;
}

// kWords is the width of a state, or 0 for any width.
template <std::size_t kWords, bool kInsert>
void probe_width(std::span<HashTable> tables, const Batch rows, std::size_t any_words, Mask& unknown) {
  const std::size_t words = kWords != 0 ? kWords : any_words;
  constexpr std::size_t kSlots = HashTable::slots(kWords != 0 ? kWords : 99);
  struct Pending {
    Word* bucket;
    std::uint32_t row;
    std::uint32_t table;
  };
  std::array<Pending, kBatch + kAhead> queue;
  const Word* keys = rows.column(words);
  const auto owners = static_cast<Word>(tables.size());
  for (std::uint32_t row = 0; row < rows.count; ++row) {
    const Word table = owners == 1 ? 0 : owner_of(keys[row], owners);
    queue[row] = {tables[table].buckets + (keys[row] & tables[table].mask) * kSlots * words, row, table};
  }
  const auto fetch = [&](const Word* bucket) {
    __builtin_prefetch(bucket);
    for (std::size_t word = 16; word < kSlots * words; word += 16) __builtin_prefetch(bucket + word);
    if (16 % (kSlots * words) != 0) __builtin_prefetch(bucket + kSlots * words - 1);
  };

  std::fill_n(unknown.words.begin(), (rows.count + 63) / 64, 0);
  for (std::size_t count = rows.count, again = 0; count > 0; count = std::exchange(again, 0)) {
    std::fill_n(&queue[count], kAhead, queue[0]);
    for (std::size_t i = 0; i < kAhead; ++i) fetch(queue[i].bucket);
    for (std::size_t i = 0; i < count; ++i) {
      fetch(queue[i + kAhead].bucket);
      const auto [bucket, row, number] = queue[i];
      HashTable& table = tables[number];
      const Slots slots = compare<kSlots>(bucket, rows.data + row, rows.stride, words);
      bool fresh = (slots.equal == 0) & (slots.empty != 0);
      if (HWY_UNLIKELY((slots.equal & slots.empty) != 0)) {
        fresh = !(kInsert ? std::exchange(table.has_zero, true) : table.has_zero);
      } else if constexpr (kInsert) {
        // A state that is not new is written where nobody looks.
        const std::size_t slot = hwy::Num0BitsBelowLS1Bit_Nonzero64(slots.empty | 1U << kSlots);
        const std::array<Word*, 2> places{table.waste, bucket + slot};
        for (std::size_t word = 0; word < words; ++word)
          places[fresh][word * kSlots] = rows.column(word)[row];
        table.size += fresh;
      }
      unknown.words[row / 64] |= std::uint64_t{fresh} << row % 64;
      Word* next = bucket + kSlots * words;
      queue[again] = {next == table.waste ? table.buckets : next, row, number};
      again += (slots.equal | slots.empty) == 0;
    }
  }
}

template <bool kInsert>
void probe_table(std::span<HashTable> tables, const Batch& rows, std::size_t words, Mask& unknown) {
  switch (words) {
    case 1: return probe_width<1, kInsert>(tables, rows, words, unknown);
    case 2: return probe_width<2, kInsert>(tables, rows, words, unknown);
    case 3: return probe_width<3, kInsert>(tables, rows, words, unknown);
    case 4: return probe_width<4, kInsert>(tables, rows, words, unknown);
    default: return probe_width<0, kInsert>(tables, rows, words, unknown);
  }
}

}  // namespace river::HWY_NAMESPACE::hashing
HWY_AFTER_NAMESPACE();

#endif
