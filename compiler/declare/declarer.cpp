#include "compiler/declare/declarer.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/evaluate/wording.h"

namespace river::compiling {
namespace {

// A statement or a scope may be kept for good, so each counts as this many steps of work.
constexpr std::int64_t kKeptWork = 20;

}  // namespace

void Declarer::run(std::span<const syntax::Statement> statements) {
  for (const syntax::Statement& statement : statements) {
    ++clock_;
    const bool fine = errors.survives(clock_, [&] {
      in.enter(now());
      in.spend(kKeptWork, statement.span);
      const Evaluator::Deeper deeper(in, statement.span);
      run_statement(*this, statement);
    });
    if (!fine) break_names(statement);
  }
}

void Declarer::break_names(const syntax::Statement& statement) {
  in.charge(kKeptWork);
  for (const Namespace space : {&Scope::values, &Scope::functions}) {
    for (const syntax::Name* name : names_declared(statement, space)) declare_broken(*name, space);
  }
  if (const auto* choice = std::get_if<syntax::If<syntax::Statement>>(&statement.node)) {
    for (const syntax::Statement& inner : choice->then_body) break_names(inner);
    for (const syntax::Statement& inner : choice->else_body) break_names(inner);
  }
}

Replaceable Declarer::run_file(File& next, Span use) {
  next.user = std::exchange(file, &next);
  Scope* const outer = scope;
  scope = &puzzle.scopes.emplace_back(Scope{Scope::Kind::kFile, outer, use, next.parsed->tree});
  run(next.parsed->tree);
  if (outer != nullptr) outer->modules.push_back(scope);
  scope = outer;
  file = next.user;

  Replaceable result = std::move(next.own);
  if (!result.title) result.title = next.inherited.title;
  if (!result.show) result.show = next.inherited.show;
  if (result.goals.empty()) {
    result.goals = next.inherited.goals;
    const auto& estimates = next.inherited.estimates;
    if (!next.adds_moves) result.estimates.insert(result.estimates.end(), estimates.begin(), estimates.end());
  }
  return result;
}

void Declarer::add_entry(Namespace space, Entry entry) {
  if (const Entry* earlier = (scope->*space).find(entry.name)) {
    if (earlier->kind == Entry::Kind::kBroken) throw Failure({}, Failure::Kind::kEcho);
    in.fail_plainly(error_at(entry.span, fmt::format("`{}` is declared twice", entry.name))
                        .with_note("it is first declared here", earlier->span));
  }
  in.charge(kKeptWork / 2);
  entry.declared = {scope, clock_++};
  (scope->*space).add(std::move(entry));
}

void Declarer::declare(const syntax::Name& name, Value value, Entry::Kind kind) {
  add_entry(&Scope::values, {name.text, name.span, kind, std::move(value)});
}

void Declarer::declare_function(const syntax::Def& def) {
  add_entry(&Scope::functions, {def.name.text, def.name.span, Entry::Kind::kConstant, {}, &def});
}

void Declarer::declare_broken(const syntax::Name& name, Namespace space) {
  if ((scope->*space).find(name.text) == nullptr)
    add_entry(space, {name.text, name.span, Entry::Kind::kBroken});
}

std::vector<Scope*> Declarer::scopes_for(const syntax::Binders& binders, Scope::Kind kind) {
  std::vector<Scope*> scopes;
  for_each_binding(in, binders, [&] {
    if (filter_of(in, binders).is_false()) return true;
    in.spend(kKeptWork * std::ssize(in.locals()), binders.span);
    Scope& inner = puzzle.scopes.emplace_back(Scope{kind, scope, binders.span});
    for (const Local& local : in.locals()) {
      inner.values.add({local.name, binders.span, Entry::Kind::kBinding, local.value, nullptr, {&inner, 0}});
    }
    scopes.push_back(&inner);
    return true;
  });
  return scopes;
}

ListPtr Declarer::set_of(const Value& list, Span span) {
  if (!list.is_list()) in.wrong_type(list, span, "a list, such as `0..9`");
  if (list.list().is_set()) return list.shared_list();
  std::vector<Value> items;
  const auto add = [&](const Value& item) {
    if (item.is_list() || item.is(Type::kPlural)) {
      in.fail(error_at(span, "this list should hold single values, but it holds lists"));
    }
    if (!items.empty() && !item.is(items.front().type())) {
      in.fail(error_at(span, fmt::format("this list should be of one type, but it holds {} and {}",
                                         a_type(items.front().type()), a_type(item.type()))));
    }
    items.push_back(item);
  };
  in.spend(list.weight(), span);
  if (is_crowd(list)) {
    for_each_leaf(in, list, span, add);
  } else {
    std::ranges::for_each(list.list().items, add);
  }
  in.spend(set_work(items), span);
  return make_set(items);
}

ListPtr Declarer::indexes_of(const syntax::Expr& expr) {
  const Value given = evaluate(in, expr);
  if (given.is(Type::kNumber)) {
    if (given.number() < 0) in.fail(error_at(expr.span, fmt::format("a size cannot be {}", given.number())));
    return Value::of_range(1, given.number()).shared_list();
  }
  const Value list = given.is(Type::kEntity) ? Value::of_list(std::vector{given}) : given;
  if (!list.is_list()) in.wrong_type(list, expr.span, "a size, or a list of indexes");
  ListPtr indexes = set_of(list, expr.span);
  if (indexes->size < list.list().size && list.list().depth == 1) {
    in.fail(error_at(expr.span, "these indexes are not all different")
                .with_label("they are " + abridge(puzzle, list))
                .with_help("number them instead: `[i in 1..len(list)]`"));
  }
  for (const Value& index : indexes->items) {
    if (!index.is(Type::kEntity) || !puzzle.entities[index.index()].counted) continue;
    const std::string& name = puzzle.entities[index.index()].name;
    in.fail(error_at(expr.span, fmt::format("`{}` are counted, so they cannot be an index", name))
                .with_help(fmt::format("counted entities are alike; to tell them apart, declare `{}[{}]`",
                                       name, puzzle.entities[index.index()].count)));
  }
  return indexes;
}

Value Declarer::over_dimensions(std::span<const syntax::Dimension> dimensions,
                                Callback<Value(const std::string&)> leaf, const std::string& written) {
  if (dimensions.empty()) return leaf(written.empty() ? written : written + "]");
  const syntax::Dimension& dimension = dimensions.front();
  const Span span = dimension.indexes->span;
  if (std::ssize(dimensions) > kMaxListDepth) {
    in.fail(error_at(span, fmt::format("this has more dimensions than the limit of {}", kMaxListDepth)));
  }
  const Evaluator::Deeper deeper(in, span);
  in.spend(kKeptWork, span);
  ListPtr indexes = indexes_of(*dimension.indexes);
  const std::size_t bound = in.locals().size();
  std::vector<Value> items;
  for (const Value index : *indexes) {
    const std::string longer = written + (written.empty() ? "[" : ", ") + display(puzzle, index);
    if (longer.size() > kMaxNameBytes) {
      in.fail(error_at(span, fmt::format("written out, these indexes are longer than the limit of {} bytes",
                                         kMaxNameBytes)));
    }
    in.spend(kKeptWork + std::ssize(longer), span);
    if (dimension.name) in.bind(dimension.name->text, index);
    items.push_back(over_dimensions(dimensions.subspan(1), leaf, longer));
    in.unbind_to(bound);
  }
  return Value::of_array(std::move(items), std::move(indexes));
}

}  // namespace river::compiling
