// The wording of syntax errors.
#pragma once

#include <string>

#include "lang/diagnostic.h"
#include "lang/grammar/outline.h"

namespace river::parsing {

Diagnostic describe(const Mistake& mistake, const Tokens& tokens, Entry entry);

// For a token that is_flawed.
Diagnostic describe_flawed(const Token& token);

// For a source with a flaw.
Diagnostic describe_unreadable(const Source& source);

// The user's own text, on one line and short enough to quote in a message.
std::string brief(Span span);

}  // namespace river::parsing
