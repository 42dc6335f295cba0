// The binary operators.
#include <fmt/format.h>

#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"
#include "text/unicode.h"

namespace river::compiling {
namespace {

using syntax::BinaryOp;

// Searching this many bytes of text is one step of work.
constexpr std::int64_t kBytesSearchedPerStep = 4;
constexpr std::int64_t kBytesComparedAtOnce = 256;

bool is_place(Type type) { return type == Type::kBank || type == Type::kBoat; }
bool is_whole(Type type) { return type == Type::kNumber || type == Type::kHuge; }

bool comparable(Type a, Type b) {
  return (a == b && a != Type::kPlural) || (is_place(a) && is_place(b)) || (is_whole(a) && is_whole(b));
}

[[noreturn, gnu::noinline]] void not_comparable(Evaluator& in, const Value& a, Type b, Span span) {
  Diagnostic error = error_at(span, fmt::format("this compares {} with {}", a_type(a.type()), a_type(b)));
  const auto either = [&](Type type) { return a.is(type) || b == type; };
  if (either(Type::kEntity) && either(Type::kBank)) {
    error.with_help("to ask where someone is, write `at`");
  } else if (either(Type::kPlural) || (either(Type::kEntity) && either(Type::kNumber))) {
    error.with_help("for how many there are, write `count(…)`");
  }
  in.fail(std::move(error));
}

void check_in_domain(Evaluator& in, const Value& variable, const Value& text, Span span) {
  if (!variable.from_variable() || !text.is(Type::kText) || !text.is_constant() || in.seen.sample) return;
  if (variable.list().position(text)) return;
  std::vector<std::string> texts;
  for (const Value item : variable.list()) texts.push_back(spell(in.puzzle, item));
  in.fail(error_at(span, fmt::format("this variable can never be {}", abridge(in.puzzle, text)))
              .with_label(suggestion(in, spell(in.puzzle, text), texts))
              .with_help("it is one of " + abridge(in.puzzle, Value::of_list(variable.shared_list()))));
}

Value equal_singles(Evaluator& in, const Value& a, const Value& b, Span span) {
  if (a.type() != b.type()) return Value::of_truth(false);
  in.spend(a.weight() - 1, span);
  return in.equal(a, b);
}

Value equal_values(Evaluator& in, const Value& a, const Value& b, Span span) {
  if (!comparable(a.type(), b.type())) not_comparable(in, a, b.type(), span);
  if (!a.is_list()) {
    check_in_domain(in, a, b, span);
    check_in_domain(in, b, a, span);
    return equal_singles(in, a, b, span);
  }
  const bool has_array = a.list().is_array || b.list().is_array;
  if (!has_array && a.list().size != b.list().size) return Value::of_truth(false);
  if (a.list().is_range && b.list().is_range) {
    return Value::of_truth(a.list().size == 0 || a.list().first == b.list().first);
  }
  Value same = Value::of_truth(true);
  const auto compare = [&](const Value& x, const Value& y) {
    same = in.both(same, equal_values(in, x, y, span));
  };
  if (has_array) {
    pair_up(in, a.list().is_array ? a : b, a.list().is_array ? b : a, span, compare);
  } else {
    in.spend(a.list().size, span);
    for (std::int64_t at = 0; at < a.list().size; ++at) compare(a.list()[at], b.list()[at]);
  }
  return same;
}

Value less_than(Evaluator& in, const Value& a, Span a_span, const Value& b, Span b_span) {
  if (a.is(Type::kText) && b.is(Type::kText)) {
    return for_each_case(in, a, a_span, [&](const Value& x) {
      return for_each_case(in, b, b_span, [&](const Value& y) {
        in.charge(x.weight() - 1);
        return Value::of_truth(x.text() < y.text());
      });
    });
  }
  if (!is_whole(a.type())) in.wrong_type(a, a_span, a_type(Type::kNumber));
  if (!is_whole(b.type())) in.wrong_type(b, b_span, a_type(Type::kNumber));
  if (a.is(Type::kHuge) || b.is(Type::kHuge)) return Value::of_truth(!a.is(Type::kHuge));
  return in.less(a, b);
}

Value find_text(Evaluator& in, const Value& whole, Span whole_span, const Value& part, Span part_span) {
  if (!part.is(Type::kText)) in.wrong_type(part, part_span, "text, to be found in text");
  return for_each_case(in, whole, whole_span, [&](const Value& text) {
    return for_each_case(in, part, part_span, [&](const Value& wanted) {
      const std::int64_t passes = 1 + std::ssize(wanted.text()) / kBytesComparedAtOnce;
      in.spend(passes * std::ssize(text.text()) / kBytesSearchedPerStep, whole_span);
      const std::size_t at = text.text().find(wanted.text());
      if (at == std::string_view::npos) return Value();
      const std::size_t before = text.is_ascii() ? at : count_characters(text.text().substr(0, at));
      return Value::of_number(static_cast<std::int64_t>(before) + 1);
    });
  });
}

// Looks for one item in lists that may mix types. Only a list with nothing of its type is a mistake.
class Search {
 public:
  Search(Evaluator& in, const Value& item, Span span) : in_(in), item_(item), span_(span) {}

  Value matches(const Value& other) {
    if (!comparable(item_.type(), other.type())) {
      stranger_ = other.type();
      return Value::of_truth(false);
    }
    compared_ = true;
    if (!item_.is_list()) {
      check_in_domain(in_, item_, other, span_);
      note_variable(other);
      return equal_singles(in_, item_, other, span_);
    }
    const bool same_shape =
        item_.list().depth == other.list().depth && item_.list().size == other.list().size;
    return same_shape ? equal_values(in_, item_, other, span_) : Value::of_truth(false);
  }

  Value within(const List& list) {
    if (list.is_set() && item_.is(list.item_type()) && !(item_.is(Type::kText) && item_.from_variable())) {
      compared_ = true;
      return in_.locate(list, item_).found;
    }
    if (list.is_range) return list.size == 0 ? Value::of_truth(false) : matches(list[0]);
    Value found = Value::of_truth(false);
    for (const Value& other : list.items) {
      in_.spend(1, span_);
      if (item_.is_list() || !other.is_list()) found = in_.either(found, matches(other));
      if (other.is_list()) found = in_.either(found, within(other.list()));
      if (found.is_true()) break;
    }
    return found;
  }

  void finish() const {
    if (stranger_ && !compared_) not_comparable(in_, item_, *stranger_, span_);
    if (variable_ && !possible_) check_in_domain(in_, *variable_, item_, span_);
  }

 private:
  // The cells of an array may differ in domain, so a text is a mistake only if none can hold it.
  void note_variable(const Value& other) {
    if (!item_.is(Type::kText) || !item_.is_constant()) return;
    if (other.from_variable() && !other.list().position(item_)) {
      variable_ = other;
    } else {
      possible_ = true;
    }
  }

  Evaluator& in_;
  const Value& item_;
  Span span_;
  bool compared_ = false;
  std::optional<Type> stranger_;
  std::optional<Value> variable_;
  bool possible_ = false;
};

Value contains(Evaluator& in, const Value& whole, Span whole_span, const Value& item, Span item_span) {
  if (whole.is(Type::kText)) return in.positive(find_text(in, whole, whole_span, item, item_span));
  const Span span = item_span.through(whole_span);
  if (whole.is(Type::kEntity) && item.is(Type::kEntity)) return in.equal(whole, item);
  if (whole.is(Type::kBank) || whole.is(Type::kBoat)) {
    in.fail(error_at(span, fmt::format("`in` searches a list or text, but this is {}", a_type(whole.type())))
                .with_help("ask about a bank with `at`, and about a boat with `never aboard: …`"));
  }
  if (!whole.is_list()) in.wrong_type(whole, whole_span, "a list or text");
  Search search(in, item, span);
  Value found = search.within(whole.list());
  search.finish();
  in.spend(0, span);
  return found;
}

Value range_of(Evaluator& in, const Value& first, const Value& last, Span span) {
  if (!first.is_constant() || !last.is_constant()) {
    in.fail(
        error_at(span, "the length of a list may not depend on the state, and this range does")
            .with_help(
                "compare with `<=`, or go over the widest range with a filter: `for i in 1..9 if i <= x`"));
  }
  if (last.number() < first.number()) return Value::of_range(1, 0);
  const Value far_apart = in.overflow(Op::kSub, last, first);
  in.ensure(in.negate(in.either(far_apart,
                                in.equal(in.apply(Op::kSub, last, first), Value::of_number(Range{}.high)))),
            [&] {
              return error_at(span, "the ends of this range are too far apart")
                  .with_help(fmt::format("a range holds at most {} numbers", Range{}.high));
            });
  const Value gap = in.apply(Op::kSub, last, first);
  return Value::of_range(first.number(), arithmetic(in, Op::kAdd, gap, Value::of_number(1), span).number());
}

[[gnu::noinline]] Value short_circuit(Evaluator& in, const syntax::Binary& node) {
  const bool is_and = node.op == BinaryOp::kAnd;
  Value result = condition(in, *node.left);
  in.when(is_and ? result : in.negate(result), [&] {
    const Value right = condition(in, *node.right);
    result = is_and ? in.both(result, right) : in.either(result, right);
  });
  return result;
}

[[gnu::noinline]] Value combine(Evaluator& in, const syntax::Binary& node, const Value& a, const Value& b,
                                Span span) {
  const Span left = node.left->span;
  const Span right = node.right->span;
  switch (node.op) {
    case BinaryOp::kEqual: return equal_values(in, a, b, span);
    case BinaryOp::kNotEqual: return in.negate(equal_values(in, a, b, span));
    case BinaryOp::kLess: return less_than(in, a, left, b, right);
    case BinaryOp::kGreater: return less_than(in, b, right, a, left);
    case BinaryOp::kLessEqual: return in.negate(less_than(in, b, right, a, left));
    case BinaryOp::kGreaterEqual: return in.negate(less_than(in, a, left, b, right));
    case BinaryOp::kAdd: return add_or_subtract(in, Op::kAdd, a, left, b, right);
    case BinaryOp::kSubtract: return add_or_subtract(in, Op::kSub, a, left, b, right);
    case BinaryOp::kIn: return contains(in, b, right, a, left);
    case BinaryOp::kNotIn: return in.negate(contains(in, b, right, a, left));
    case BinaryOp::kAt:
      if (!b.is(Type::kBank)) in.wrong_type(b, right, a_type(Type::kBank));
      return is_at(in, a, left, b);
    default: break;
  }
  if (!a.is(Type::kNumber)) in.wrong_type(a, left, a_type(Type::kNumber));
  if (!b.is(Type::kNumber)) in.wrong_type(b, right, a_type(Type::kNumber));
  switch (node.op) {
    case BinaryOp::kRange: return range_of(in, a, b, span);
    case BinaryOp::kMultiply: return arithmetic(in, Op::kMul, a, b, span);
    default: return arithmetic(in, node.op == BinaryOp::kDivide ? Op::kDiv : Op::kMod, a, b, span);
  }
}

}  // namespace

Value binary(Evaluator& in, const syntax::Binary& node, Span span) {
  if (node.op == BinaryOp::kAnd || node.op == BinaryOp::kOr) return short_circuit(in, node);
  const Value left = evaluate(in, *node.left);
  return combine(in, node, left, evaluate(in, *node.right), span);
}

Value arithmetic(Evaluator& in, Op op, const Value& a, const Value& b, Span span) {
  if (op == Op::kDiv || op == Op::kMod) {
    in.ensure(in.negate(in.equal(b, Value())), [&] { return error_at(span, "this divides by zero"); });
  }
  if (op != Op::kMod) {
    in.ensure(in.negate(in.overflow(op, a, b)), [&] {
      return error_at(span, "this number is too large")
          .with_help(fmt::format("numbers go from {} to {}", Range{}.low, Range{}.high));
    });
  }
  return in.apply(op, a, b);
}

Value add_or_subtract(Evaluator& in, Op op, const Value& a, Span a_span, const Value& b, Span b_span) {
  const Span span = a_span.through(b_span);
  const bool joins = op == Op::kAdd && (a.is_list() || a.is(Type::kText));
  if (!joins && !a.is(Type::kNumber)) in.wrong_type(a, a_span, a_type(Type::kNumber));
  if (op == Op::kAdd && a.is(Type::kText) != b.is(Type::kText) && !a.is_list() && !b.is_list()) {
    const Value& other = a.is(Type::kText) ? b : a;
    in.fail(error_at(span, fmt::format("`+` cannot join text and {}", a_type(other.type())))
                .with_help(fmt::format("to put it in text, write `\"{{{}}}\"`",
                                       one_line(a.is(Type::kText) ? b_span : a_span))));
  }
  if (b.type() != a.type()) in.wrong_type(b, b_span, a_type(a.type()));
  if (!joins) return arithmetic(in, op, a, b, span);
  if (a.is(Type::kText)) {
    const std::string first = as_output(in, a, a_span);
    return make_text(in, first + as_output(in, b, b_span), span);
  }
  check_list_size(in, std::max(a.list().size, b.list().size), span);
  std::vector<Value> items;
  items.reserve(a.list().size + b.list().size);
  for (Value item : a.list()) items.push_back(std::move(item));
  for (Value item : b.list()) items.push_back(std::move(item));
  return make_list(in, std::move(items), span);
}

Value find_item(Evaluator& in, const Value& whole, Span whole_span, const Value& item, Span item_span) {
  if (whole.is(Type::kText)) return find_text(in, whole, whole_span, item, item_span);
  if (!whole.is_list()) in.wrong_type(whole, whole_span, "a list or text");
  const List& list = whole.list();
  if (list.is_set() && item.is(list.item_type())) {
    const Algebra::Located located = in.locate(list, item);
    return in.select(located.found, in.apply(Op::kAdd, located.position, Value::of_number(1)), Value());
  }
  const bool own_indexes = list.indexes && list.indexes->item_type() == Type::kNumber;
  in.spend(list.size, whole_span);
  Search search(in, item, whole_span.through(item_span));
  Value index;
  for (std::int64_t at = list.size; at-- > 0;) {
    index = in.select(search.matches(list[at]), own_indexes ? (*list.indexes)[at] : Value::of_number(at + 1),
                      index);
  }
  search.finish();
  return index;
}

}  // namespace river::compiling
