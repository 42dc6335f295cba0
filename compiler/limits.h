// What keeps any file from hanging the compiler or overflowing its stack. See docs/limits.md.
#pragma once

#include <cstddef>
#include <cstdint>

namespace river {

// Steps of evaluation in one compile: under a second, and enough for 500 jealous couples. Whatever takes
// longer than evaluating a number counts as that many more.
inline constexpr std::int64_t kMaxWork = 20'000'000;

// Expressions, calls and loops inside one another. A function can call itself about a third as deep.
inline constexpr int kMaxDepth = 2500;

// Items in a list, those of inner lists included. A range is one item, as it is never built, and a long
// text is one for each kTextBytesPerItem.
inline constexpr std::int64_t kMaxListItems = 1'000'000;
inline constexpr std::int64_t kTextBytesPerItem = 64;

// Lists inside one another. Walking a list recurses this deep.
inline constexpr int kMaxListDepth = 100;

// As much as a whole file may hold.
inline constexpr std::size_t kMaxTextBytes = 1 << 20;

// Every crossing has a choice for each entity, and by default there is one for every two banks.
inline constexpr std::size_t kMaxEntities = 10'000;
inline constexpr std::size_t kMaxBanks = 1000;

// How many of one counted entity: few enough that no head count can overflow.
inline constexpr std::int64_t kMaxCount = 1'000'000'000'000;

// Far more than a search could get through: each state stores every field, and tries every move.
inline constexpr std::size_t kMaxFields = 100'000;
inline constexpr std::size_t kMaxMoves = 200'000;

// Modules that use one another.
inline constexpr std::size_t kMaxUseDepth = 32;

// More than this many errors are seldom separate mistakes.
inline constexpr std::size_t kMaxErrors = 20;

}  // namespace river
