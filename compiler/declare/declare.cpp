#include "compiler/declare/declare.h"

#include <algorithm>

#include "compiler/declare/declarer.h"

namespace river::compiling {
namespace {

void check_overrides(const Declarations& puzzle, Errors& errors) {
  std::vector<std::string> params;
  params.reserve(puzzle.params.size());
  for (const auto& [name, value] : puzzle.params) params.push_back(name);
  for (const Override& given : puzzle.inputs.overrides) {
    if (std::ranges::find(params, given.name) != params.end()) continue;
    errors.add(Failure(unknown_param("this puzzle", given.name, given.span, params)), 0);
  }
}

// Returns whether `everyone` was read before they were all declared.
bool run_pass(Declared& declared) {
  Declarations& puzzle = *declared.puzzle;
  Declarer declarer(puzzle, declared.errors);
  File file{.parsed = puzzle.inputs.file.get(), .folder = puzzle.inputs.puzzle.folder};
  file.params = params_in(file.parsed->tree);
  try {
    Replaceable result = declarer.run_file(file, {});
    puzzle.title = std::move(result.title);
    puzzle.show = result.show;
    puzzle.goals = std::move(result.goals);
    puzzle.estimates = std::move(result.estimates);
    check_overrides(puzzle, declared.errors);
    if (declarer.entities_declared < puzzle.entities.size() && declared.errors.empty()) {
      declared.errors.add(Failure(error_at(puzzle.entities[declarer.entities_declared].span,
                                           "which entities there are may not depend on `everyone`"),
                                  Failure::Kind::kFatal),
                          0);
    }
    declared.complete = true;
  } catch (const GiveUp&) {
    declared.complete = false;
  }
  return declarer.in.seen.everyone.value_or(puzzle.entities.size()) < puzzle.entities.size();
}

}  // namespace

Declared declare(const Inputs& inputs) {
  Declared first{std::make_shared<Declarations>()};
  first.puzzle->inputs = inputs;
  if (!run_pass(first)) return first;

  // `everyone` means all entities wherever they are declared, so run again, knowing them.
  Declared second{std::make_shared<Declarations>()};
  second.puzzle->inputs = first.puzzle->inputs;
  second.puzzle->entities = first.puzzle->entities;
  second.puzzle->attributes = first.puzzle->attributes;
  run_pass(second);
  return second;
}

}  // namespace river::compiling
