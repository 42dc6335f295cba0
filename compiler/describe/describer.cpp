#include "compiler/describe/describer.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/describe/drawing.h"
#include "compiler/describe/labels.h"
#include "compiler/evaluate/wording.h"
#include "compiler/lower/play.h"

namespace river::compiling {
namespace {

Mistake mistake_from(const Diagnostic& error) {
  return {error.message,      error.place.file, error.place.line,
          error.place.column, render(error),    render(error, true)};
}

template <class Work>
auto reporting_mistakes(Work&& work) {
  try {
    return work();
  } catch (const Failure& failure) {
    throw MistakeError(mistake_from(failure.diagnostic));
  }
}

class PuzzleDescriber final : public Describer {
 public:
  explicit PuzzleDescriber(std::shared_ptr<const Declarations> puzzle)
      : owner_(std::move(puzzle)), puzzle_(*owner_), scene_(scene_of(puzzle_)), drawing_(puzzle_) {}

  const Scene& scene() const override { return scene_; }

  StateView view(const State& state) const override {
    Evaluator in(puzzle_, state);
    StateView view;
    for (std::uint32_t entity = 0; entity < puzzle_.entities.size(); ++entity) {
      std::vector<std::int64_t>& present = view.present.emplace_back(puzzle_.banks.size());
      for (std::int64_t bank = 0; bank < std::ssize(present); ++bank) {
        present[bank] = heads_at(in, entity, Value(Type::kBank, bank), {}).number();
      }
    }
    for (const Boat& boat : puzzle_.boats) view.boat_banks.push_back(in.read(boat.field).index());
    for (const auto& [name, shape] : puzzle_.variables) {
      view.variables.push_back({name, to_datum(puzzle_, load(in, shape, {}))});
    }
    return view;
  }

  std::optional<Crossing> crossing(std::uint32_t move) const override {
    return move < puzzle_.crossings.size() ? std::optional(puzzle_.crossings[move]) : std::nullopt;
  }

  std::string label(const State& before, const Action& action) const override {
    return reporting_mistakes([&] { return label_of(puzzle_, before, action); });
  }

  std::optional<std::string> show(const State& state) const override {
    if (!puzzle_.show) return std::nullopt;
    Evaluator in(puzzle_, state);
    const Deferred<syntax::Expr> line = *puzzle_.show;
    return reporting_mistakes([&] { return picture(in, *line.syntax, line.closure); });
  }

  std::string draw_variables(const State& state) const override { return drawing_(state); }

  std::optional<std::string> why_unsafe(const State& state) const override {
    const auto found = reporting_mistakes([&] { return first_breach(puzzle_, state, Mooring::kExcused); });
    return found ? std::optional(found->reason) : std::nullopt;
  }

  std::optional<std::string> why_not(const State& before, const Action& action) const override {
    return reporting_mistakes([&] { return replay(puzzle_, before, action); });
  }

  Mistake mistake(const State& state, const std::optional<Action>& action) const override {
    try {
      if (action) {
        replay(puzzle_, state, *action);
      } else {
        test(state);
      }
    } catch (const Failure& failure) {
      return mistake_from(failure.diagnostic);
    }
    return mistake_from({"the puzzle goes wrong here", {puzzle_.inputs.puzzle.name}});
  }

  Mistake overshoot(const State& state, std::int64_t bound, std::int64_t cost_left) const override {
    const auto says_bound = [&](const Deferred<syntax::Expr>& line) {
      Evaluator in(puzzle_, state);
      in.enter(line.closure);
      try {
        return evaluate_as(in, *line.syntax, Type::kNumber).number() == bound;
      } catch (const Failure&) {
        return false;
      }
    };
    const auto line = std::find_if(puzzle_.estimates.begin(), puzzle_.estimates.end() - 1, says_bound);
    return mistake_from(
        error_at(
            line->syntax->span,
            fmt::format("the `estimate` is too high: it says {} where the cost left is {}", bound, cost_left))
            .with_help("an estimate must never be more than the least cost from the state to a goal"));
  }

  std::vector<std::string> rules() const override {
    std::vector<std::string> lines;
    for (const Rule& rule : puzzle_.rules) {
      std::string bindings;
      for (const Scope* scope = rule.closure.scope; scope->kind != Scope::Kind::kFile; scope = scope->outer) {
        bindings.insert(0, bindings_of(puzzle_, *scope) + (bindings.empty() ? "" : ", "));
      }
      lines.push_back(one_line(rule.syntax->span) + (bindings.empty() ? "" : " (" + bindings + ")"));
    }
    return lines;
  }

  std::string move_name(std::uint32_t move) const override {
    if (move < puzzle_.crossings.size()) return puzzle_.boats[puzzle_.crossings[move].boat].name;
    return puzzle_.moves[move - puzzle_.crossings.size()].syntax->name.text;
  }

 private:
  // As a search tests a state: its rules, its goal, and then the rules that a waiting boat excused.
  void test(const State& state) const {
    first_breach(puzzle_, state, Mooring::kExcused);
    Evaluator in(puzzle_, state);
    if (std::ranges::all_of(puzzle_.goals,
                            [&](const auto& goal) { return is_reached(in, goal).is_true(); })) {
      first_breach(puzzle_, state, Mooring::kTested);
    }
  }

  std::shared_ptr<const Declarations> owner_;
  const Declarations& puzzle_;
  Scene scene_;
  Drawing drawing_;
};

}  // namespace

Scene scene_of(const Declarations& puzzle) {
  Scene scene;
  if (puzzle.entities.empty()) return scene;
  scene.banks = puzzle.banks;
  std::int64_t everyone = 0;
  for (const Scene::Entity& entity : puzzle.entities) {
    scene.entities.push_back(entity);
    everyone += entity.count;
  }
  for (const Boat& boat : puzzle.boats) {
    const Range heads = boat.heads();
    scene.boats.push_back(
        {boat.name, heads.low, heads.high == Range{}.high ? everyone : heads.high, boat.sole_rower});
  }
  return scene;
}

std::shared_ptr<const Describer> make_describer(std::shared_ptr<const Declarations> puzzle) {
  return std::make_shared<const PuzzleDescriber>(std::move(puzzle));
}

}  // namespace river::compiling
