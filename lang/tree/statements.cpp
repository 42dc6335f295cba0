// Actions, and the statements outside the crossing layer.
#include <fmt/format.h>

#include <type_traits>

#include "lang/tree/builder.h"

namespace river::parsing {

template <class Item>
Item TreeBuilder::item(const Part& part) {
  const Parts parts = part.parts;
  if (part.form == Form::kFor)
    return {span(part), syntax::For<Item>{binders(parts[0]), block<Item>(parts[1])}};
  if (part.form == Form::kIf) {
    syntax::If<Item> choice{expression(parts[0]), block<Item>(parts[1])};
    if (parts.size() > 2) choice.else_body = block<Item>(parts[2]);
    return {span(part), std::move(choice)};
  }
  if constexpr (std::is_same_v<Item, syntax::Action>) {
    if (part.form == Form::kLet) return {span(part), syntax::Let{name(parts[0]), expression(parts[1])}};
    if (part.form == Form::kRequire) return {span(part), syntax::Require{expression(parts[0])}};
    return {span(part), change(part)};
  } else {
    if (part.form == Form::kConflict) return {span(part), conflict(part)};
    return {span(part), part.form == Form::kStatement ? keyword_statement(part) : start(part)};
  }
}

// A block, or the `if` after an `else`.
template <class Item>
std::vector<Item> TreeBuilder::block(const Part& part) {
  std::vector<Item> items;
  for (const Part& inner : part.form == Form::kBlock ? Parts(part.parts) : Parts(&part, 1)) {
    items.push_back(item<Item>(inner));
  }
  return items;
}

syntax::Statement TreeBuilder::statement(const Part& part) { return item<syntax::Statement>(part); }

syntax::Action::Node TreeBuilder::change(const Part& part) {
  const Part* count = find_part(part, Form::kCount);
  const Part* sign = find_part(part, Form::kOperator);
  const Parts left(count != nullptr ? count + 1 : part.parts.data(), sign);
  const Parts right(sign + 1, part.parts.data() + part.parts.size());
  const Kind kind = first_kind(*sign);
  if (kind == Kind::kAt) {
    return syntax::Put{count != nullptr ? expression(count->parts[0]) : nullptr, expression(left[0]),
                       expression(right[0])};
  }

  if (count != nullptr)
    report(span(*count), "a count goes with `at`, not with `=`", "is a comma missing after this?");
  syntax::Assign assign{expressions(left), syntax::AssignOp::kSet, expressions(right)};
  if (kind == Kind::kPlusAssign) assign.op = syntax::AssignOp::kAdd;
  if (kind == Kind::kMinusAssign) assign.op = syntax::AssignOp::kSubtract;
  check_assignment(assign, span(*sign));
  return assign;
}

void TreeBuilder::check_assignment(const syntax::Assign& assign, Span sign) {
  for (const syntax::ExprPtr& target : assign.targets) {
    const syntax::Expr* base = target.get();
    while (const auto* index = std::get_if<syntax::Index>(&base->node)) base = index->list.get();
    if (!std::holds_alternative<syntax::Reference>(base->node)) {
      report(target->span, "only a variable, or an item of one, can be changed", "this is not a variable");
    }
  }
  if (assign.targets.size() != assign.values.size()) {
    report(
        sign, fmt::format("the two sides of `{}` do not match", sign.text()),
        fmt::format("{} on the left, but {} on the right", assign.targets.size(), assign.values.size()),
        "write one value for each variable, as in `a, b = b, a`; put a line end or `;` between two actions");
  } else if (assign.targets.size() > 1 && assign.op != syntax::AssignOp::kSet) {
    report(sign, fmt::format("`{}` changes one variable at a time", sign.text()), "",
           "give each variable a line of its own");
  }
}

syntax::Statement::Node TreeBuilder::keyword_statement(const Part& part) {
  const Parts parts = part.parts;
  switch (first_kind(part)) {
    case Kind::kPuzzle: return syntax::Puzzle{expression(parts[0])};
    case Kind::kParam: return syntax::Param{name(parts[0]), expression(parts[1])};
    case Kind::kConst: return syntax::Const{name(parts[0]), expression(parts[1])};
    case Kind::kDef: return def(part);
    case Kind::kUse: return use(part);
    case Kind::kBanks: return banks(part);
    case Kind::kRoutes: return routes(part);
    case Kind::kEntities: return entities(part);
    case Kind::kBoat: return boat(part);
    case Kind::kNever: return never(part);
    case Kind::kEach: return syntax::EachCrossing{block<syntax::Action>(parts[0])};
    case Kind::kVar:
      return syntax::Var{name(parts[0]), dimensions(find_part(part, Form::kDimensions)),
                         expression(parts[parts.size() - 2]), expression(parts.back())};
    case Kind::kMove: return move(part);
    case Kind::kStart: return start(parts[0]);
    case Kind::kGoal: return syntax::Goal{expression(parts[0])};
    case Kind::kEstimate: return syntax::Estimate{expression(parts[0])};
    case Kind::kShow: return syntax::Show{expression(parts[0])};
    default: return syntax::Expect{expression(parts[0]), settings(find_part(part, Form::kSettings))};
  }
}

syntax::Statement::Node TreeBuilder::start(const Part& part) {
  if (part.form == Form::kStartAfter) return syntax::StartAfter{expression(part.parts[0])};
  syntax::Start result;
  for (const Part& inner : part.parts) result.items.push_back(item<syntax::Action>(inner));
  return result;
}

std::vector<syntax::Setting> TreeBuilder::settings(const Part* part) {
  std::vector<syntax::Setting> result;
  for (std::size_t i = 0; part != nullptr && i < part->parts.size(); i += 2) {
    result.push_back({name(part->parts[i]), expression(part->parts[i + 1])});
  }
  return result;
}

std::vector<syntax::Dimension> TreeBuilder::dimensions(const Part* part) {
  std::vector<syntax::Dimension> result;
  if (part == nullptr) return result;
  for (const Part& inner : part->parts) {
    result.push_back({std::nullopt, expression(inner.parts.back())});
    if (inner.parts.size() > 1) result.back().name = name(inner.parts[0]);
  }
  return result;
}

syntax::Def TreeBuilder::def(const Part& part) {
  syntax::Def result{name(part.parts[0]), {}, expression(part.parts.back())};
  for (std::size_t i = 1; i + 1 < part.parts.size(); ++i) result.parameters.push_back(name(part.parts[i]));
  return result;
}

syntax::Use TreeBuilder::use(const Part& part) {
  const Part& module = part.parts[0];
  syntax::Use result{name(module), module.form == Form::kText, settings(find_part(part, Form::kSettings))};
  if (!result.is_path) return result;

  const syntax::Text path = text(module);
  const auto* plain = path.parts.size() == 1 ? std::get_if<std::string>(path.parts.data()) : nullptr;
  if (plain != nullptr) {
    result.module.text = *plain;
  } else {
    report(span(module), "`use` needs the path of a file, written out in full", "",
           "for example: `use \"rules.river\"`");
  }
  return result;
}

syntax::Move TreeBuilder::move(const Part& part) {
  syntax::Move result{name(part.parts[0])};
  for (const Part& inner : part.parts) {
    if (inner.form == Form::kBinders) result.binders = binders(inner);
    if (inner.form != Form::kClause) continue;
    const Token& word = tokens_[inner.first];
    syntax::ExprPtr& clause = word.kind == Kind::kIf   ? result.guard
                              : word.kind == Kind::kAs ? result.label
                                                       : result.cost;
    if (clause) {
      report(word.span, fmt::format("this move already has its `{}`", word.span.text()),
             "this is a second one", word.kind == Kind::kIf ? "join the two conditions with `and`" : "");
    }
    clause = expression(inner.parts[0]);
  }
  result.body = block<syntax::Action>(part.parts.back());
  return result;
}

}  // namespace river::parsing
