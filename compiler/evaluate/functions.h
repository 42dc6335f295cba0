#pragma once

#include "compiler/evaluate/evaluator.h"

namespace river::compiling {

// Fails unless a `def` or a built-in function has this name.
void check_function_name(Evaluator& in, const syntax::Name& name);

}  // namespace river::compiling
