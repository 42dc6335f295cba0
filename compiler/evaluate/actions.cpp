// The actions of a move, of `each crossing` and of `start`.
#include <fmt/format.h>

#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"

namespace river::compiling {
namespace {

Access assignable(Evaluator& in, const syntax::Expr& expr) {
  Access target = access(in, expr);
  if (target.base.is_variable) return target;
  Diagnostic error = error_at(target.span, fmt::format("`{}` cannot change", target.span.text()));
  if (is_crowd(target.base.value) || target.base.value.is(Type::kBoat)) {
    error.with_help(fmt::format("to move it, write `{} at {}`", one_line(expr.span), in.puzzle.banks.back()));
  } else {
    error.with_help("only what is declared with `var` can be assigned to");
  }
  in.fail_plainly(std::move(error));
}

// `start 2 monks at far`, in which everything is constant.
void put_some(Evaluator& in, const syntax::Put& action, const Value& who, const Value& bank) {
  const Value heads = evaluate_as(in, *action.count, Type::kNumber);
  if (!who.is(Type::kEntity) || !in.puzzle.entities[who.index()].counted) {
    in.fail(error_at(action.count->span, "a count goes only with one counted entity")
                .with_help("a counted entity is declared like `entities 3 monks`"));
  }
  if (heads.number() < 0) in.fail(error_at(action.count->span, "this count is less than 0"));
  const Value first(Type::kBank, 0);
  const Value there = heads_at(in, who.index(), first, action.who->span);
  if (heads.number() > there.number()) {
    const Entity& entity = in.puzzle.entities[who.index()];
    in.fail(error_at(
        action.count->span.through(action.who->span),
        fmt::format("this takes {}, but there {} only {} {}", some_of(entity, heads.number()),
                    there.number() == 1 ? "is" : "are", there.number(), at_place(in.puzzle, first))));
  }
  ferry(in, who.index(), heads, 0, bank.index());
}

struct ActionKinds {
  Evaluator& in;

  bool operator()(const syntax::Assign& assign) const {
    std::vector<Access> targets;
    std::vector<Value> values;
    for (const syntax::ExprPtr& target : assign.targets) targets.push_back(assignable(in, *target));
    for (const syntax::ExprPtr& value : assign.values) values.push_back(evaluate(in, *value));
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const Span target = assign.targets[i]->span;
      const Span value = assign.values[i]->span;
      if (assign.op == syntax::AssignOp::kSet) {
        store(in, targets[i], values[i], value);
      } else {
        const Op op = assign.op == syntax::AssignOp::kAdd ? Op::kAdd : Op::kSub;
        const Value result = add_or_subtract(in, op, fetch(in, targets[i]), target, values[i], value);
        store(in, targets[i], result, target.through(value));
      }
    }
    return true;
  }

  bool operator()(const syntax::Put& action) const {
    const Value who = evaluate(in, *action.who);
    const Value bank = evaluate_as(in, *action.bank, Type::kBank);
    if (action.count) {
      put_some(in, action, who, bank);
    } else {
      put(in, who, action.who->span, bank);
    }
    return true;
  }

  bool operator()(const syntax::Let& let) const {
    for (const Local& local : in.locals()) {
      if (!local.is_let || local.name != let.name.text) continue;
      in.fail_plainly(
          error_at(let.name.span, fmt::format("there is already a `let` called `{}`", let.name.text))
              .with_help("a `let` never changes, so give this one another name"));
    }
    in.spend(std::ssize(in.locals()) / 4, let.name.span);
    in.bind(let.name.text, evaluate(in, *let.value), true);
    return true;
  }

  bool operator()(const syntax::Require& action) const { return require(in, *action.condition); }

  bool operator()(const syntax::If<syntax::Action>& action) const {
    return run_if(
        in, condition(in, *action.condition), [&] { return run_actions(in, action.then_body); },
        [&] { return run_actions(in, action.else_body); });
  }

  bool operator()(const syntax::For<syntax::Action>& loop) const {
    return for_each_binding(in, loop.binders, [&] {
      return run_if(
          in, filter_of(in, loop.binders), [&] { return run_actions(in, loop.body); }, [] { return true; });
    });
  }
};

}  // namespace

bool run_actions(Evaluator& in, std::span<const syntax::Action> actions) {
  const std::size_t bound = in.locals().size();
  bool possible = true;
  for (const syntax::Action& action : actions) {
    const Evaluator::Deeper deeper(in, action.span);
    possible = std::visit(ActionKinds{in}, action.node);
    in.spend(0, action.span);  // for merging its branches
    if (!possible) break;
  }
  in.unbind_to(bound);
  return possible;
}

bool run_if(Evaluator& in, const Value& condition, Callback<bool()> then, Callback<bool()> otherwise) {
  if (condition.is_constant()) return condition.is_true() ? then() : otherwise();
  auto first = in.writes_when(condition, then);
  auto second = in.writes_when(in.negate(condition), otherwise);
  if (!first && !second) return false;
  if (first && second) {
    for (const auto& [field, value] : *second) first->try_emplace(field, in.read(field));
    for (auto& [field, value] : *first) {
      const auto other = second->find(field);
      value = in.select(condition, value, other == second->end() ? in.read(field) : other->second);
    }
  }
  // A move that happens at all never took a branch that cannot finish.
  for (auto& [field, value] : first ? *first : *second) in.write(field, std::move(value));
  return true;
}

bool require(Evaluator& in, const syntax::Expr& expr) {
  return in.demand(condition(in, expr), [&] { return why_false(in, expr); });
}

}  // namespace river::compiling
