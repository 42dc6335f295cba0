#include "compiler/compile.h"

#include "compiler/declare/declare.h"
#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"
#include "compiler/expectations.h"
#include "compiler/lower/lower.h"
#include "compiler/relaxations.h"
#include "lang/unicode.h"

namespace river {
namespace {

Compiled compile_inputs(const compiling::Inputs& inputs, const Relaxation* change = nullptr) {
  Compiled compiled;
  compiling::Declared declared = compiling::declare(inputs);
  const compiling::Declarations& puzzle = *declared.puzzle;
  if (change != nullptr) compiling::relax(*declared.puzzle, *change);
  if (declared.complete) compiling::lower(declared.puzzle, declared.errors, compiled);
  if (!declared.errors.empty()) return {.errors = declared.errors.in_order(), .files = puzzle.files};

  compiled.files = puzzle.files;
  for (const auto& [name, value] : puzzle.params) {
    compiled.params.push_back({name, spell(puzzle, value), to_datum(puzzle, value)});
  }
  compiled.expectations = list_expectations(puzzle);
  compiled.declarations = declared.puzzle;
  return compiled;
}

}  // namespace

Compiled compile(const PuzzleText& puzzle, const CompileOptions& options) {
  compiling::Inputs inputs{puzzle, options};
  inputs.file = std::make_shared<const ParsedFile>(parse_file(make_source(puzzle.name, puzzle.text)));
  if (!inputs.file->ok()) return {.errors = inputs.file->errors};
  for (const auto& [name, text] : options.params) {
    inputs.overrides.push_back({.name = normalize_text(name).value_or(name), .typed = text});
  }
  return compile_inputs(inputs);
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
  return compile_inputs(inputs);
}

Compiled compile_relaxed(const Compiled& puzzle, const Relaxation& change) {
  compiling::Inputs inputs = puzzle.declarations->inputs;
  if (change.kind == Relaxation::Kind::kAnotherRower)
    inputs.options = options_with_boat_untied(*puzzle.declarations);
  return compile_inputs(inputs, &change);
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
