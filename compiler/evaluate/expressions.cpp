// Dispatch on the kind of expression, and the kinds that need no file of their own.
#include <fmt/format.h>

#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"

namespace river::compiling {
namespace {

// Copying this many bytes of text is one step of work.
constexpr std::size_t kBytesPerStep = 16;

void check_text_size(Evaluator& in, std::size_t bytes, Span span) {
  if (bytes <= kMaxTextBytes) return;
  in.fail(error_at(span, fmt::format("this text is longer than the limit of {} bytes", kMaxTextBytes)),
          Failure::Kind::kFatal);
}

Value sample_of(Evaluator& in, const Value& value) {
  if (value.is_constant()) return value;
  if (value.is_pick()) return value.list()[0];
  if (!value.is_list()) return {value.type(), in.range(value).low};
  std::vector<Value> items;
  for (const Value item : value.list()) items.push_back(sample_of(in, item));
  return Value::of_list(std::move(items));
}

[[noreturn]] void cannot_unpack(Evaluator& in, const syntax::Pattern& pattern, const Value& value) {
  in.fail(error_at(pattern.span,
                   fmt::format("this takes a list of {} apart, but it is given {}",
                               quantity(std::ssize(pattern.parts), "item"), abridge(in.puzzle, value))));
}

[[noreturn]] void bound_twice(Evaluator& in, const syntax::Pattern& pattern) {
  in.fail_plainly(error_at(pattern.span, fmt::format("`{}` is bound twice here", pattern.name)));
}

void bind_pattern(Evaluator& in, const syntax::Pattern& pattern, Value value, std::size_t first) {
  if (!pattern.name.empty()) {
    if (pattern.name != "_" && in.find_local(pattern.name, first) != nullptr) bound_twice(in, pattern);
    return in.bind(pattern.name, std::move(value));
  }
  if (!value.is_list() || value.list().size != std::ssize(pattern.parts)) cannot_unpack(in, pattern, value);
  for (std::int64_t at = 0; at < value.list().size; ++at) {
    in.spend(1, pattern.span);
    bind_pattern(in, pattern.parts[at], value.list()[at], first);
  }
}

bool bind_from(Evaluator& in, std::span<const syntax::Binding> bindings, std::size_t first,
               const Callback<bool()>& body) {
  if (bindings.empty()) return body();
  const Span span = bindings.front().over->span;
  const Evaluator::Deeper deeper(in, span);
  Value over = evaluate(in, *bindings.front().over);
  if (over.is(Type::kText)) over = characters(in, over, span);
  if (over.is(Type::kEntity)) over = Value::of_list(std::vector{over});
  if (!over.is_list()) in.wrong_type(over, span, "a list, such as `1..n`, or text");
  const std::size_t bound = in.locals().size();
  for (Value item : over.list()) {
    in.spend(1, span);
    bind_pattern(in, bindings.front().pattern, std::move(item), first);
    const bool more = bind_from(in, bindings.subspan(1), first, body);
    in.unbind_to(bound);
    if (!more) return false;
  }
  return true;
}

[[noreturn]] void filter_reads_state(Evaluator& in, Span span) {
  in.fail(
      error_at(span, "the length of a list may not depend on the state, and this filter does")
          .with_help("a filter may read the state directly inside `sum`, `min`, `max`, `count`, `all` and "
                     "`any`: `count(x for x in xs if …)`"));
}

// Each is a function of its own, so that the recursion through `evaluate` takes little stack.
struct ExpressionKinds {
  Evaluator& in;
  const syntax::Expr& expr;

  Value operator()(const syntax::Number& number) const { return Value::of_number(number.value); }
  Value operator()(const syntax::Truth& truth) const { return Value::of_truth(truth.value); }
  Value operator()(const syntax::Binary& node) const { return binary(in, node, expr.span); }
  Value operator()(const syntax::Call& node) const { return call(in, node, expr.span); }
  Value operator()(const syntax::Attribute& node) const { return attribute_of(in, node); }
  [[gnu::noinline]] Value operator()(const syntax::Index&) const { return fetch(in, access(in, expr)); }

  [[gnu::noinline]] Value operator()(const syntax::Reference& reference) const {
    Named named = look_up(in, reference.name, expr.span);
    return named.is_variable ? load(in, named.value, expr.span) : std::move(named.value);
  }

  [[gnu::noinline]] Value operator()(const syntax::Text& text) const {
    std::string built;
    for (const auto& part : text.parts) {
      if (const auto* inner = std::get_if<syntax::ExprPtr>(&part)) {
        built += as_output(in, evaluate(in, **inner), (*inner)->span);
        check_text_size(in, built.size(), expr.span);
      } else {
        built += std::get<std::string>(part);
      }
    }
    return make_text(in, built, expr.span);
  }

  [[gnu::noinline]] Value operator()(const syntax::Unary& unary) const {
    if (unary.op == syntax::UnaryOp::kNot) return in.negate(condition(in, *unary.operand));
    return arithmetic(in, Op::kSub, Value(), evaluate_as(in, *unary.operand, Type::kNumber), expr.span);
  }

  [[gnu::noinline]] Value operator()(const syntax::Conditional& conditional) const {
    const Value test = condition(in, *conditional.condition);
    if (test.is_constant())
      return evaluate(in, test.is_true() ? *conditional.then_value : *conditional.else_value);
    return choose(in, test.as(Type::kNumber), 2, expr.span, [&](std::int64_t holds) {
      return evaluate(in, holds != 0 ? *conditional.then_value : *conditional.else_value);
    });
  }

  [[gnu::noinline]] Value operator()(const syntax::List& list) const {
    std::vector<Value> items;
    items.reserve(list.items.size());
    for (const syntax::ExprPtr& item : list.items) items.push_back(evaluate(in, *item));
    return make_list(in, std::move(items), expr.span);
  }

  [[gnu::noinline]] Value operator()(const syntax::Comprehension& comprehension) const {
    std::vector<Value> items;
    std::int64_t weight = 0;
    for_each_binding(in, comprehension.binders, [&] {
      const Value kept = filter_of(in, comprehension.binders);
      if (!kept.is_constant()) filter_reads_state(in, comprehension.binders.filter->span);
      if (kept.is_true()) weight += items.emplace_back(evaluate(in, *comprehension.item)).weight();
      check_list_size(in, weight, expr.span);
      return true;
    });
    return make_list(in, std::move(items), expr.span);
  }
};

}  // namespace

Value evaluate(Evaluator& in, const syntax::Expr& expr) {
  const Evaluator::Deeper deeper(in, expr.span);
  Value value = std::visit(ExpressionKinds{in, expr}, expr.node);
  // Whoever asked for a text is about to copy it or compare it.
  if (value.is(Type::kText))
    in.charge((value.is_pick() ? value.list().weight - value.list().size : value.weight() - 1));
  return value;
}

Value evaluate_as(Evaluator& in, const syntax::Expr& expr, Type type) {
  Value value = evaluate(in, expr);
  if (!value.is(type)) in.wrong_type(value, expr.span, a_type(type));
  return value;
}

Value condition(Evaluator& in, const syntax::Expr& expr) {
  Value value = evaluate(in, expr);
  return value.is(Type::kTruth) ? value : as_condition(in, value, expr.span);
}

Value as_condition(Evaluator& in, const Value& value, Span span) {
  if (value.is(Type::kTruth)) return value;
  if (value.is(Type::kPlural)) {
    in.fail(error_at(span, "this asks about several at once, so it could mean all of them or any of them")
                .with_help(fmt::format("write `all({0})` or `any({0})`", one_line(span))));
  }
  if (!is_crowd(value) || (in.place == nullptr && value.is_list() && value.list().size == 0)) {
    in.wrong_type(value, span, a_type(Type::kTruth));
  }
  if (in.place == nullptr) {
    needs_place(in, span,
                fmt::format(fmt::runtime(value.is_list() ? "`any({} at {})`" : "`{} at {}`"), one_line(span),
                            in.puzzle.banks.front()));
  }
  Crowd crowd;
  add_to_crowd(in, crowd, value, span);
  return any_here(in, crowd, span);
}

bool for_each_binding(Evaluator& in, const syntax::Binders& binders, Callback<bool()> body) {
  return bind_from(in, binders.bindings, in.locals().size(), body);
}

Value filter_of(Evaluator& in, const syntax::Binders& binders) {
  return binders.filter ? condition(in, *binders.filter) : Value::of_truth(true);
}

std::string as_output(Evaluator& in, const Value& value, Span span) {
  if (value.is(Type::kPlural)) in.wrong_type(value, span, "something that can be written");
  if (!value.is_constant() && !in.rehearsing()) {
    in.fail(error_at(span, "text that depends on the state can be built only in `show`, `as` and `because`")
                .with_help("elsewhere, choose between whole texts: `if c then \"a\" else \"b\"`"));
  }
  if (!value.is_constant()) in.seen.sample = true;
  in.spend(value.weight(), span);
  std::string text = display(in.puzzle, sample_of(in, value));
  in.charge(std::ssize(text) / (value.is_list() ? 2 : std::int64_t{kBytesPerStep}));
  return text;
}

Value make_text(Evaluator& in, std::string_view text, Span span) {
  check_text_size(in, text.size(), span);
  in.spend(static_cast<std::int64_t>(text.size() / kBytesPerStep), span);
  return Value::of_text(text);
}

}  // namespace river::compiling
