// The first half of compiling: runs a puzzle's statements, and those of its modules.
#pragma once

#include <memory>

#include "compiler/declarations.h"
#include "compiler/evaluate/errors.h"

namespace river::compiling {

struct Declared {
  std::shared_ptr<Declarations> puzzle;
  Errors errors;
  bool complete = false;  // every statement ran, though some may have failed
};

// The file of `inputs` must have parsed.
Declared declare(const Inputs& inputs);

}  // namespace river::compiling
