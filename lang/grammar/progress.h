// The state of one run of the grammar, and how it gets going again after a mistake.
#pragma once

#include <optional>

#include "lang/grammar/outline.h"

namespace river::parsing {

struct OpenBlock {
  std::size_t brace = 0;
  std::size_t owner = 0;  // where the statement that it belongs to starts
};

struct Progress {
  const Tokens& tokens;
  int missing_braces = 0;
  Outline outline;
  int nesting = 0;
  std::size_t statement = 0;
  std::optional<OpenBlock> block;
  bool brace_may_be_left_over = false;

  // Wraps the parts from `first_part` on in a new one. Throws a Mistake if that is too tall.
  void close_part(Form form, std::size_t first_part, std::size_t first, std::size_t end);

  // Whether the block's `}` is missing, and was due before this token.
  bool block_runs_out(std::size_t token) const;

  // Records a mistake in the current statement, and returns the token to go on from.
  std::size_t recover(Mistake mistake);
};

}  // namespace river::parsing
