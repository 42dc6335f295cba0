// What matching the grammar gives: an outline of which tokens make up which form, and the mistakes met.
#pragma once

#include <cstddef>
#include <vector>

#include "lang/scan/token.h"

namespace river::parsing {

// The grammar shows each form's parts.
// clang-format off
enum class Form : char {
  kName, kOperator, kLiteral, kText, kPiece, kParens, kList, kCall, kPostfix, kIndex, kPrefix, kChain,
  kConditional, kBinders, kUnpack,
  kBlock, kIf, kFor, kLet, kRequire, kChange, kCount,
  kStatement, kConflict, kStart, kStartAfter, kSettings, kDimensions, kDimension, kItem, kSingular, kClause,
  kCrowds, kWhere,
};
// clang-format on

struct Part {
  Form form = Form::kName;
  std::size_t first = 0;  // tokens [first, end)
  std::size_t end = 0;
  int height = 0;  // at least that of the syntax tree that it becomes
  std::vector<Part> parts;
};

// What the grammar wanted where it stopped.
// clang-format off
enum class Wanted : char {
  kValue, kName, kPattern, kIn, kThen, kElse, kCloseParen, kCloseBracket, kCloseHole, kCloseQuote,
  kOpenParen, kAssign, kColon, kBlock, kMoveBlock, kBlockEnd, kStatement, kAction, kChange, kPlacing,
  kStatementEnd, kEnd, kModule, kArrow, kBy, kOffshore, kCrossing, kVerb, kCrowd, kRuleCondition,
  kRestOfLine,  // a line ends in a comma or an operator, and the next is a statement of its own
  kLessNesting, kShorterExpression,
};
// clang-format on

// The numbers are indexes of tokens.
struct Mistake {
  Wanted wanted = Wanted::kValue;
  std::size_t at = 0;
  std::size_t statement = 0;  // where the innermost statement or action starts
  std::size_t block = 0;      // with kBlockEnd, the `{`
  bool in_actions = false;
};

struct Outline {
  std::vector<Part> parts;  // broken statements are left out
  std::vector<Mistake> mistakes;
};

enum class Entry { kFile, kExpression, kStart };

// Up to `missing_braces` blocks are taken to end, with a mistake, where their indentation ends.
Outline match_grammar(const Tokens& tokens, Entry entry, int missing_braces);

}  // namespace river::parsing
