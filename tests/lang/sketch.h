// Syntax trees as text, with every grouping shown, so that a test can state a whole tree in one line.
#pragma once

#include <string>
#include <vector>

#include "lang/syntax.h"

namespace river {

std::string sketch(const syntax::ExprPtr& expression);
std::string sketch(const std::vector<syntax::Statement>& statements);

}  // namespace river
