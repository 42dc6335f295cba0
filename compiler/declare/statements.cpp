// What each statement declares, or keeps for later.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/declare/declarer.h"
#include "compiler/evaluate/wording.h"

namespace river::compiling {
namespace {

constexpr std::int64_t kExpectationWork = 50;

class StatementKinds {
 public:
  StatementKinds(Declarer& declarer, const syntax::Statement& statement)
      : declarer_(declarer),
        in_(declarer.in),
        puzzle_(declarer.puzzle),
        file_(*declarer.file),
        statement_(statement) {}

  void operator()(const syntax::Param& param) { declare_param(declarer_, param); }
  void operator()(const syntax::Use& use) { use_module(declarer_, use, statement_.span); }
  void operator()(const syntax::Var& variable) { declare_variable(declarer_, variable); }
  void operator()(const syntax::Banks& banks) { declare_banks(declarer_, banks, statement_.span); }
  void operator()(const syntax::Entities& entities) { declare_entities(declarer_, entities); }
  void operator()(const syntax::EachCrossing&) { puzzle_.each_crossing.push_back(keep(statement_)); }
  void operator()(const syntax::Start&) { puzzle_.starts.push_back(keep(statement_)); }
  void operator()(const syntax::StartAfter&) { puzzle_.starts.push_back(keep(statement_)); }
  void operator()(const syntax::Goal& goal) { file_.own.goals.push_back(keep(*goal.condition)); }
  void operator()(const syntax::Estimate& estimate) { file_.own.estimates.push_back(keep(*estimate.bound)); }
  void operator()(const syntax::Conflict& conflict) { add_rule(conflict.where.value_or(syntax::Where{})); }

  void operator()(const syntax::Puzzle& puzzle) {
    if (file_.own.title) stated_twice("puzzle", file_.title_span);
    const Value title = evaluate_as(in_, *puzzle.title, Type::kText);
    file_.own.title = title.text();
    file_.title_span = statement_.span;
  }

  void operator()(const syntax::Show& show) {
    if (file_.own.show) stated_twice("show", file_.own.show->syntax->span);
    file_.own.show = keep(*show.picture);
  }

  void operator()(const syntax::Const& constant) {
    const Value value = evaluate(in_, *constant.value);
    if (value.is_list() && !value.list().is_set()) in_.spend(set_work(value.list().items), statement_.span);
    declarer_.declare(constant.name, with_quick_search(value));
  }

  void operator()(const syntax::Def& def) {
    for (auto name = def.parameters.begin(); name != def.parameters.end(); ++name) {
      in_.spend(name - def.parameters.begin(), name->span);
      if (std::ranges::find(def.parameters.begin(), name, name->text, &syntax::Name::text) != name) {
        in_.fail_plainly(error_at(name->span, fmt::format("two parameters are called `{}`", name->text)));
      }
    }
    declarer_.declare_function(def);
  }

  void operator()(const syntax::If<syntax::Statement>& choice) {
    declarer_.run(condition(in_, *choice.condition).is_true() ? choice.then_body : choice.else_body);
  }

  void operator()(const syntax::For<syntax::Statement>& loop) {
    Scope* const outer = declarer_.scope;
    for (Scope* inner : declarer_.scopes_for(loop.binders, Scope::Kind::kFor)) {
      inner->body = loop.body;
      declarer_.scope = inner;
      declarer_.run(loop.body);
    }
    declarer_.scope = outer;
  }

  void operator()(const syntax::Routes& routes) {
    file_.adds_moves = true;
    declare_routes(declarer_, routes);
  }

  void operator()(const syntax::Boat& boat) {
    file_.adds_moves = true;
    declare_boat(declarer_, boat, statement_.span);
  }

  void operator()(const syntax::Move& move) {
    file_.adds_moves = true;
    puzzle_.has_move_statement = true;
    if (move.binders.bindings.empty()) {
      puzzle_.moves.push_back({keep(move)});
    } else {
      for (const Scope* scope : declarer_.scopes_for(move.binders, Scope::Kind::kMove)) {
        puzzle_.moves.push_back({{&move, {scope, declarer_.now().time}}});
      }
    }
    if (puzzle_.moves.size() > kMaxMoves) {
      in_.fail(error_at(move.name.span, fmt::format("this makes more moves than the limit of {}", kMaxMoves)),
               Failure::Kind::kFatal);
    }
  }

  void operator()(const syntax::Never& never) {
    if (never.where) return add_rule(*never.where);
    const std::optional<bool> broken = constant_condition(*never.condition);
    if (!broken) puzzle_.rules.push_back({keep(statement_)});
    if (broken.value_or(false)) fail_check(never);
  }

  void operator()(const syntax::Expect&) {
    if (file_.user != nullptr) return;
    // Its text and its line are copied for the reports.
    const Span span = statement_.span;
    in_.spend(
        kExpectationWork + std::ssize(span.text()) + std::ssize(span.source->line(span.position().line)),
        span);
    puzzle_.expectations.push_back(keep(statement_));
  }

 private:
  template <class Syntax>
  Deferred<Syntax> keep(const Syntax& syntax) const {
    return {&syntax, declarer_.now()};
  }

  [[noreturn]] void stated_twice(std::string_view keyword, Span first) const {
    in_.fail_plainly(error_at(statement_.span, fmt::format("a file has only one `{}`", keyword))
                         .with_note("the first is here", first));
  }

  void add_rule(const syntax::Where& where) {
    Rule rule{keep(statement_), where.kind};
    if (where.place) {
      rule.place = evaluate(in_, *where.place);
      if (!rule.place.is(Type::kBank) && !rule.place.is(Type::kBoat)) {
        in_.wrong_type(rule.place, where.place->span, "one bank or boat");
      }
    }
    puzzle_.rules.push_back(std::move(rule));
  }

  // Nothing if it reads the state, or `everyone`, who may not all be declared yet.
  std::optional<bool> constant_condition(const syntax::Expr& expr) {
    const auto earlier = std::exchange(in_.seen.everyone, std::nullopt);
    std::optional<bool> holds;
    try {
      in_.probing = true;
      holds = condition(in_, expr).is_true();
      in_.probing = false;
    } catch (const Failure& failure) {
      in_.probing = false;
      if (failure.kind == Failure::Kind::kTooMuchWork ||
          (failure.kind != Failure::Kind::kReadsState && !in_.seen.everyone)) {
        in_.seen.everyone = earlier;
        throw;
      }
    }
    return std::exchange(in_.seen.everyone, earlier) ? std::nullopt : holds;
  }

  // What follows a failed check relies on it, so compiling stops.
  [[noreturn]] void fail_check(const syntax::Never& never) const {
    std::string message = fmt::format("the check `{}` fails", one_line(statement_.span));
    if (never.because) {
      in_.succeeds([&] { message = as_output(in_, evaluate(in_, *never.because), never.because->span); });
    }
    in_.fail(
        error_at(never.condition->span, std::move(message)).with_label(facts_behind(in_, *never.condition)),
        Failure::Kind::kFailedCheck);
  }

  Declarer& declarer_;
  Evaluator& in_;
  Declarations& puzzle_;
  File& file_;
  const syntax::Statement& statement_;
};

}  // namespace

void run_statement(Declarer& declarer, const syntax::Statement& statement) {
  std::visit(StatementKinds(declarer, statement), statement.node);
}

}  // namespace river::compiling
