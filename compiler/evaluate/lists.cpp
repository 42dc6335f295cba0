// Building and walking lists, and choosing between values by the state.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"
#include "text/unicode.h"

namespace river::compiling {
namespace {

// The steps of work in opening and closing the branch for one option.
constexpr std::int64_t kOptionWork = 8;

std::vector<Value> leaves_of(Evaluator& in, const Value& value, Span span) {
  std::vector<Value> leaves;
  for_each_leaf(in, value, span, [&](const Value& leaf) {
    leaves.push_back(leaf);
    check_list_size(in, std::ssize(leaves), span);
  });
  return leaves;
}

[[noreturn]] void sizes_differ(Evaluator& in, std::int64_t array, std::int64_t list, std::string_view noun,
                               Span span) {
  in.fail(error_at(span, fmt::format("the array has {}, but the list has {}", quantity(array, noun), list)));
}

[[gnu::noinline]] void check_alike(Evaluator& in, const Value& a, const Value& b, Span span) {
  if (a.type() != b.type()) {
    in.fail(error_at(
        span, fmt::format("this is {} in some states and {} in others", a_type(a.type()), a_type(b.type()))));
  }
  if ((a.is_list() || a.is(Type::kPlural)) && a.list().size != b.list().size) {
    in.fail(error_at(span, "the length of a list may not depend on the state")
                .with_label(fmt::format("this has {} in some states and {} in others",
                                        quantity(a.list().size, "item"), b.list().size)));
  }
}

// A list of new items, with the indexes that two others share.
Value list_like(Evaluator& in, std::vector<Value> items, const Value& a, const Value& b, Span span) {
  if (a.list().indexes) in.charge(a.list().indexes->weight);
  const bool is_array =
      a.list().is_array && b.list().is_array && same_set(a.list().indexes.get(), b.list().indexes.get());
  if (is_array) return Value::of_array(std::move(items), a.list().indexes);
  return make_list(in, std::move(items), span).as(a.type());
}

struct Option {
  std::int64_t position;
  Value value;
};

// Constants go in a table, which is one operation however many there are.
Value choose_among(Evaluator& in, const Value& position, const std::vector<Option>& options, Span span) {
  const Value& last = options.back().value;
  for (const Option& option : options) check_alike(in, option.value, last, span);
  if (last.is_list() || last.is(Type::kPlural)) {
    in.spend(last.list().size, span);
    std::vector<Value> items;
    std::vector<Option> column = options;
    for (std::int64_t at = 0; at < last.list().size; ++at) {
      in.spend(std::ssize(options), span);
      for (std::size_t i = 0; i < options.size(); ++i) column[i].value = options[i].value.list()[at];
      items.push_back(choose_among(in, position, column, span));
    }
    return list_like(in, std::move(items), options.front().value, last, span);
  }
  if (options.size() > 2 && std::ranges::all_of(options, &Value::is_constant, &Option::value)) {
    const std::int64_t first = options.front().position;
    std::vector<Value> constants(options.back().position - first + 1, last);
    for (const Option& option : options) constants[option.position - first] = option.value;
    return in.look_up(in.apply(Op::kSub, position, Value::of_number(first)), constants);
  }
  Value chosen = last;
  for (std::size_t i = options.size() - 1; i-- > 0;) {
    in.spend(1, span);
    chosen = in.select(in.equal(position, Value::of_number(options[i].position)), options[i].value, chosen);
  }
  return chosen;
}

}  // namespace

void check_list_size(Evaluator& in, std::int64_t items, Span span) {
  if (items <= kMaxListItems) return;
  in.fail(error_at(span, fmt::format("this list is longer than the limit of {} items", kMaxListItems))
              .with_help(fmt::format("the items of inner lists count too, and so do each {} bytes of a text",
                                     kTextBytesPerItem)),
          Failure::Kind::kFatal);
}

Value make_list(Evaluator& in, std::vector<Value> items, Span span) {
  in.spend(std::ssize(items), span);
  Value list = Value::of_list(std::move(items));
  check_list_size(in, list.list().weight, span);
  if (list.list().depth > kMaxListDepth) {
    in.fail(error_at(span, fmt::format("these lists are nested past the limit of {} levels", kMaxListDepth)),
            Failure::Kind::kFatal);
  }
  return list;
}

Value characters(Evaluator& in, const Value& text, Span span) {
  return for_each_case(in, text, span, [&](const Value& known) {
    std::vector<Value> items;
    items.reserve(known.text().size());
    for (std::string_view rest = known.text(); !rest.empty();) {
      const std::size_t bytes = known.is_ascii() ? 1 : first_character(rest).bytes;
      items.push_back(Value::of_text(rest.substr(0, bytes)));
      rest.remove_prefix(bytes);
    }
    return make_list(in, std::move(items), span);
  });
}

Value words_in(Evaluator& in, const Value& phrase, Span span) {
  static constexpr std::string_view kSpaces = " \t\n";
  return for_each_case(in, phrase, span, [&](const Value& whole) {
    const std::string_view text = whole.text();
    in.spend(std::ssize(text) / 4, span);
    std::vector<Value> items;
    for (auto first = text.find_first_not_of(kSpaces); first != std::string_view::npos;) {
      const auto end = text.find_first_of(kSpaces, first);
      items.push_back(Value::of_text(text.substr(first, end - first)));
      first = text.find_first_not_of(kSpaces, end);
    }
    return make_list(in, std::move(items), span);
  });
}

void for_each_leaf(Evaluator& in, const Value& value, Span span, Callback<void(const Value&)> visit) {
  if (!value.is_list()) return visit(value);
  in.spend(value.list().size, span);
  for (const Value item : value.list()) for_each_leaf(in, item, span, visit);
}

void pair_up(Evaluator& in, const Value& array, const Value& list, Span span,
             Callback<void(const Value&, const Value&)> visit) {
  if (!array.is_list() || !list.is_list()) return visit(array, list);
  if (array.list().depth > 1 && list.list().depth > 1) {
    if (array.list().size != list.list().size)
      sizes_differ(in, array.list().size, list.list().size, "row", span);
    in.spend(2 * array.list().size, span);
    for (std::int64_t at = 0; at < array.list().size; ++at) {
      pair_up(in, array.list()[at], list.list()[at], span, visit);
    }
    return;
  }
  const std::vector<Value> cells = leaves_of(in, array, span);
  const Value flat = list.list().depth > 1 ? Value::of_list(leaves_of(in, list, span)) : list;
  if (std::ssize(cells) != flat.list().size)
    sizes_differ(in, std::ssize(cells), flat.list().size, "item", span);
  for (std::int64_t at = 0; at < flat.list().size; ++at) visit(cells[at], flat.list()[at]);
}

Value choose(Evaluator& in, const Value& position, std::int64_t count, Span span,
             Callback<Value(std::int64_t)> option) {
  if (position.is_constant()) return option(position.number());
  const Range bounds = in.range(position);
  const std::int64_t first = std::max<std::int64_t>(bounds.low, 0);
  const std::int64_t last = std::min(bounds.high, count - 1);
  in.spend(std::max<std::int64_t>(last - first, 0), span);
  std::vector<Option> options;
  for (std::int64_t at = first; at <= last; ++at) {
    in.spend(kOptionWork, span);
    in.when(in.equal(position, Value::of_number(at)), [&] { options.push_back({at, option(at)}); });
  }
  // With no option left, each one has gone wrong.
  in.ensure(Value::of_truth(!options.empty()), [&] { return error_at(span, "this has no value"); });
  return choose_among(in, position, options, span);
}

Value for_each_case(Evaluator& in, const Value& value, Span span, Callback<Value(const Value&)> function) {
  if (!value.is_pick()) return function(value);
  return choose(in, in.position_of(value), value.list().size, span,
                [&](std::int64_t at) { return function(value.list()[at]); });
}

}  // namespace river::compiling
