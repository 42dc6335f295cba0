// Which line ends end a statement.
#include "lang/scan/token.h"

namespace river::parsing {
namespace {

bool opens_bracket(Kind kind) { return kind == Kind::kOpenParen || kind == Kind::kOpenBracket; }
bool closes_bracket(Kind kind) { return kind == Kind::kCloseParen || kind == Kind::kCloseBracket; }

// No statement starts with one of these. `because` can be a name, so the grammar looks for it instead.
bool continues_previous_line(Kind kind) {
  return is_between(kind, Kind::kThen, Kind::kOr) || kind == Kind::kOpenBrace || kind == Kind::kLineEnd ||
         kind == Kind::kEnd;
}

// A line such as `boat holds` or `entities 3`: no expression has a name and a value side by side.
bool starts_like_statement(const Token& first, const Token& second) {
  return first.starts_line && is_name(first.kind) &&
         (is_name(second.kind) || second.kind == Kind::kNumber || second.kind == Kind::kOpenQuote);
}

// `1.`, `1)`, or a bullet or a line number before a keyword.
bool marks_list_item(const Token& first, const Token& second) {
  if (first.kind == Kind::kNumber && (second.kind == Kind::kDot || second.kind == Kind::kCloseParen))
    return true;
  const bool mark = first.kind == Kind::kNumber || first.kind == Kind::kMinus || first.kind == Kind::kTimes ||
                    first.kind == Kind::kGreater;
  return mark && opens_statement(second.kind);
}

}  // namespace

void mark_unclosed_brackets(Tokens& tokens) {
  std::vector<Token*> open;
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    Token& token = tokens[i];
    if (!open.empty() && token.indent <= open.front()->indent && starts_like_statement(token, tokens[i + 1]))
      open.clear();
    if (opens_bracket(token.kind) || token.kind == Kind::kOpenHole) {
      token.unclosed = token.kind != Kind::kOpenHole;
      open.push_back(&token);
    } else if (token.kind == Kind::kCloseHole) {
      while (open.back()->kind != Kind::kOpenHole) open.pop_back();
      open.pop_back();
    } else if (token.kind == Kind::kOpenBrace || token.kind == Kind::kCloseBrace) {
      open.clear();  // no block stands inside brackets
    } else if (closes_bracket(token.kind) && !open.empty() && open.back()->kind != Kind::kOpenHole) {
      // In `[f(x]` it is the `(` that lacks a partner.
      const Kind partner = token.kind == Kind::kCloseParen ? Kind::kOpenParen : Kind::kOpenBracket;
      if (open.back()->kind != partner && open.size() > 1 && open[open.size() - 2]->kind == partner) {
        open.pop_back();
      }
      open.back()->unclosed = false;
      open.pop_back();
    }
  }
}

Tokens join_lines(const Tokens& tokens, Joining joining) {
  Tokens joined;
  joined.reserve(tokens.size());
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (opens_bracket(token.kind) && !(token.unclosed && joining == Joining::kClosedBracketsOnly)) ++depth;
    if (closes_bracket(token.kind) && depth > 0) --depth;
    if (token.kind == Kind::kLineEnd &&
        (joining == Joining::kEverything || depth > 0 || joined.empty() ||
         continues_line(joined.back().kind) || continues_previous_line(tokens[i + 1].kind))) {
      continue;
    }
    const bool opens =
        joining != Joining::kEverything && (joined.empty() || joined.back().kind == Kind::kLineEnd);
    joined.push_back(token);
    if (opens && token.kind != Kind::kEnd && marks_list_item(token, tokens[i + 1]))
      joined.back().kind = Kind::kStray;
  }
  return joined;
}

}  // namespace river::parsing
