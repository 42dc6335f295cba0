#include "compiler/compile.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compiler/declare/declare.h"
#include "compiler/declare/declarer.h"
#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"
#include "compiler/expectations.h"
#include "compiler/lower/lower.h"
#include "compiler/relaxations.h"
#include "compiler/variants.h"
#include "text/unicode.h"

namespace river {
namespace {

Variant compile_inputs(compiling::Inputs inputs, const Relaxation* change = nullptr) {
  if (!inputs.file->ok()) return {{.errors = inputs.file->errors}};
  inputs.work = std::make_shared<std::int64_t>(compiling::kParsingWork * std::ssize(inputs.puzzle.text));
  Compiled compiled;
  compiling::Declared declared = compiling::declare(inputs);
  const compiling::Declarations& puzzle = *declared.puzzle;
  if (change != nullptr) compiling::relax(*declared.puzzle, *change);
  if (declared.complete) compiling::lower(declared.puzzle, declared.errors, compiled);
  if (!declared.errors.empty())
    return {{.errors = declared.errors.in_order(), .files = puzzle.files}, declared.errors.only_refusals()};

  compiled.files = puzzle.files;
  for (const auto& [name, value] : puzzle.params) {
    compiled.params.push_back({name, spell(puzzle, value), to_datum(puzzle, value)});
  }
  compiled.expectations = list_expectations(puzzle);
  declared.puzzle->inputs.work.reset();
  compiled.declarations = declared.puzzle;
  return {std::move(compiled)};
}

compiling::Inputs inputs_of(const PuzzleText& puzzle, const CompileOptions& options) {
  compiling::Inputs inputs{puzzle, options};
  inputs.file = std::make_shared<const ParsedFile>(parse_file(make_source(puzzle.name, puzzle.text)));
  for (const auto& [name, text] : options.params) {
    inputs.overrides.push_back({.name = normalize_text(name).value_or(name), .typed = text});
  }
  return inputs;
}

}  // namespace

Compiled compile(const PuzzleText& puzzle, const CompileOptions& options) {
  return compile_inputs(inputs_of(puzzle, options)).puzzle;
}

std::vector<Diagnostic> check_number_param(const PuzzleText& puzzle, const CompileOptions& options,
                                           const std::string& name) {
  compiling::Inputs inputs = inputs_of(puzzle, options);
  inputs.work = std::make_shared<std::int64_t>();
  if (!inputs.file->ok()) return inputs.file->errors;
  const compiling::Declared declared = compiling::declare(inputs);
  const std::string wanted = normalize_text(name).value_or(name);
  std::vector<std::string> names;
  std::vector<std::string> numbers;
  for (const auto& [param, value] : declared.puzzle->params) {
    names.push_back(param);
    if (value.is(compiling::Type::kNumber)) numbers.push_back(param);
  }
  if (std::ranges::count(numbers, wanted) > 0) return {};
  const bool known = std::ranges::count(names, wanted) > 0;
  if (!declared.errors.empty() && !(known && declared.errors.only_refusals()))
    return declared.errors.in_order();
  if (!known) return {compiling::unknown_param("this puzzle", wanted, {}, names)};
  return {{.message = fmt::format("the param `{}` is not a number", wanted),
           .help = numbers.empty() ? "this puzzle has no param that is"
                                   : fmt::format("try `{}`", fmt::join(numbers, "` or `"))}};
}

Variant compile_variant(const PuzzleText& puzzle, CompileOptions options, const std::string& name,
                        std::int64_t value) {
  options.params.push_back({name, std::to_string(value)});
  return compile_inputs(inputs_of(puzzle, options));
}

Compiled compile_expectation(const Compiled& puzzle, std::size_t expectation) {
  compiling::Inputs inputs = puzzle.declarations->inputs;
  const Expectation::Mentions& mentions = puzzle.expectations[expectation].mentions;
  inputs.options.needs_goal = mentions.solvable || mentions.cost || mentions.moves || mentions.solutions;
  try {
    for (compiling::Override& value : with_values(*puzzle.declarations, expectation)) {
      inputs.overrides.push_back(std::move(value));
    }
  } catch (const compiling::Failure& failure) {
    return {.errors = {failure.diagnostic}};
  }
  return compile_inputs(std::move(inputs)).puzzle;
}

Compiled compile_relaxed(const Compiled& puzzle, const Relaxation& change) {
  compiling::Inputs inputs = puzzle.declarations->inputs;
  if (change.kind == Relaxation::Kind::kAnotherRower)
    inputs.options = options_with_boat_untied(*puzzle.declarations);
  return compile_inputs(std::move(inputs), &change).puzzle;
}

Verdict check_expectation(const Compiled& puzzle, std::size_t expectation, const Compiled& subject,
                          const Answers& answers) {
  return compiling::verdict_on(puzzle, expectation, subject, answers);
}

Evaluated evaluate(const Compiled& puzzle, const std::string& expression, const State& state) {
  const ParsedExpression parsed = parse_expression(make_source("input", expression));
  if (!parsed.ok()) return {.errors = parsed.errors};
  compiling::Evaluator in(*puzzle.declarations, state);
  in.enter(puzzle.declarations->end_of_file());
  try {
    const compiling::Value value = compiling::evaluate(in, *parsed.tree);
    if (value.is(compiling::Type::kPlural)) as_condition(in, value, parsed.tree->span);
    return {spell(in.puzzle, value)};
  } catch (const compiling::Failure& failure) {
    return {.errors = {failure.diagnostic}};
  }
}

}  // namespace river
