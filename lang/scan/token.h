// Tokens: the words, numbers and signs of a source.
#pragma once

#include <cstdint>
#include <vector>

#include "lang/source.h"

namespace river::parsing {

// One byte each, so that a row of kinds is a string for the grammar to match. Order matters: see is_between.
// clang-format off
enum class Kind : char {
  // Names, including every keyword that is one only where the grammar expects it.
  kWord,
  kAboard, kAfter, kAnywhere, kAs, kAshore, kBecause, kBy, kCosts, kCrossing, kHolds, kLet, kOffshore, kOn,
  kRequire, kRowed, kWaits, kWith,
  // Those of them that open a statement.
  kBanks, kBoat, kConst, kDef, kEach, kEntities, kEstimate, kExpect, kGoal, kMove, kNever, kParam, kPuzzle,
  kRoutes, kShow, kStart, kUse, kVar,
  // Reserved words.
  kTrue, kFalse, kNot, kIf, kFor, kUnless,
  // A line that ends in one of these, down to kColon, goes on.
  kThen, kElse, kAnd, kOr, kIn, kAt,
  kEqual, kNotEqual, kLess, kLessEqual, kGreater, kGreaterEqual,
  kRange, kPlus, kMinus, kTimes, kSlash, kPercent, kArrow, kBothWays,
  kAssign, kPlusAssign, kMinusAssign, kComma, kColon,

  kDot, kOpenParen, kCloseParen, kOpenBracket, kCloseBracket, kOpenBrace, kCloseBrace,
  kNumber, kRawText,
  // "jug {j}" is kOpenQuote, kPiece, kOpenHole, kWord, kCloseHole, kCloseQuote.
  kOpenQuote, kPiece, kOpenHole, kCloseHole, kCloseQuote,
  // No rule accepts these. Each is a token so that its error can name it.
  kStray, kBadEscape, kBadNumber, kForeignText, kForeignComment, kUnclosedText, kUnclosedRawText,
  // What ends a statement. The last token is always kEnd.
  kSemicolon, kLineEnd, kEnd,
};
// clang-format on

constexpr bool is_between(Kind kind, Kind first, Kind last) { return first <= kind && kind <= last; }
constexpr bool is_name(Kind kind) { return is_between(kind, Kind::kWord, Kind::kVar); }
constexpr bool is_word(Kind kind) { return is_between(kind, Kind::kWord, Kind::kAt); }
constexpr bool is_reserved(Kind kind) { return is_between(kind, Kind::kTrue, Kind::kAt); }
constexpr bool opens_statement(Kind kind) { return is_between(kind, Kind::kBanks, Kind::kVar); }
constexpr bool continues_line(Kind kind) { return is_between(kind, Kind::kThen, Kind::kColon); }
constexpr bool is_flawed(Kind kind) { return is_between(kind, Kind::kStray, Kind::kUnclosedRawText); }
constexpr bool ends_statement(Kind kind) { return kind >= Kind::kSemicolon || kind == Kind::kCloseBrace; }

struct Token {
  Span span;
  Kind kind = Kind::kEnd;
  // Layout means nothing in a correct file. It tells where a broken statement was meant to end.
  bool starts_line = false;
  bool unclosed = false;     // a `(` or `[` that nothing closes
  std::uint32_t indent = 0;  // of the token's line
};

using Tokens = std::vector<Token>;

// Every token, with each line end, and without comments.
Tokens scan(const Source& source);

// Sets Token::unclosed.
void mark_unclosed_brackets(Tokens& tokens);

enum class Joining {
  kByTheRules,
  kClosedBracketsOnly,  // so that one forgotten `)` does not swallow the rest of the file
  kEverything,          // for a lone expression
};

// Drops the line ends that end no statement.
Tokens join_lines(const Tokens& tokens, Joining joining);

}  // namespace river::parsing
