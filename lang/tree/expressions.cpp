#include <fmt/format.h>

#include "lang/messages/messages.h"
#include "lang/tree/builder.h"

namespace river::parsing {
namespace {

syntax::ExprPtr make_expression(Span span, syntax::Expr::Node node, bool parenthesised = false) {
  return std::make_shared<const syntax::Expr>(syntax::Expr{span, std::move(node), parenthesised});
}

syntax::BinaryOp binary_op(Kind kind) {
  using syntax::BinaryOp;
  switch (kind) {
    case Kind::kOr: return BinaryOp::kOr;
    case Kind::kAnd: return BinaryOp::kAnd;
    case Kind::kEqual: return BinaryOp::kEqual;
    case Kind::kNotEqual: return BinaryOp::kNotEqual;
    case Kind::kLess: return BinaryOp::kLess;
    case Kind::kLessEqual: return BinaryOp::kLessEqual;
    case Kind::kGreater: return BinaryOp::kGreater;
    case Kind::kGreaterEqual: return BinaryOp::kGreaterEqual;
    case Kind::kIn: return BinaryOp::kIn;
    case Kind::kNot: return BinaryOp::kNotIn;
    case Kind::kAt: return BinaryOp::kAt;
    case Kind::kRange: return BinaryOp::kRange;
    case Kind::kPlus: return BinaryOp::kAdd;
    case Kind::kMinus: return BinaryOp::kSubtract;
    case Kind::kTimes: return BinaryOp::kMultiply;
    case Kind::kSlash: return BinaryOp::kDivide;
    default: return BinaryOp::kRemainder;
  }
}

bool ends_in_binders(const Part& part) {
  return !part.parts.empty() && part.parts.back().form == Form::kBinders;
}

}  // namespace

syntax::ExprPtr TreeBuilder::expression(const Part& part) {
  switch (part.form) {
    case Form::kParens: {
      const Part* inner = &part;
      while (inner->form == Form::kParens) inner = inner->parts.data();
      return make_expression(span(part), expression(*inner)->node, true);
    }
    case Form::kPostfix: return postfix(part);
    case Form::kChain: return chain(part);
    default: return make_expression(span(part), expression_node(part));
  }
}

syntax::Expr::Node TreeBuilder::expression_node(const Part& part) {
  const Parts parts = part.parts;
  switch (part.form) {
    case Form::kLiteral: return literal(tokens_[part.first]);
    case Form::kText: return text(part);
    case Form::kCall: return call(part);
    case Form::kList:
      if (ends_in_binders(part)) return syntax::Comprehension{expression(parts[0]), binders(parts[1])};
      return syntax::List{expressions(parts)};
    case Form::kPrefix:
      check_last_operand(part);
      return syntax::Unary{first_kind(part) == Kind::kNot ? syntax::UnaryOp::kNot : syntax::UnaryOp::kNegate,
                           expression(parts[0])};
    case Form::kConditional:
      return syntax::Conditional{expression(parts[0]), expression(parts[1]), expression(parts[2])};
    default: return syntax::Reference{name(part).text};
  }
}

std::vector<syntax::ExprPtr> TreeBuilder::expressions(Parts parts) {
  std::vector<syntax::ExprPtr> result;
  result.reserve(parts.size());
  for (const Part& part : parts) result.push_back(expression(part));
  return result;
}

syntax::Expr::Node TreeBuilder::call(const Part& part) {
  const Parts arguments = Parts(part.parts).subspan(1);
  if (!ends_in_binders(part)) return syntax::Call{name(part.parts[0]), expressions(arguments)};
  const syntax::ExprPtr generator =
      make_expression(span(arguments[0]).through(span(arguments[1])),
                      syntax::Comprehension{expression(arguments[0]), binders(arguments[1]), false});
  return syntax::Call{name(part.parts[0]), {generator}};
}

syntax::ExprPtr TreeBuilder::postfix(const Part& part) {
  syntax::ExprPtr result = expression(part.parts[0]);
  for (const Part& suffix : Parts(part.parts).subspan(1)) {
    const Span whole = result->span.through(span(suffix));
    result = suffix.form == Form::kIndex
                 ? make_expression(whole, syntax::Index{result, expressions(suffix.parts)})
                 : make_expression(whole, syntax::Attribute{result, name(suffix)});
  }
  return result;
}

syntax::ExprPtr TreeBuilder::chain(const Part& part) {
  check_unchained(part);
  check_last_operand(part);
  syntax::ExprPtr result = expression(part.parts[0]);
  for (std::size_t i = 1; i < part.parts.size(); i += 2) {
    const Part& sign = part.parts[i];
    const syntax::ExprPtr right = expression(part.parts[i + 1]);
    result = make_expression(result->span.through(right->span),
                             syntax::Binary{binary_op(first_kind(sign)), span(sign), result, right});
  }
  return result;
}

void TreeBuilder::check_unchained(const Part& part) {
  if (part.parts.size() <= 3) return;
  const auto shown = [&](std::size_t i) { return brief(span(part.parts[i])); };
  const Kind sign = first_kind(part.parts[1]);
  if (sign == Kind::kRange) {
    report(span(part.parts[3]), "a range has only two ends", "this is a second `..`",
           "to count in steps, write a list such as `[2 * i for i in 1..5]`");
  } else if (sign == Kind::kNot || is_between(sign, Kind::kIn, Kind::kGreaterEqual)) {
    report(span(part.parts[3]), "comparisons do not chain", "this is a second comparison",
           fmt::format("to test both, write `{0} {1} {2} and {2} {3} {4}`\n"
                       "to compare the first one's answer, write `({0} {1} {2}) {3} {4}`",
                       shown(0), shown(1), shown(2), shown(3), shown(4)));
  }
}

// In `1 + if c then 2 else 3 * 4`, nothing says where the `if` ends.
void TreeBuilder::check_last_operand(const Part& whole) {
  const Part& operand = whole.parts.back();
  const Part* otherwise = &operand;
  while (otherwise->form == Form::kConditional) otherwise = &otherwise->parts.back();
  if (otherwise == &operand || otherwise->form != Form::kChain) return;

  const Part* first = otherwise;
  while (first->form == Form::kChain) first = first->parts.data();
  const Span all = span(operand);
  report(tokens_[operand.first].span, "this `if` could end in two places", "put it in parentheses",
         fmt::format("write `({})`\nor `({}) {}`", brief(all), brief(all.through(span(*first))),
                     brief(tokens_[first->end].span.through(all))));
}

syntax::Pattern TreeBuilder::pattern(const Part& part) {
  syntax::Pattern result{span(part)};
  if (part.form == Form::kName) result.name = name(part).text;
  for (const Part& inner : part.parts) result.parts.push_back(pattern(inner));
  return result;
}

syntax::Binders TreeBuilder::binders(const Part& part) {
  syntax::Binders result{span(part)};
  for (std::size_t i = 0; i + 1 < part.parts.size(); i += 2) {
    result.bindings.push_back({pattern(part.parts[i]), expression(part.parts[i + 1])});
  }
  if (part.parts.size() % 2 == 1) result.filter = expression(part.parts.back());
  return result;
}

}  // namespace river::parsing
