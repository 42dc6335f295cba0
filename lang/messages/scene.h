// A mistake with the tokens around it, and the guesses at what its writer meant.
#pragma once

#include <optional>
#include <string>

#include "lang/messages/messages.h"

namespace river::parsing {

struct Scene {
  const Tokens& tokens;
  Mistake mistake;
  Entry entry;

  bool wanted(Wanted what) const { return mistake.wanted == what; }
  // Where the grammar stopped, and the tokens on either side. Past either end, they are the kEnd.
  const Token& found() const { return tokens[mistake.at]; }
  const Token& previous() const { return token(mistake.at - 1); }
  const Token& next() const { return token(mistake.at + 1); }
  const Token& token(std::size_t index) const {
    return index < tokens.size() ? tokens[index] : tokens.back();
  }
  const Token& first() const { return tokens[mistake.statement]; }

  // Whether this is a statement of a file, and not an action or a value from the command line.
  bool in_statement() const { return entry == Entry::kFile && !mistake.in_actions; }
  bool in(Kind keyword) const { return in_statement() && first().kind == keyword; }
  // `A verb B …`, which is how any statement without a keyword is read.
  bool in_conflict() const {
    return in_statement() && is_name(first().kind) && !opens_statement(first().kind);
  }
  // Whether the statement has such a token before the mistake.
  bool passed(Kind kind) const;

  bool at_line_end() const {
    return found().kind >= Kind::kLineEnd || (found().kind == Kind::kCloseBrace && found().starts_line);
  }

  // The statement up to the mistake, and up to its end.
  Span before() const { return first().span.through(previous().span); }
  Span whole() const;
  // The found token; or, if that ends the line, the place just after the one before.
  Span place() const;
};

// Each recognises some common slips. They are tried in this order.
using Guess = std::optional<Diagnostic>;
Guess guess_from_layout(const Scene& scene);
Guess guess_from_first_word(const Scene& scene);
Guess guess_in_crossing_layer(const Scene& scene);
Guess guess_from_found_token(const Scene& scene);

// "expected …, but found …", with an example of the statement as its help.
Diagnostic plain_error(const Scene& scene);

// "for example: …", or nothing if no statement opens with that word.
std::string example_of(Kind keyword);

// The error for a word that is a slip away from one of the keywords.
Guess misspelt_keyword(const Token& word, const std::vector<std::string>& keywords);

}  // namespace river::parsing
