// The one place where the grammar is compiled.
#include <string>

#include "lang/grammar/statements.h"

namespace river::parsing {

Outline match_grammar(const Tokens& tokens, Entry entry, int missing_braces) {
  std::string kinds;
  for (const Token& token : tokens) kinds += static_cast<char>(token.kind);
  grammar::Input in(kinds, "");
  Progress progress{tokens, missing_braces};
  try {
    switch (entry) {
      case Entry::kFile: tao::pegtl::parse<grammar::File>(in, progress); break;
      case Entry::kExpression: tao::pegtl::parse<grammar::LoneExpression>(in, progress); break;
      case Entry::kStart: tao::pegtl::parse<grammar::LoneStart>(in, progress); break;
    }
  } catch (const Mistake& mistake) {
    return {{}, {mistake}};
  }
  return std::move(progress.outline);
}

}  // namespace river::parsing
