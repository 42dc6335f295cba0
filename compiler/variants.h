// One puzzle, with different values of a param that is a number.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/compile.h"

namespace river {

// Empty if the puzzle has a param of this name that is a number. Its default need not be a good value.
std::vector<Diagnostic> check_number_param(const PuzzleText& puzzle, const CompileOptions& options,
                                           const std::string& name);

struct Variant {
  Compiled puzzle;
  bool refused = false;  // its only error is that a check fails, or that the start is unsafe
};

Variant compile_variant(const PuzzleText& puzzle, CompileOptions options, const std::string& name,
                        std::int64_t value);

}  // namespace river
