#include "lang/grammar/progress.h"

#include <algorithm>
#include <iterator>

#include "lang/parse.h"

namespace river::parsing {
namespace {

// In `entities wolf, goat,` + `boat holds 2` the grammar stops on the second line, but the first is at fault.
// Returns the start of such a second line.
std::optional<std::size_t> swallowed_line(const Tokens& tokens, const Mistake& mistake) {
  std::size_t line = mistake.at;
  while (line > mistake.statement && !tokens[line].starts_line) --line;
  if (line == mistake.statement || !continues_line(tokens[line - 1].kind)) return std::nullopt;
  if (tokens[line].indent > tokens[mistake.statement].indent) return std::nullopt;

  const Kind first = tokens[line].kind;
  bool is_statement =
      opens_statement(first) || first == Kind::kFor || first == Kind::kLet || first == Kind::kRequire;
  for (std::size_t i = line; !ends_statement(tokens[i].kind); ++i) {
    is_statement |= tokens[i].kind == Kind::kUnless;
  }
  // A long list of crowds may well go on to a line with the rule's own `unless`.
  const bool in_rule = !mistake.in_actions && tokens[mistake.statement].kind == Kind::kWord;
  return is_statement && !in_rule ? std::optional(line) : std::nullopt;
}

// Skips the rest of a broken statement, with its blocks and any lines indented under it.
std::size_t end_of_broken_statement(const Progress& progress, std::size_t from) {
  const Tokens& tokens = progress.tokens;
  const std::uint32_t indent = tokens[progress.statement].indent;
  // A `}` in line with the statement is its own, even if its `{` was forgotten.
  const auto is_own_brace = [&](const Token& token) {
    return token.kind == Kind::kCloseBrace && token.starts_line && token.indent == indent &&
           (!progress.block || indent > tokens[progress.block->owner].indent);
  };
  int depth = 0;
  std::size_t i = from;
  for (; tokens[i].kind != Kind::kEnd; ++i) {
    const Kind kind = tokens[i].kind;
    if (kind == Kind::kOpenBrace) {
      ++depth;
    } else if (depth > 0) {
      depth -= kind == Kind::kCloseBrace ? 1 : 0;
    } else if (kind == Kind::kCloseBrace) {
      if (progress.block && !is_own_brace(tokens[i])) break;
    } else if (kind == Kind::kSemicolon) {
      break;
    } else if (kind == Kind::kLineEnd) {
      const Token& next = tokens[i + 1];
      if (next.indent <= indent && !is_own_brace(next) && next.kind != Kind::kUnless) break;
    }
  }
  return i;
}

}  // namespace

void Progress::close_part(Form form, std::size_t first_part, std::size_t first, std::size_t end) {
  std::vector<Part>& parts = outline.parts;
  const std::size_t count = parts.size() - first_part;
  const bool folds = form == Form::kChain || form == Form::kPostfix;
  if (folds && count == 1) return;

  Part whole{form, first, end};
  const auto from = parts.begin() + static_cast<std::ptrdiff_t>(first_part);
  whole.parts.assign(std::make_move_iterator(from), std::make_move_iterator(parts.end()));
  parts.erase(from, parts.end());
  for (const Part& part : whole.parts) whole.height = std::max(whole.height, part.height);
  whole.height += static_cast<int>(form == Form::kChain ? count / 2 : form == Form::kPostfix ? count - 1 : 1);
  if (folds && whole.height > kMaxExpressionHeight) throw Mistake{Wanted::kShorterExpression, first};
  parts.push_back(std::move(whole));
}

bool Progress::block_runs_out(std::size_t token) const {
  if (missing_braces == 0 || !block || !tokens[token].starts_line) return false;
  const std::uint32_t outside = tokens[block->owner].indent;
  if (tokens[token].kind == Kind::kCloseBrace) return tokens[token].indent < outside;
  const bool body_is_set_off =
      tokens[block->brace + 1].kind != Kind::kLineEnd || tokens[block->brace + 2].indent > outside;
  return body_is_set_off && tokens[token].indent <= outside;
}

std::size_t Progress::recover(Mistake mistake) {
  mistake.statement = statement;
  std::size_t next = mistake.at;
  if (mistake.wanted == Wanted::kBlockEnd) {
    missing_braces = std::max(missing_braces - 1, 0);
  } else if (const auto line = swallowed_line(tokens, mistake); line && !is_flawed(tokens[mistake.at].kind)) {
    mistake.wanted = Wanted::kRestOfLine;
    mistake.at = next = *line;
  } else {
    next = end_of_broken_statement(*this, mistake.at);
  }
  // After another mistake, a spare `}` most likely belongs to the statement that was skipped.
  const bool knock_on = tokens[statement].kind == Kind::kCloseBrace && brace_may_be_left_over;
  brace_may_be_left_over = !knock_on;
  if (!knock_on && outline.mistakes.size() < kMaxSyntaxErrors) outline.mistakes.push_back(mistake);
  return outline.mistakes.size() < kMaxSyntaxErrors ? next : tokens.size() - 1;
}

}  // namespace river::parsing
