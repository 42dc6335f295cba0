// Crossings, moves and goals.
#include "compiler/lower/play.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/evaluate/wording.h"

namespace river::compiling {
namespace {

// The cost sees the state before the move, but goes wrong only if the move is possible.
Value cost_of(Evaluator& in, const syntax::Expr* expr, Closure closure) {
  if (expr == nullptr) return Value::of_number(1);
  in.enter(closure);
  Value cost = evaluate_as(in, *expr, Type::kNumber);
  in.ensure(in.at_most(Value(), cost), [&] {
    return error_at(expr->span, fmt::format("a cost is 0 or more, but this is {}", cost.number()));
  });
  return cost;
}

bool has_rower(Evaluator& in, const Boat& boat, std::vector<Value>& load) {
  if (!boat.rowers) return true;
  Value rowed = Value::of_truth(false);
  for (const std::uint32_t rower : *boat.rowers) rowed = in.either(rowed, in.positive(load[rower]));
  if (!in.demand(rowed, [] { return "nobody aboard can row"; })) return false;
  // Knowing this much spares the Model most of its tests.
  if (boat.rowers->size() == 1 && in.range(load[boat.rowers->front()]).high == 1) {
    load[boat.rowers->front()] = Value::of_number(1);
  }
  return true;
}

Value is_ready(Evaluator& in, const Place& aboard, std::uint32_t entity, Span span) {
  if (aboard.load[entity].is_false()) return Value::of_truth(true);
  return in.at_most(aboard.load[entity],
                    heads_at(in, entity, Value(Type::kBank, aboard.crossing.from), span));
}

std::string absence(Evaluator& in, const Place& aboard, std::uint32_t entity, Span span) {
  const Value bank(Type::kBank, aboard.crossing.from);
  const Entity& who = in.puzzle.entities[entity];
  const std::int64_t there = heads_at(in, entity, bank, span).number();
  const std::string place = at_place(in.puzzle, bank);
  if (!who.counted && there == 1) return fmt::format("there is only one {}", who.name);
  if (!who.counted) return fmt::format("{} is not {}", who.name, place);
  if (there == 0) return fmt::format("there are no {} {}", who.name, place);
  return fmt::format("there {} only {} {}", there == 1 ? "is" : "are", some_of(who, there), place);
}

bool is_within(Evaluator& in, const Boat& boat, const Place& aboard, const Capacity& capacity) {
  Value total;
  for (std::size_t entity = 0; entity < aboard.load.size(); ++entity) {
    Value amount = aboard.load[entity];
    if (capacity.attribute != nullptr) {
      const Value* each = in.puzzle.entities[entity].attribute(capacity.attribute->text);
      // That every entity has this attribute, as a number, is checked once for the whole puzzle.
      if (each == nullptr || !each->is(Type::kNumber)) continue;
      amount = arithmetic(in, Op::kMul, amount, *each, capacity.span);
    }
    total = arithmetic(in, Op::kAdd, total, amount, capacity.span);
  }
  return in.demand(in.within(total, capacity.allowed), [&] {
    const std::string unit = capacity.attribute != nullptr ? " by " + capacity.attribute->text : "";
    if (total.number() > capacity.allowed.high) {
      return fmt::format("the {} holds {}{}, not {}", boat.name, capacity.allowed.high, unit, total.number());
    }
    if (unit.empty() && total.number() == 0) return fmt::format("the {} cannot cross empty", boat.name);
    return fmt::format("the {} needs at least {}{}, not {}", boat.name, capacity.allowed.low, unit,
                       total.number());
  });
}

bool can_cast_off(Evaluator& in, const Boat& boat, Place& aboard) {
  const Value from(Type::kBank, aboard.crossing.from);
  const auto elsewhere = [&] {
    return fmt::format("the {} is not {}", boat.name, at_place(in.puzzle, from));
  };
  if (!in.demand(in.equal(in.read(boat.field), from), elsewhere) || !has_rower(in, boat, aboard.load))
    return false;
  for (std::uint32_t entity = 0; entity < aboard.load.size(); ++entity) {
    const auto absent = [&] { return absence(in, aboard, entity, boat.span); };
    if (!in.demand(is_ready(in, aboard, entity, boat.span), absent)) return false;
  }
  return is_within(in, boat, aboard, {boat.span, boat.heads()}) &&
         std::ranges::all_of(boat.capacities, [&](const Capacity& capacity) {
           return capacity.attribute == nullptr || is_within(in, boat, aboard, capacity);
         });
}

bool run_each_crossing(Evaluator& in, const Place& aboard) {
  for (const auto& [statement, closure] : in.puzzle.each_crossing) {
    in.enter(closure);
    in.spend(1, statement->span);
    const std::size_t placed = in.seen.placed.size();
    if (!run_actions(in, std::get<syntax::EachCrossing>(statement->node).body)) return false;
    for (std::uint32_t entity = 0; in.seen.placed.size() > placed && entity < aboard.load.size(); ++entity) {
      if (in.puzzle.entities[entity].count <= 1) continue;
      in.ensure(is_ready(in, aboard, entity, statement->span), [&, span = statement->span] {
        return error_at(span, fmt::format("this moves {} who are aboard", in.puzzle.entities[entity].name));
      });
    }
  }
  return true;
}

Value conjunct_is_reached(Evaluator& in, const syntax::Expr& expr) {
  const auto* both = std::get_if<syntax::Binary>(&expr.node);
  if (both == nullptr || both->op != syntax::BinaryOp::kAnd) {
    const Value value = evaluate(in, expr);
    return value.is(Type::kPlural) ? all_there(in, value) : as_condition(in, value, expr.span);
  }
  const Evaluator::Deeper deeper(in, expr.span);
  Value reached = conjunct_is_reached(in, *both->left);
  in.when(reached, [&] { reached = in.both(reached, conjunct_is_reached(in, *both->right)); });
  return reached;
}

}  // namespace

std::optional<Effect> play_crossing(Evaluator& in, Place& aboard) {
  const Crossing& crossing = aboard.crossing;
  const Boat& boat = in.puzzle.boats[crossing.boat];
  in.place = &aboard;
  in.enter(boat.closure);
  if (!can_cast_off(in, boat, aboard)) return std::nullopt;
  for (const Rule& rule : in.puzzle.rules) {
    in.spend(1, rule.syntax->span);
    if (!applies_aboard(rule, crossing.boat)) continue;
    if (!in.demand(in.negate(is_broken(in, rule)), [&] { return breach(in, rule); })) return std::nullopt;
  }
  if (!run_each_crossing(in, aboard)) return std::nullopt;
  for (std::uint32_t entity = 0; entity < aboard.load.size(); ++entity) {
    ferry(in, entity, aboard.load[entity], crossing.from, crossing.to);
  }
  in.write(boat.field, Value(Type::kBank, crossing.to));
  return Effect{in.take_writes(), cost_of(in, boat.cost.syntax, boat.cost.closure)};
}

std::optional<Effect> play_move(Evaluator& in, const Deferred<syntax::Move>& move) {
  in.enter(move.closure);
  if (move.syntax->guard && !require(in, *move.syntax->guard)) return std::nullopt;
  if (!run_actions(in, move.syntax->body)) return std::nullopt;
  return Effect{in.take_writes(), cost_of(in, move.syntax->cost.get(), move.closure)};
}

Value is_reached(Evaluator& in, const Deferred<syntax::Expr>& goal) {
  in.enter(goal.closure);
  return conjunct_is_reached(in, *goal.syntax);
}

std::string picture(Evaluator& in, const syntax::Expr& expr, Closure closure) {
  in.enter(closure);
  return as_output(in, evaluate(in, expr), expr.span);
}

}  // namespace river::compiling
