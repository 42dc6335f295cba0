// `param`, and the values that replace its default.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "compiler/declare/declare.h"
#include "compiler/declare/declarer.h"
#include "compiler/evaluate/wording.h"

namespace river::compiling {
namespace {

// Each item of a param is written out for `river explain`, as is each number of a short range among them.
constexpr std::int64_t kParamItemWork = 12;

bool is_list_of_numbers(const Value& value) {
  const auto is_number = [](const Value& item) { return item.is(Type::kNumber); };
  return value.is_list() && std::ranges::all_of(value.list().items, is_number);
}

bool is_table_of_numbers(const Value& value) {
  return value.is_list() && !value.list().is_range &&
         std::ranges::all_of(value.list().items, is_list_of_numbers);
}

// `1,2,3` or `1 2 3`
std::optional<Value> bare_numbers(std::string_view text) {
  static constexpr std::string_view kSeparators = ",; \t\n";
  std::vector<Value> numbers;
  for (auto first = text.find_first_not_of(kSeparators); first != std::string_view::npos;) {
    const std::size_t end = std::min(text.find_first_of(kSeparators, first), text.size());
    std::int64_t number = 0;
    const auto [stop, problem] = std::from_chars(text.data() + first, text.data() + end, number);
    if (problem != std::errc() || stop != text.data() + end) return std::nullopt;
    numbers.push_back(Value::of_number(number));
    first = text.find_first_not_of(kSeparators, end);
  }
  return Value::of_list(std::move(numbers));
}

// A row on each line, or on a single line between semicolons. A default that is a flat list takes the numbers
// flat, and an empty one takes rows only if they make a grid, whose shape would otherwise be lost.
std::optional<Value> bare_list(std::string_view text, const Value& by_default) {
  std::optional<Value> flat = bare_numbers(text);
  if (!flat || !is_table_of_numbers(by_default)) return flat;
  const char row_end = text.find('\n') == std::string_view::npos ? ';' : '\n';
  std::vector<Value> rows;
  for (std::size_t first = 0, end = 0; first < text.size(); first = end + 1) {
    end = std::min(text.find(row_end, first), text.size());
    Value row = bare_numbers(text.substr(first, end - first)).value();
    if (row.list().size > 0) rows.push_back(std::move(row));
  }
  const auto fits_grid = [&](const Value& row) {
    return row.list().size == rows[0].list().size && row.list().size > 1;
  };
  const bool is_grid = rows.size() > 1 && std::ranges::all_of(rows, fits_grid);
  return by_default.list().size > 0 || is_grid ? Value::of_list(std::move(rows)) : flat;
}

// As after `with`, a typed value may use names from further down, which mean what they do by default.
Value evaluate_typed(Declarer& declarer, const syntax::Expr& expr) {
  Value value;
  if (declarer.in.succeeds([&] { value = evaluate(declarer.in, expr); })) return value;
  Inputs inputs = declarer.puzzle.inputs;
  inputs.overrides.clear();
  const Declared defaults = declare(inputs);
  if (!defaults.errors.empty()) return evaluate(declarer.in, expr);
  Evaluator in(*defaults.puzzle);
  in.enter(defaults.puzzle->end_of_file());
  return evaluate(in, expr);
}

Value typed_value(Declarer& declarer, const Override& given, const Value& by_default) {
  const SourcePtr source = make_source("-D " + given.name, given.typed);
  const bool takes_numbers = is_list_of_numbers(by_default) || is_table_of_numbers(by_default);
  if (source->flaw() == Source::Flaw::kNone) {
    if (by_default.is(Type::kText)) return Value::of_text(source->text());
    if (auto numbers = takes_numbers ? bare_list(source->text(), by_default) : std::nullopt) return *numbers;
  }
  const ParsedExpression parsed = parse_expression(source);
  if (!parsed.ok()) {
    Diagnostic error = parsed.errors.front();
    if (takes_numbers && source->flaw() == Source::Flaw::kNone && error.help.empty())
      error.help = fmt::format(
          "`{}` takes numbers with spaces or commas between them, and no title or other signs", given.name);
    throw Failure(error);
  }
  Value value = evaluate_typed(declarer, *parsed.tree);
  if (value.type() != by_default.type()) {
    throw Failure(error_at(parsed.tree->span, fmt::format("`{}` should be {}, but this is {}", given.name,
                                                          a_type(by_default.type()), a_type(value.type())))
                      .with_help("its default is " + abridge(declarer.puzzle, by_default)));
  }
  return value;
}

// A name from outside the puzzle belongs to the outermost file that has such a param.
bool is_outermost(const File& file, const std::string& name) {
  for (const File* user = file.user; user != nullptr; user = user->user) {
    if (std::ranges::find(user->params, name, &syntax::Name::text) != user->params.end()) return false;
  }
  return true;
}

const Override* last_for(const std::vector<Override>& overrides, const std::string& name) {
  const auto found = std::ranges::find(overrides.rbegin(), overrides.rend(), name, &Override::name);
  return found == overrides.rend() ? nullptr : &*found;
}

void check_plain(Evaluator& in, const Value& value, Span span) {
  if (value.is_list()) {
    if (value.list().is_range)
      in.spend(kParamItemWork * std::min(value.list().size, kLongestListedRange), span);
    for (const Value& item : value.list().items) check_plain(in, item, span);
  } else if (value.is(Type::kEntity) || value.is(Type::kBank) || value.is(Type::kBoat)) {
    in.fail(error_at(span, fmt::format("a param cannot hold {}", a_type(value.type())))
                .with_help("use `const`, or let the param be a number or text that chooses one"));
  }
}

}  // namespace

std::vector<const syntax::Name*> params_in(std::span<const syntax::Statement> statements) {
  std::vector<const syntax::Name*> names;
  for (const syntax::Statement& statement : statements) {
    if (const auto* param = std::get_if<syntax::Param>(&statement.node)) names.push_back(&param->name);
    const auto* choice = std::get_if<syntax::If<syntax::Statement>>(&statement.node);
    if (choice == nullptr) continue;
    for (const auto* body : {&choice->then_body, &choice->else_body}) {
      for (const syntax::Name* name : params_in(*body)) names.push_back(name);
    }
  }
  return names;
}

void declare_param(Declarer& declarer, const syntax::Param& param) {
  Evaluator& in = declarer.in;
  Declarations& puzzle = declarer.puzzle;
  const std::string& name = param.name.text;
  if (declarer.scope->kind != Scope::Kind::kFile) {
    in.fail_plainly(
        error_at(param.name.span, "a param cannot be inside a `for`").with_help("use `const` here"));
  }
  in.charge(std::ssize(puzzle.inputs.overrides) + std::ssize(declarer.file->arguments));
  for (const File* user = declarer.file->user; user != nullptr; user = user->user)
    in.charge(std::ssize(user->params) / 2);
  const bool outermost = is_outermost(*declarer.file, name);
  // It is listed even if its value fails, so that setting it is not a second error.
  if (outermost) puzzle.params.emplace_back(name, Value());
  const Override* given = outermost ? last_for(puzzle.inputs.overrides, name) : nullptr;
  if (given == nullptr) given = last_for(declarer.file->arguments, name);

  Value value = given != nullptr && given->value ? *given->value : evaluate(in, *param.value);
  if (given != nullptr && !given->value) value = typed_value(declarer, *given, value);
  in.spend(kParamItemWork * value.weight(), param.name.span);
  check_plain(in, value, given != nullptr && given->value ? given->span : param.value->span);
  if (outermost) puzzle.params.back().second = value;
  declarer.declare(param.name, std::move(value));
}

Diagnostic unknown_param(std::string_view owner, const std::string& name, Span span,
                         const std::vector<std::string>& params) {
  Diagnostic error = error_at(span, fmt::format("{} has no param called `{}`", owner, name));
  error.label = suggestion(name, params);
  if (error.label.empty())
    error.help = params.empty() ? "it has no params at all" : "it has " + listing(params);
  return error;
}

}  // namespace river::compiling
