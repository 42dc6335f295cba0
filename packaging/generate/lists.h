// The lists of commands, options, keywords and modules, in the forms that this folder's templates take.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace river::packaging {

// What stands for each @NAME@ in a template.
using Blanks = std::map<std::string, std::string>;

Blanks man_blanks();
Blanks completion_blanks();
Blanks highlighting_blanks();

std::string replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace river::packaging
