// A file's `expect` lines.
#pragma once

#include <vector>

#include "compiler/declarations.h"

namespace river::compiling {

std::vector<Expectation> list_expectations(const Declarations& puzzle);

// The values after one line's `with`. Throws a Failure.
std::vector<Override> with_values(const Declarations& puzzle, std::size_t expectation);

Verdict verdict_on(const Compiled& puzzle, std::size_t expectation, const Compiled& subject,
                   const Answers& answers);

}  // namespace river::compiling
