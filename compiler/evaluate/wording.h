// Values, places and pieces of source, in words.
#pragma once

#include <string>
#include <vector>

#include "compiler/declarations.h"
#include "text/figures.h"

namespace river::compiling {

// A longer range is written `a..b`, so that it is never built.
inline constexpr std::int64_t kLongestListedRange = 100;

// A constant as a file would write it, as `{}` shows it, and cut short for a message.
// The first two stop just past kMaxTextBytes.
std::string spell(const Declarations& puzzle, const Value& value);
std::string display(const Declarations& puzzle, const Value& value);
std::string abridge(const Declarations& puzzle, const Value& value);

Datum to_datum(const Declarations& puzzle, const Value& value);

// "a number", "text", "an entity"
std::string_view a_type(Type type);

// "on the left bank", "at island", "in the raft"
std::string at_place(const Declarations& puzzle, const Value& place);

// "1 monk", "3 monks", "goat"
std::string some_of(const Entity& entity, std::int64_t count);

// "a, b and c"
std::string listing(const std::vector<std::string>& items, std::string_view last_joint = "and");

// "i = 1, j = 2", for the bindings of this scope alone.
std::string bindings_of(const Declarations& puzzle, const Scope& scope);

// Source text without its comments and line ends.
std::string one_line(Span span);

// "did you mean `goat`?", or nothing.
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

}  // namespace river::compiling
