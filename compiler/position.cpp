#include "compiler/position.h"

#include "compiler/evaluate/evaluate.h"
#include "compiler/lower/lower.h"
#include "lang/parse.h"

namespace river {

std::variant<State, std::vector<Diagnostic>> read_position(const Compiled& puzzle, const std::string& text) {
  const compiling::Declarations& declared = *puzzle.declarations;
  try {
    if (looks_like_letters(declared, text)) return state_from_letters(declared, "--state", text);
    const auto parsed = parse_start(make_source("--state", text));
    if (!parsed.ok()) return parsed.errors;
    const auto* start = std::get_if<syntax::Start>(&parsed.tree.node);
    if (start == nullptr) return std::vector{error_at(parsed.tree.span, "this is a plan, not a position")};

    State state = puzzle.model.start;
    compiling::Evaluator in(declared, puzzle.model.start);
    in.begin();
    in.enter(declared.end_of_file());
    run_actions(in, start->items);
    for (const auto& [field, value] : in.take_writes()) {
      state[field] = declared.cells[field].domain->position(value).value_or(0);
    }
    return state;
  } catch (const compiling::Failure& failure) {
    return std::vector{failure.diagnostic};
  }
}

}  // namespace river
