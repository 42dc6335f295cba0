#include "compiler/lower/lower.h"

#include <algorithm>

#include "compiler/analysis/analyse.h"
#include "compiler/describe/describer.h"
#include "compiler/lower/play.h"
#include "compiler/lower/uncalled.h"
#include "runtime/model/rewrite.h"

namespace river::compiling {
namespace {

// A crossing keeps a choice and a write for each entity, which take about this many steps of work.
constexpr std::int64_t kWorkPerChoice = 20;

// Each rule is written out for `river explain`, with the parts that are never evaluated.
constexpr std::int64_t kRuleBytesPerStep = 16;

// Evaluates the rules, moves and goals with the fields as nodes of the Model's graph.
class Builder {
 public:
  Builder(Declarations& puzzle, Model& model, Errors& errors)
      : puzzle_(puzzle), model_(model), graph_(model.graph), errors_(errors), in_(puzzle, model.graph) {}

  void add_moves() {
    model_.moves.reserve(puzzle_.crossings.size() + puzzle_.moves.size());
    for (const Crossing& crossing : puzzle_.crossings) {
      if (!add_crossing(crossing)) break;
    }
    const syntax::Move* failed = nullptr;
    for (GeneralMove& move : puzzle_.moves) {
      if (move.syntax != failed && !add_general_move(move)) failed = move.syntax;
    }
  }

  bool has_placed(std::uint32_t field) const { return std::ranges::count(in_.seen.placed, field) > 0; }

  // A state that one rule forbids is never reached, so another rule cannot go wrong in it.
  Condition safety(Mooring mooring) {
    Condition safe;
    for (const Rule& rule : puzzle_.rules) {
      in_.charge(std::ssize(rule.syntax->span.text()) / kRuleBytesPerStep);
      for_each_place(puzzle_, rule, [&](const Place* place) {
        Value broken = Value::of_truth(false);
        run(rule.closure, [&] {
          in_.place = place;
          broken = is_broken(in_, rule, mooring);
        });
        const Node fault = in_.node(in_.fault());
        safe.holds = graph_.both(safe.holds, graph_.either(graph_.negate(in_.node(broken)), fault));
        safe.fault = graph_.either(safe.fault, fault);
      });
    }
    safe.fault = graph_.both(safe.fault, safe.holds);
    return safe;
  }

  std::optional<Condition> goal() {
    const std::optional<std::string>& typed = puzzle_.inputs.options.goal;
    if (typed && looks_like_letters(puzzle_, *typed))
      return being(state_from_letters(puzzle_, "--goal", *typed));
    if (puzzle_.goals.empty())
      return puzzle_.entities.empty() ? std::nullopt : std::optional(everyone_across());
    Condition all;
    for (const Deferred<syntax::Expr>& line : puzzle_.goals) {
      Value reached = Value::of_truth(false);
      run(line.closure, [&] { reached = is_reached(in_, line); });
      all.fault = graph_.either(all.fault, graph_.both(all.holds, in_.node(in_.fault())));
      all.holds = graph_.both(all.holds, in_.node(reached));
    }
    return all;
  }

  // Where an estimate goes wrong, 0 is still a lower bound.
  std::optional<Node> estimate() {
    std::optional<Node> best;
    for (const Deferred<syntax::Expr>& line : puzzle_.estimates) {
      Value bound;
      run(line.closure, [&] {
        in_.enter(line.closure);
        bound = evaluate_as(in_, *line.syntax, Type::kNumber);
      });
      best = graph_.apply(Op::kMax, best.value_or(Node::kFalse),
                          in_.node(in_.select(in_.fault(), Value(), bound)));
    }
    return best;
  }

  void check_work() {
    in_.enter(puzzle_.end_of_file());
    in_.spend(0, {});
  }

  void check_show() {
    if (!puzzle_.show) return;
    const Deferred<syntax::Expr> show = *puzzle_.show;
    run(show.closure, [&] { in_.rehearse([&] { picture(in_, *show.syntax, show.closure); }); });
  }

 private:
  bool run(Closure closure, Callback<void()> body) {
    in_.begin();
    in_.enter(closure);
    return errors_.survives(closure.time, [&] { in_.narrowing(body); });
  }

  void add_move(const std::optional<Effect>& effect, std::vector<std::int64_t> choices) {
    Move& move = model_.moves.emplace_back(Move{.guard = Node::kFalse, .choices = std::move(choices)});
    move.fault = in_.node(in_.fault());
    if (!effect) return;
    move.guard = in_.node(in_.guard());
    move.cost = in_.node(effect->cost);
    for (const auto& [field, value] : effect->writes) {
      const List& domain = *puzzle_.cells[field].domain;
      const Node code = in_.node(in_.locate(domain, value).position);
      if (code != graph_.field(field, domain.size)) move.writes.push_back({field, code});
    }
  }

  Place aboard(const Crossing& crossing, const std::vector<std::int64_t>& most) {
    Place place{Value(Type::kBoat, crossing.boat), crossing};
    for (std::uint32_t entity = 0; entity < most.size(); ++entity) {
      place.load.push_back(in_.wrap(Type::kNumber, graph_.choice(entity, most[entity])));
    }
    return place;
  }

  bool add_crossing(const Crossing& crossing) {
    const Boat& boat = puzzle_.boats[crossing.boat];
    const std::int64_t weighing = std::ssize(boat.capacities) * attribute_work(puzzle_);
    in_.enter(boat.closure);
    in_.spend((kWorkPerChoice + weighing) * std::ssize(puzzle_.entities), boat.span);
    std::vector<std::int64_t> most = largest_loads(puzzle_, boat);
    Place place = aboard(crossing, most);
    std::optional<Effect> effect;
    const bool fine = run(boat.closure, [&] { effect = play_crossing(in_, place); });
    add_move(effect, std::move(most));
    if (!fine) check_aboard(place);
    return fine;
  }

  // A crossing stops at its first error; this finds those in the rest of what runs aboard.
  void check_aboard(const Place& place) {
    const auto check = [&](Closure closure, Callback<void()> body) {
      run(closure, [&] {
        in_.place = &place;
        body();
      });
    };
    for (const Rule& rule : puzzle_.rules) {
      if (applies_aboard(rule, place.crossing.boat)) check(rule.closure, [&] { is_broken(in_, rule); });
    }
    for (const Deferred<syntax::Statement>& each : puzzle_.each_crossing) {
      check(each.closure, [&] { run_actions(in_, std::get<syntax::EachCrossing>(each.syntax->node).body); });
    }
    const Deferred<syntax::Expr>& cost = puzzle_.boats[place.crossing.boat].cost;
    if (cost.syntax != nullptr) check(cost.closure, [&] { evaluate(in_, *cost.syntax); });
  }

  bool add_general_move(GeneralMove& move) {
    std::optional<Effect> effect;
    const bool fine = run(move.closure, [&] { effect = play_move(in_, move); });
    add_move(effect, {});
    if (!move.syntax->label || (fine && !effect)) return fine;
    const auto check_label = [&] {
      std::string label = picture(in_, *move.syntax->label, move.closure);
      if (!in_.seen.state) move.label = std::move(label);
    };
    return run(move.closure, [&] { in_.rehearse(check_label); }) && fine;
  }

  Condition being(const State& state) {
    Condition condition;
    for (std::uint32_t field = 0; field < state.size(); ++field) {
      const Node code = graph_.field(field, puzzle_.cells[field].domain->size);
      condition.holds = graph_.both(condition.holds, graph_.equal(code, graph_.constant(state[field])));
    }
    return condition;
  }

  Condition everyone_across() {
    in_.begin();
    const Value last(Type::kBank, std::ssize(puzzle_.banks) - 1);
    Value across = Value::of_truth(true);
    for (std::uint32_t index = 0; index < puzzle_.entities.size(); ++index) {
      const Entity& entity = puzzle_.entities[index];
      across = in_.both(across,
                        in_.equal(heads_at(in_, index, last, entity.span), Value::of_number(entity.count)));
    }
    return {in_.node(across)};
  }

  Declarations& puzzle_;
  Model& model_;
  Graph& graph_;
  Errors& errors_;
  Evaluator in_;
};

// The rower whom the boat can be tied to, which needs that no action moves one without the other.
std::optional<std::uint32_t> inseparable_rower(Declarations& puzzle, Errors& errors) {
  const std::optional<std::uint32_t> rower = only_rower(puzzle);
  if (!rower || (puzzle.moves.empty() && puzzle.each_crossing.empty())) return rower;
  Model scratch;
  Errors found;
  Builder builder(puzzle, scratch, found);
  try {
    builder.add_moves();
  } catch (const GiveUp&) {
    errors = std::move(found);
    throw;
  }
  const bool parted =
      builder.has_placed(puzzle.entities[*rower].field) || builder.has_placed(puzzle.boats.front().field);
  return parted ? std::nullopt : rower;
}

std::optional<std::string> why_goal_is_unsafe(const Declarations& puzzle, const Model& model, Node goal) {
  if (puzzle.rules.empty()) return std::nullopt;
  const std::map<std::uint32_t, Range> ranges = implied_ranges(model.graph, goal);
  State state;
  for (std::uint32_t field = 0; field < model.fields.size(); ++field) {
    const auto found = ranges.find(field);
    const Range range = found == ranges.end() ? Range{0, model.fields[field].size - 1} : found->second;
    if (!range.single()) return std::nullopt;
    state.push_back(range.low);
  }
  try {
    const std::optional<Breach> found = first_breach(puzzle, state, Mooring::kTested);
    return found ? std::optional(found->reason) : std::nullopt;
  } catch (const Failure& failure) {
    if (failure.kind == Failure::Kind::kTooMuchWork) throw;
    return std::nullopt;  // a search reports it, if this state can be reached
  }
}

void build(const std::shared_ptr<Declarations>& declared, Errors& errors, Compiled& compiled) {
  Declarations& puzzle = *declared;
  Model& model = compiled.model;
  Errors tolerated;
  Errors& lacks = puzzle.inputs.options.unfinished ? tolerated : errors;
  // Too many lacks end the list of them, but not the compile.
  const auto check = [&](Callback<void()> test) {
    try {
      test();
    } catch (const GiveUp&) {
      if (&lacks == &errors) throw;
    }
  };
  check([&] { check_capacity_names(puzzle, lacks); });
  take_options(puzzle, errors);
  lay_out(puzzle);
  set_start(puzzle, inseparable_rower(puzzle, errors), errors);

  Builder builder(puzzle, model, errors);
  model.safe = builder.safety(Mooring::kExcused);
  builder.add_moves();
  model.goal = builder.goal();
  model.estimate = builder.estimate();
  builder.check_show();
  if (errors.empty()) check_uncalled_functions(puzzle, errors);
  if (errors.empty()) check([&] { check_whole(puzzle, lacks); });
  if (!errors.empty()) return;

  model.title = puzzle.title.value_or(std::filesystem::path(puzzle.inputs.puzzle.name).stem().string());
  std::map<std::string, std::uint32_t> variables;
  for (const Cell& cell : puzzle.cells) {
    const auto variable =
        variables.try_emplace(cell.name.substr(0, cell.name.find('[')), variables.size()).first;
    model.fields.push_back({cell.name, cell.domain->size, variable->second});
  }
  model.start = puzzle.start;
  model.describer = make_describer(declared);
  check([&] { finish_start(puzzle, model, lacks); });
  if (!errors.empty()) return;
  compiled.lacks = tolerated.in_order();

  if (model.goal) compiled.unsafe_goal = why_goal_is_unsafe(puzzle, model, model.goal->holds);
  if (model.goal && !puzzle.boats.empty() && puzzle.boats.front().waits_offshore) {
    const Condition landed = builder.safety(Mooring::kTested);
    Graph& graph = model.graph;
    model.goal = {graph.both(model.goal->holds, landed.holds),
                  graph.either(model.goal->fault, graph.both(model.goal->holds, landed.fault))};
  }
  builder.check_work();
  compiled.hints = hints_for(puzzle);
  analyse(model);
}

}  // namespace

void lower(const std::shared_ptr<Declarations>& declared, Errors& errors, Compiled& compiled) {
  try {
    errors.survives(kEndOfFile, [&] { build(declared, errors, compiled); });
  } catch (const GiveUp&) {  // NOLINT(bugprone-empty-catch): the reason is among the errors
  }
}

}  // namespace river::compiling
