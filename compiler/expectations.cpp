#include "compiler/expectations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"
#include "lang/scan/token.h"

namespace river::compiling {
namespace {

struct Answer {
  std::string_view name;
  bool Expectation::Mentions::*mentioned;
  std::optional<Value> (*value)(const Answers&);
};

std::optional<Value> as_number(const std::optional<std::int64_t>& number) {
  return number ? std::optional(Value::of_number(*number)) : std::nullopt;
}

std::optional<Value> solutions_value(const Answers& answers) {
  if (!answers.solutions) return std::nullopt;
  const std::string& digits = *answers.solutions;
  std::int64_t number = 0;
  const bool fits = std::from_chars(digits.data(), digits.data() + digits.size(), number).ec == std::errc();
  return fits ? Value::of_number(number) : Value::of_text(digits).as(Type::kHuge);
}

std::optional<Value> rings_value(const Answers& answers) {
  if (!answers.rings) return std::nullopt;
  std::vector<Value> rings;
  rings.reserve(answers.rings->size());
  for (const std::int64_t states : *answers.rings) rings.push_back(Value::of_number(states));
  return Value::of_list(std::move(rings));
}

constexpr auto kAnswers = std::to_array<Answer>({
    {"solvable", &Expectation::Mentions::solvable,
     [](const Answers& found) {
       return found.solvable ? std::optional(Value::of_truth(*found.solvable)) : std::nullopt;
     }},
    {"cost", &Expectation::Mentions::cost, [](const Answers& found) { return as_number(found.cost); }},
    {"moves", &Expectation::Mentions::moves, [](const Answers& found) { return as_number(found.moves); }},
    {"solutions", &Expectation::Mentions::solutions, solutions_value},
    {"states", &Expectation::Mentions::states, [](const Answers& found) { return as_number(found.states); }},
    {"rings", &Expectation::Mentions::rings, rings_value},
});

const syntax::Expect& expect_in(const Declarations& puzzle, std::size_t expectation) {
  return std::get<syntax::Expect>(puzzle.expectations[expectation].syntax->node);
}

// The names of the `for`s around the line, which the subject's own scopes need not have.
void bind_loop_names(Evaluator& in, const Scope& scope) {
  if (scope.kind == Scope::Kind::kFile) return;
  bind_loop_names(in, *scope.outer);
  for (const Entry& entry : scope.values.entries()) {
    if (entry.kind != Entry::Kind::kVariable) in.bind(entry.name, entry.value);
  }
}

}  // namespace

std::vector<Expectation> list_expectations(const Declarations& puzzle) {
  if (puzzle.expectations.empty()) return {};
  const parsing::Tokens tokens = parsing::scan(*puzzle.inputs.file->source);
  std::vector<Expectation> lines;
  for (std::size_t at = 0; at < puzzle.expectations.size(); ++at) {
    const Span span = puzzle.expectations[at].syntax->span;
    const syntax::Expect& expect = expect_in(puzzle, at);
    Expectation& line =
        lines.emplace_back(Expectation{one_line(span), excerpt_of(span), {}, !expect.with.empty()});
    const Span condition = expect.condition->span;
    auto token = std::ranges::lower_bound(tokens, condition.begin, {},
                                          [](const auto& next) { return next.span.begin; });
    for (; token != tokens.end() && token->span.begin < condition.end; ++token) {
      const auto* answer = std::ranges::find(kAnswers, token->span.text(), &Answer::name);
      if (answer != kAnswers.end() && parsing::is_name(token->kind)) line.mentions.*answer->mentioned = true;
    }
  }
  return lines;
}

std::vector<Override> with_values(const Declarations& puzzle, std::size_t expectation) {
  Evaluator in(puzzle);
  in.enter({puzzle.expectations[expectation].closure.scope, kEndOfFile});
  std::vector<Override> values;
  for (const auto& [name, value] : expect_in(puzzle, expectation).with) {
    if (std::ranges::find(values, name.text, &Override::name) != values.end()) {
      in.fail(error_at(name.span, fmt::format("`{}` is given twice", name.text)));
    }
    values.push_back({name.text, name.span, evaluate(in, *value)});
  }
  return values;
}

Verdict verdict_on(const Compiled& puzzle, std::size_t expectation, const Compiled& subject,
                   const Answers& answers) {
  const Declarations& declared = *subject.declarations;
  Evaluator in(declared);
  in.enter(declared.end_of_file());
  bind_loop_names(in, *puzzle.declarations->expectations[expectation].closure.scope);

  std::vector<std::string> found;
  std::vector<std::size_t> missing;
  for (const Answer& answer : kAnswers) {
    const bool mentioned = puzzle.expectations[expectation].mentions.*answer.mentioned;
    const std::optional<Value> value = mentioned ? answer.value(answers) : std::nullopt;
    if (value) found.push_back(fmt::format("{} is {}", answer.name, spell(declared, *value)));
    if (mentioned && !value) missing.push_back(in.locals().size());
    in.bind(answer.name, value.value_or(Value()));
  }
  if (!missing.empty()) found.insert(found.begin(), "there is no solution");

  Verdict verdict{.found = fmt::format("{}", fmt::join(found, ", "))};
  try {
    verdict.holds = condition(in, *expect_in(*puzzle.declarations, expectation).condition).is_true();
  } catch (const Failure& failure) {
    verdict.errors.push_back(failure.diagnostic);
    in.leave_calls();
  }
  if (std::ranges::any_of(missing, [&](std::size_t at) { return in.locals()[at].was_read; })) {
    return {.found = verdict.found};
  }
  return verdict;
}

}  // namespace river::compiling
