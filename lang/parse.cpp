// Text is scanned into tokens (scan/), which are matched into an outline (grammar/). The outline becomes
// the syntax tree (tree/), and its mistakes become diagnostics (messages/).
#include "lang/parse.h"

#include <algorithm>
#include <tuple>

#include "lang/messages/messages.h"
#include "lang/tree/builder.h"

namespace river {
namespace {

using parsing::Entry;
using parsing::Kind;
using parsing::Token;
using parsing::Tokens;

// Whether more lines could mend this mistake.
bool only_ran_out(const parsing::Mistake& mistake, const Tokens& tokens) {
  using parsing::Wanted;
  if (tokens[mistake.at].kind == Kind::kUnclosedRawText) return true;
  if (tokens[mistake.at].kind != Kind::kEnd || mistake.at == 0) return false;
  return mistake.wanted == Wanted::kBlockEnd || mistake.wanted == Wanted::kMoveBlock ||
         continues_line(tokens[mistake.at - 1].kind) ||
         std::any_of(&tokens[mistake.statement], &tokens[mistake.at],
                     [](const Token& token) { return token.unclosed; });
}

int count_missing_braces(const Tokens& tokens) {
  int open = 0;
  for (const Token& token : tokens) {
    if (token.kind == Kind::kOpenBrace) ++open;
    if (token.kind == Kind::kCloseBrace && open > 0) --open;
  }
  return open;
}

void put_in_order(std::vector<Diagnostic>& errors) {
  std::stable_sort(errors.begin(), errors.end(), [](const Diagnostic& a, const Diagnostic& b) {
    return std::tie(a.place.line, a.place.column) < std::tie(b.place.line, b.place.column);
  });
  if (errors.size() < kMaxSyntaxErrors) return;
  errors.resize(kMaxSyntaxErrors);
  errors.back().with_note("any errors after this one are not shown");
}

// `add(tree, builder, part)` takes in each part at the top of the outline.
template <class Tree, class Add>
Parsed<Tree> parse_entry(SourcePtr source, Entry entry, Add add) {
  using parsing::Joining;
  Parsed<Tree> result{std::move(source)};
  if (result.source->flaw() != Source::Flaw::kNone) {
    result.errors.push_back(parsing::describe_unreadable(*result.source));
    return result;
  }

  Tokens scanned = parsing::scan(*result.source);
  mark_unclosed_brackets(scanned);
  Tokens tokens = join_lines(scanned, entry == Entry::kFile ? Joining::kByTheRules : Joining::kEverything);
  parsing::Outline outline = match_grammar(tokens, entry, 0);
  if (!outline.mistakes.empty()) {
    result.incomplete = std::all_of(outline.mistakes.begin(), outline.mistakes.end(),
                                    [&](const auto& mistake) { return only_ran_out(mistake, tokens); });
    // Match again, ending what was left open where the layout suggests, so that one slip is one error.
    if (entry == Entry::kFile) {
      tokens = join_lines(scanned, Joining::kClosedBracketsOnly);
      outline = match_grammar(tokens, entry, count_missing_braces(tokens));
    }
  }

  parsing::TreeBuilder builder(tokens, result.errors);
  for (const parsing::Part& part : outline.parts) add(result.tree, builder, part);
  if (!result.errors.empty()) result.incomplete = false;
  for (const parsing::Mistake& mistake : outline.mistakes)
    result.errors.push_back(describe(mistake, tokens, entry));
  put_in_order(result.errors);
  return result;
}

}  // namespace

ParsedFile parse_file(SourcePtr source) {
  return parse_entry<std::vector<syntax::Statement>>(
      std::move(source), Entry::kFile,
      [](auto& tree, auto& builder, const auto& part) { tree.push_back(builder.statement(part)); });
}

ParsedExpression parse_expression(SourcePtr source) {
  return parse_entry<syntax::ExprPtr>(
      std::move(source), Entry::kExpression,
      [](auto& tree, auto& builder, const auto& part) { tree = builder.expression(part); });
}

ParsedStart parse_start(SourcePtr source) {
  return parse_entry<syntax::Statement>(
      std::move(source), Entry::kStart,
      [](auto& tree, auto& builder, const auto& part) { tree = builder.statement(part); });
}

}  // namespace river
