// From text to syntax trees. These functions report mistakes in their result, and throw nothing.
#pragma once

#include <cstddef>
#include <vector>

#include "lang/diagnostic.h"
#include "lang/source.h"
#include "lang/syntax.h"

namespace river {

// Expressions, blocks and `else if`s inside one another. It bounds the parser's stack.
inline constexpr int kMaxNesting = 200;
// The height of an expression's tree, to which each term of `1 + 1 + …` adds one. It bounds the stack of
// whatever walks the tree. Lists are flat, so they may be of any length.
inline constexpr int kMaxExpressionHeight = 1000;
// A name is copied into every field and label that it is part of. This is 80 letters of most scripts.
inline constexpr std::size_t kMaxNameBytes = 250;
// More than this many errors are seldom separate mistakes, so parsing stops.
inline constexpr std::size_t kMaxSyntaxErrors = 20;

template <class Tree>
struct Parsed {
  SourcePtr source;  // keeps the tree's spans valid
  Tree tree{};       // not to be compiled unless ok()
  std::vector<Diagnostic> errors;
  // The only mistake is that the text ends inside a block, bracket, `"""` text or continued line.
  bool incomplete = false;

  bool ok() const { return errors.empty(); }
};

using ParsedFile = Parsed<std::vector<syntax::Statement>>;
using ParsedExpression = Parsed<syntax::ExprPtr>;
using ParsedStart = Parsed<syntax::Statement>;

ParsedFile parse_file(SourcePtr source);

// The value of -D or --goal.
ParsedExpression parse_expression(SourcePtr source);

// The value of --start: what follows the word `start`. The statement is a Start or a StartAfter.
ParsedStart parse_start(SourcePtr source);

}  // namespace river
