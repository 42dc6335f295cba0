// Where rules apply, when they are broken, and how to say so.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/evaluate/wording.h"
#include "compiler/lower/play.h"

namespace river::compiling {
namespace {

using Where = syntax::Where::Kind;

Crowd crowd_of(Evaluator& in, std::span<const syntax::ExprPtr> side) {
  Crowd crowd;
  for (const syntax::ExprPtr& expr : side) {
    const Value value = evaluate(in, *expr);
    if (value.is(Type::kBoat)) {
      in.fail_plainly(error_at(expr->span, "a rule of this form is between entities, and this is a boat")
                          .with_help("to say who can row, write `boat rowed by …`"));
    }
    add_to_crowd(in, crowd, value, expr->span);
  }
  return crowd;
}

Value conflict_is_broken(Evaluator& in, const syntax::Conflict& conflict, Span span) {
  Crowd subjects = crowd_of(in, conflict.subjects);
  const Crowd objects = crowd_of(in, conflict.objects);
  Value together = any_here(in, subjects, span);
  together = in.both(together, any_here(in, objects, span));

  // Nobody is a danger to themselves, so where the sides overlap there must be two.
  subjects.insert(subjects.end(), objects.begin(), objects.end());
  const std::size_t named = subjects.size();
  settle(in, subjects);
  if (subjects.size() < named)
    together = in.both(together, in.less(Value::of_number(1), count_here(in, subjects, span)));

  Value broken = together;
  in.when(together, [&] {
    const Value holds = condition(in, *conflict.condition);
    broken = in.both(together, conflict.unless ? in.negate(holds) : holds);
  });
  return broken;
}

Value never_is_broken(Evaluator& in, const syntax::Never& never) {
  Value broken = condition(in, *never.condition);
  if (never.because && in.builds_graph()) {
    in.rehearse(
        [&] { in.when(broken, [&] { as_output(in, evaluate(in, *never.because), never.because->span); }); });
  }
  return broken;
}

struct Party {
  std::uint32_t entity;
  std::int64_t heads;
  std::string name;
};

// Those of one side who are here. A group keeps the name that the rule gives it, which the verb agrees with.
std::vector<Party> parties_here(Evaluator& in, std::span<const syntax::ExprPtr> side) {
  std::vector<Party> parties;
  for (const syntax::ExprPtr& expr : side) {
    const Value value = evaluate(in, *expr);
    const auto* reference = std::get_if<syntax::Reference>(&expr->node);
    const Entry* entry =
        reference != nullptr ? find_name(in.closure(), &Scope::values, reference->name).entry : nullptr;
    const bool is_group = entry != nullptr && entry->kind == Entry::Kind::kConstant && value.is_list() &&
                          !value.list().is_array;
    for (const Member& member : crowd_of(in, {&expr, 1})) {
      const std::int64_t heads = heads_here(in, member, expr->span).number();
      if (heads > 0)
        parties.push_back(
            {member.entity, heads, is_group ? reference->name : in.puzzle.entities[member.entity].name});
    }
  }
  return parties;
}

std::string conflict_breach(Evaluator& in, const syntax::Conflict& conflict) {
  const std::vector<Party> objects = parties_here(in, conflict.objects);
  for (const Party& subject : parties_here(in, conflict.subjects)) {
    for (const Party& object : objects) {
      if (subject.entity == object.entity && subject.heads == 1) continue;
      return fmt::format("{} {} {}", subject.name, conflict.verb.text, object.name);
    }
  }
  return {};
}

}  // namespace

void for_each_place(const Declarations& puzzle, const Rule& rule, Callback<void(const Place*)> visit) {
  if (!rule.where) return visit(nullptr);
  if (rule.where == Where::kAboard || rule.place.is(Type::kBoat)) return;
  const auto visit_bank = [&](std::int64_t bank) {
    const Place place{Value(Type::kBank, bank)};
    visit(&place);
  };
  if (rule.where == Where::kOn) return visit_bank(rule.place.number());
  for (std::int64_t bank = 0; bank < std::ssize(puzzle.banks); ++bank) visit_bank(bank);
}

bool applies_aboard(const Rule& rule, std::uint32_t boat) {
  return rule.where == Where::kAnywhere || rule.where == Where::kAboard ||
         (rule.place.is(Type::kBoat) && rule.place.index() == boat);
}

Value is_broken(Evaluator& in, const Rule& rule, Mooring mooring) {
  in.enter(rule.closure);
  in.spend(1, rule.syntax->span);
  const std::vector<Boat>& boats = in.puzzle.boats;
  Value tested = Value::of_truth(true);
  if (mooring == Mooring::kExcused && in.place != nullptr && !boats.empty() && boats.front().waits_offshore) {
    tested = in.negate(in.equal(in.read(boats.front().field), in.place->here));
  }
  Value broken = Value::of_truth(false);
  in.when(tested, [&] {
    const auto* conflict = std::get_if<syntax::Conflict>(&rule.syntax->node);
    broken = conflict != nullptr ? conflict_is_broken(in, *conflict, rule.syntax->span)
                                 : never_is_broken(in, std::get<syntax::Never>(rule.syntax->node));
  });
  return in.both(tested, broken);
}

std::string breach(Evaluator& in, const Rule& rule) {
  in.enter(rule.closure);
  const std::string place = in.place != nullptr ? " " + at_place(in.puzzle, in.place->here) : "";
  if (const auto* conflict = std::get_if<syntax::Conflict>(&rule.syntax->node)) {
    return conflict_breach(in, *conflict) + place;
  }
  const auto& never = std::get<syntax::Never>(rule.syntax->node);
  if (never.because) {
    const std::string because = as_output(in, evaluate(in, *never.because), never.because->span);
    const bool place_is_plain = place.empty() || rule.where == Where::kAboard || rule.where == Where::kOn;
    return place_is_plain ? because : because + "," + place;
  }
  const std::string facts = facts_behind(in, *never.condition);
  return fmt::format("`{}` is broken{}{}{}", one_line(rule.syntax->span), place, facts.empty() ? "" : ": ",
                     facts);
}

std::optional<Breach> first_breach(const Declarations& puzzle, const State& state, Mooring mooring) {
  Evaluator in(puzzle, state);
  std::optional<Breach> found;
  std::exception_ptr mistake;
  for (const Rule& rule : puzzle.rules) {
    for_each_place(puzzle, rule, [&](const Place* place) {
      if (found) return;
      in.begin();
      in.place = place;
      try {
        if (is_broken(in, rule, mooring).is_false()) return;
      } catch (const Failure& failure) {
        if (failure.kind == Failure::Kind::kTooMuchWork) throw;
        if (!mistake) mistake = std::current_exception();
        return;
      }
      found = {&rule, breach(in, rule)};
    });
    if (found) return found;
  }
  if (mistake) std::rethrow_exception(mistake);
  return std::nullopt;
}

}  // namespace river::compiling
