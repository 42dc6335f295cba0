// The words that have a meaning of their own.
#pragma once

#include <array>
#include <string_view>

#include "lang/scan/token.h"

namespace river::parsing {

struct Keyword {
  std::string_view text;
  Kind kind;
};

// In alphabetical order, for binary search.
inline constexpr auto kKeywords = std::to_array<Keyword>({
    {"aboard", Kind::kAboard},
    {"after", Kind::kAfter},
    {"and", Kind::kAnd},
    {"anywhere", Kind::kAnywhere},
    {"as", Kind::kAs},
    {"ashore", Kind::kAshore},
    {"at", Kind::kAt},
    {"banks", Kind::kBanks},
    {"because", Kind::kBecause},
    {"boat", Kind::kBoat},
    {"by", Kind::kBy},
    {"const", Kind::kConst},
    {"costs", Kind::kCosts},
    {"crossing", Kind::kCrossing},
    {"def", Kind::kDef},
    {"each", Kind::kEach},
    {"else", Kind::kElse},
    {"entities", Kind::kEntities},
    {"estimate", Kind::kEstimate},
    {"expect", Kind::kExpect},
    {"false", Kind::kFalse},
    {"for", Kind::kFor},
    {"goal", Kind::kGoal},
    {"holds", Kind::kHolds},
    {"if", Kind::kIf},
    {"in", Kind::kIn},
    {"let", Kind::kLet},
    {"move", Kind::kMove},
    {"never", Kind::kNever},
    {"not", Kind::kNot},
    {"offshore", Kind::kOffshore},
    {"on", Kind::kOn},
    {"or", Kind::kOr},
    {"param", Kind::kParam},
    {"puzzle", Kind::kPuzzle},
    {"require", Kind::kRequire},
    {"routes", Kind::kRoutes},
    {"rowed", Kind::kRowed},
    {"show", Kind::kShow},
    {"start", Kind::kStart},
    {"then", Kind::kThen},
    {"true", Kind::kTrue},
    {"unless", Kind::kUnless},
    {"use", Kind::kUse},
    {"var", Kind::kVar},
    {"waits", Kind::kWaits},
    {"with", Kind::kWith},
});

}  // namespace river::parsing
