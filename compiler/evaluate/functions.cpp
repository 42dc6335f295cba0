// Calls: of a `def`, and of the built-in functions other than the six tallies.
#include "compiler/evaluate/functions.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"
#include "text/unicode.h"

namespace river::compiling {
namespace {

using Arguments = std::vector<syntax::ExprPtr>;

Value absolute(Evaluator& in, const Arguments& arguments, Span span) {
  Value number = evaluate_as(in, *arguments[0], Type::kNumber);
  if (in.range(number).low >= 0) return number;
  return in.apply(Op::kMax, number, arithmetic(in, Op::kSub, Value(), number, span));
}

Value length(Evaluator& in, const Arguments& arguments, Span span) {
  Access whole = access(in, *arguments[0]);
  // An array's length is that of its shape, so it is a constant.
  const auto plain = [](const Access::Index& index) {
    return index.value.is_constant() && !index.value.is_list();
  };
  if (whole.base.value.is_list() && std::ssize(whole.indexes) < whole.base.value.list().depth &&
      std::ranges::all_of(whole.indexes, plain)) {
    whole.base.is_variable = false;
  }
  const Value value = fetch(in, whole);
  if (value.is_list()) return Value::of_number(value.list().size);
  if (!value.is(Type::kText)) in.wrong_type(value, arguments[0]->span, "a list or text");
  return for_each_case(in, value, span, [&](const Value& text) {
    return Value::of_number(text.is_ascii() ? std::ssize(text.text())
                                            : characters(in, text, span).list().size);
  });
}

Value reversed(Evaluator& in, const Arguments& arguments, Span span) {
  const Value list = evaluate_as(in, *arguments[0], Type::kList);
  check_list_size(in, list.list().size, span);
  std::vector<Value> items;
  items.reserve(list.list().size);
  for (std::int64_t at = list.list().size; at-- > 0;) items.push_back(list.list()[at]);
  return make_list(in, std::move(items), span);
}

Value first_index(Evaluator& in, const Arguments& arguments, Span) {
  const Value whole = evaluate(in, *arguments[0]);
  return find_item(in, whole, arguments[0]->span, evaluate(in, *arguments[1]), arguments[1]->span);
}

Value chars(Evaluator& in, const Arguments& arguments, Span span) {
  return characters(in, evaluate_as(in, *arguments[0], Type::kText), span);
}

Value words(Evaluator& in, const Arguments& arguments, Span span) {
  return words_in(in, evaluate_as(in, *arguments[0], Type::kText), span);
}

std::vector<Value> pieces(Evaluator& in, std::string_view text, std::string_view separator, Span span) {
  constexpr std::int64_t kBytesComparedPerStep = 256;
  in.spend(std::ssize(text) / 4 * (1 + std::ssize(separator) / kBytesComparedPerStep), span);
  std::vector<Value> items;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    items.push_back(Value::of_text(text.substr(0, end)));
    text.remove_prefix(end + separator.size());
  }
  items.push_back(Value::of_text(text));
  return items;
}

Value split(Evaluator& in, const Arguments& arguments, Span span) {
  const Value whole = evaluate_as(in, *arguments[0], Type::kText);
  return for_each_case(in, evaluate_as(in, *arguments[1], Type::kText), span, [&](const Value& separator) {
    if (separator.text().empty()) {
      in.fail(error_at(arguments[1]->span, "the separator is empty")
                  .with_help("for characters, write `chars(…)`"));
    }
    return for_each_case(in, whole, span, [&](const Value& text) {
      return make_list(in, pieces(in, text.text(), separator.text(), span), span);
    });
  });
}

Value join(Evaluator& in, const Arguments& arguments, Span span) {
  const Value list = evaluate_as(in, *arguments[0], Type::kList);
  const std::string separator =
      as_output(in, evaluate_as(in, *arguments[1], Type::kText), arguments[1]->span);
  in.spend(list.list().size, span);
  std::string text;
  for (std::int64_t at = 0; at < list.list().size && text.size() <= kMaxTextBytes; ++at) {
    if (at > 0) text += separator;
    text += as_output(in, list.list()[at], arguments[0]->span);
  }
  return make_text(in, text, span);
}

Value grid(Evaluator& in, const Arguments& arguments, Span span) {
  return for_each_case(in, evaluate_as(in, *arguments[0], Type::kText), span, [&](const Value& text) {
    std::vector<Value> rows = pieces(in, text.text(), "\n", span);
    // A line end finishes the last row; it does not start another.
    if (rows.back().text().empty()) rows.pop_back();
    std::int64_t width = 0;
    for (Value& row : rows) {
      row = characters(in, row, span);
      width = std::max(width, row.list().size);
    }
    check_list_size(in, width * std::ssize(rows), span);
    for (Value& row : rows) {
      std::vector<Value> padded = row.list().items;
      padded.resize(width, Value::of_text(" "));
      row = make_list(in, std::move(padded), span);
    }
    return make_list(in, std::move(rows), span);
  });
}

struct BuiltIn {
  std::string_view name;
  std::size_t arity;
  Value (*function)(Evaluator&, const Arguments&, Span);
  std::string_view parameters;
};

constexpr auto kBuiltIns = std::to_array<BuiltIn>({
    {"len", 1, length, "list"},
    {"abs", 1, absolute, "number"},
    {"find", 2, first_index, "list, item"},
    {"reverse", 1, reversed, "list"},
    {"chars", 1, chars, "text"},
    {"words", 1, words, "text"},
    {"split", 2, split, "text, separator"},
    {"join", 2, join, "list, separator"},
    {"grid", 1, grid, "text"},
});

// In the order of Tally.
constexpr auto kTallies = std::to_array<std::string_view>({"sum", "min", "max", "count", "all", "any"});

[[noreturn, gnu::noinline]] void wrong_arity(Evaluator& in, const syntax::Call& call, Span span,
                                             std::size_t arity, std::string_view parameters) {
  const std::string& name = call.function.text;
  in.fail_plainly(error_at(span, fmt::format("`{}` takes {}, but is given {}", name,
                                             quantity(static_cast<std::int64_t>(arity), "argument"),
                                             call.arguments.size()))
                      .with_help(fmt::format("write `{}({})`", name, parameters)));
}

[[noreturn, gnu::noinline]] void wrong_arity(Evaluator& in, const syntax::Call& call, Span span,
                                             const syntax::Def& def) {
  std::string parameters;
  for (const syntax::Name& name : def.parameters) parameters += (parameters.empty() ? "" : ", ") + name.text;
  wrong_arity(in, call, span, def.parameters.size(), parameters);
}

[[noreturn, gnu::noinline]] void no_such_function(Evaluator& in, const syntax::Name& name) {
  std::vector<std::string> names(kTallies.begin(), kTallies.end());
  for (const BuiltIn& built_in : kBuiltIns) names.emplace_back(built_in.name);
  unknown_function(in, name, std::move(names));
}

}  // namespace

void check_function_name(Evaluator& in, const syntax::Name& name) {
  if (find_declared(in, &Scope::functions, name.text, name.span) == nullptr &&
      std::ranges::count(kTallies, name.text) + std::ranges::count(kBuiltIns, name.text, &BuiltIn::name) ==
          0) {
    no_such_function(in, name);
  }
}

void begin_call(Evaluator& in, const Entry& function, const syntax::Call& call, Span span) {
  if (call.arguments.size() != function.function->parameters.size())
    wrong_arity(in, call, span, *function.function);
  for (const syntax::ExprPtr& argument : call.arguments) in.bind({}, evaluate(in, *argument));
  in.begin_call(function, span);
}

Value call(Evaluator& in, const syntax::Call& call, Span span) {
  const std::string& name = call.function.text;
  if (const Entry* function = find_declared(in, &Scope::functions, name, call.function.span)) {
    begin_call(in, *function, call, span);
    Value result = evaluate(in, *function->function->body);
    in.end_call();
    return result;
  }
  if (const auto* found = std::ranges::find(kTallies, name); found != kTallies.end()) {
    return tally(in, static_cast<Tally>(found - kTallies.begin()), call, span);
  }
  const auto* built_in = std::ranges::find(kBuiltIns, name, &BuiltIn::name);
  if (built_in == kBuiltIns.end()) no_such_function(in, call.function);
  if (call.arguments.size() != built_in->arity)
    wrong_arity(in, call, span, built_in->arity, built_in->parameters);
  return built_in->function(in, call.arguments, span);
}

}  // namespace river::compiling
