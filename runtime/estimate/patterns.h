// Chooses which fields each table keeps.
#pragma once

#include <vector>

#include "runtime/estimate/tokens.h"

namespace river {

inline constexpr double kFirstTableEntries = 0x1p16;

struct Pattern {
  Fields fields;   // sorted
  Fields charged;  // a move costs something here only if it changes one of these; if empty, always

  // If given, a move is charged instead where one of those fields has the move's value in this list.
  std::vector<std::int64_t> places;

  bool operator==(const Pattern&) const = default;
};

// Patterns whose tables may be added, because no move is charged to two of them.
using PatternSum = std::vector<Pattern>;

// The bound is the greatest of the sums. Each table has at most `most_entries`.
std::vector<PatternSum> token_patterns(const TokenModel& tokens, double most_entries);
std::vector<PatternSum> field_patterns(const Model& model, double most_entries);

// The Model with all other fields hidden: what a guard or a rule asks about them is taken to hold.
Model abstraction(const Model& model, const Pattern& pattern);

// The entries in the pattern's table; infinite if it could have none.
double table_size(const Model& model, const Fields& fields);

}  // namespace river
