// Turns an outline into the syntax tree, and reports what the grammar accepts only to explain it better.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lang/diagnostic.h"
#include "lang/grammar/outline.h"
#include "lang/parse.h"
#include "lang/syntax.h"

namespace river::parsing {

class TreeBuilder {
 public:
  TreeBuilder(const Tokens& tokens, std::vector<Diagnostic>& errors) : tokens_(tokens), errors_(errors) {}

  syntax::ExprPtr expression(const Part& part);
  syntax::Statement statement(const Part& part);

 private:
  using Parts = std::span<const Part>;

  Span span(const Part& part) const { return tokens_[part.first].span.through(tokens_[part.end - 1].span); }
  Kind first_kind(const Part& part) const { return tokens_[part.first].kind; }
  void report(Span place, std::string message, std::string label, std::string help = {}) {
    if (errors_.size() >= kMaxSyntaxErrors) return;
    errors_.push_back(
        error_at(place, std::move(message)).with_label(std::move(label)).with_help(std::move(help)));
  }

  // literals.cpp
  syntax::Name name(const Part& part);
  syntax::Expr::Node literal(const Token& token);
  syntax::Text text(const Part& part);
  std::string raw_text(Span quoted);

  // expressions.cpp
  syntax::Expr::Node expression_node(const Part& part);
  std::vector<syntax::ExprPtr> expressions(Parts parts);
  syntax::Expr::Node call(const Part& part);
  syntax::ExprPtr postfix(const Part& part);
  syntax::ExprPtr chain(const Part& part);
  void check_unchained(const Part& part);
  void check_last_operand(const Part& whole);
  syntax::Pattern pattern(const Part& part);
  syntax::Binders binders(const Part& part);

  // statements.cpp
  template <class Item>
  Item item(const Part& part);
  template <class Item>
  std::vector<Item> block(const Part& part);
  syntax::Action::Node change(const Part& part);
  void check_assignment(const syntax::Assign& assign, Span sign);
  syntax::Statement::Node keyword_statement(const Part& part);
  syntax::Statement::Node start(const Part& part);
  std::vector<syntax::Setting> settings(const Part* part);
  std::vector<syntax::Dimension> dimensions(const Part* part);
  syntax::Def def(const Part& part);
  syntax::Use use(const Part& part);
  syntax::Move move(const Part& part);

  // crossing.cpp
  syntax::Banks banks(const Part& part);
  syntax::Routes routes(const Part& part);
  syntax::Entities entities(const Part& part);
  syntax::Boat boat(const Part& part);
  syntax::BoatClause::Node boat_clause(const Part& part);
  std::optional<syntax::Where> where(const Part* part);
  syntax::Conflict conflict(const Part& part);
  syntax::Never never(const Part& part);

  const Tokens& tokens_;
  std::vector<Diagnostic>& errors_;
};

// The first of a part's own parts that has the form, or null.
inline const Part* find_part(const Part& whole, Form form) {
  for (const Part& part : whole.parts) {
    if (part.form == form) return &part;
  }
  return nullptr;
}

}  // namespace river::parsing
