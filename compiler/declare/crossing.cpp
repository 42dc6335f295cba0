// The cast of the crossing layer: banks, routes, entities and boats.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/declare/declarer.h"
#include "compiler/evaluate/wording.h"
#include "lang/suggest.h"

namespace river::compiling {
namespace {

// `entities farmer wolf` parses as a count and a name.
void check_for_missing_comma(Declarer& declarer, const syntax::Entity& entity) {
  const auto* count = entity.count ? std::get_if<syntax::Reference>(&entity.count->node) : nullptr;
  if (count == nullptr || entity.count->parenthesised || spelt_number(count->name)) return;
  const Closure now = declarer.now();
  if (find_name(now, &Scope::values, count->name).entry != nullptr ||
      find_declaration(*now.scope, &Scope::values, count->name) != nullptr) {
    return;
  }
  const auto name = std::make_shared<const syntax::Name>(syntax::Name{count->name, entity.count->span});
  declarer.puzzle.fragments.push_back(name);
  declarer.declare_broken(*name);
  declarer.in.fail_plainly(
      error_at(entity.count->span.through(entity.name.span),
               fmt::format("is a comma missing between `{}` and `{}`?", count->name, entity.name.text))
          .with_help(fmt::format("for two entities write `{0}, {1}`, and for one `{0}_{1}`\n"
                                 "to say how many there are, declare `{0}` first: `param {0} = 3`",
                                 count->name, entity.name.text)));
}

Entity make_entity(Evaluator& in, const syntax::Entity& declared, const std::string& index) {
  Entity entity;
  entity.name = declared.name.text + index;
  entity.singular = declared.singular.value_or(declared.name).text + index;
  entity.span = declared.name.span;
  entity.counted = declared.count != nullptr;
  if (entity.counted) entity.count = evaluate_as(in, *declared.count, Type::kNumber).number();
  if (entity.count < 0 || entity.count > kMaxCount) {
    in.fail(error_at(declared.count->span, fmt::format("there cannot be {} {}", entity.count, entity.name))
                .with_help(fmt::format("a count is from 0 to the limit of {}", kMaxCount)));
  }
  for (const auto& [name, value] : declared.attributes) {
    in.spend(std::ssize(entity.attributes), name.span);
    if (entity.attribute(name.text) != nullptr) {
      in.fail_plainly(error_at(name.span, fmt::format("`{}` is given twice", name.text)));
    }
    entity.attributes.push_back({&name, evaluate(in, *value)});
  }
  return entity;
}

Value add_entity(Declarer& declarer, Entity entity) {
  std::vector<Entity>& entities = declarer.puzzle.entities;
  const std::size_t index = declarer.entities_declared++;
  if (index >= kMaxEntities) {
    declarer.in.fail(
        error_at(entity.span, fmt::format("this makes more entities than the limit of {}", kMaxEntities))
            .with_help("those that are alike can be counted instead: `entities 50000 ants`"),
        Failure::Kind::kFatal);
  }
  const bool foreseen = index < entities.size();
  if (foreseen ? entities[index].name != entity.name : declarer.is_second_pass) {
    declarer.in.fail(error_at(entity.span, "which entities there are may not depend on `everyone`"),
                     Failure::Kind::kFatal);
  }
  (foreseen ? entities[index] : entities.emplace_back()) = std::move(entity);
  return {Type::kEntity, static_cast<std::int64_t>(index)};
}

std::uint32_t boat_named(Declarer& declarer, const syntax::Boat& boat, Span span) {
  std::vector<Boat>& boats = declarer.puzzle.boats;
  if (boat.name) {
    const Entry* entry = find_declared(declarer.in, &Scope::values, boat.name->text, boat.name->span);
    if (entry != nullptr && entry->value.is(Type::kBoat)) return entry->value.index();
  } else if (boats.size() == 1) {
    return 0;
  }
  if (!boats.empty() && (!boat.name || boats.front().name == "boat")) {
    declarer.in.fail_plainly(
        error_at(span, "where there are several boats, each `boat` statement needs a name")
            .with_help("write `boat raft holds 2` and `boat canoe holds 1`, say")
            .with_note("another boat is declared here", boats.front().span));
  }
  const auto index = static_cast<std::uint32_t>(boats.size());
  if (boat.name) declarer.declare(*boat.name, Value(Type::kBoat, index));
  boats.push_back({boat.name ? boat.name->text : "boat", span, declarer.now()});
  return index;
}

struct BoatClauses {
  Declarer& declarer;
  Boat& boat;
  Span span;

  [[noreturn]] void stated_twice(std::string_view what, Span first) const {
    declarer.in.fail_plainly(error_at(span, fmt::format("the {} already has {}", boat.name, what))
                                 .with_note("it is stated here", first));
  }

  void operator()(const syntax::Holds& holds) const {
    Evaluator& in = declarer.in;
    const syntax::Name* attribute = holds.attribute ? &*holds.attribute : nullptr;
    in.spend(std::ssize(boat.capacities), span);
    for (const Capacity& other : boat.capacities) {
      if (attribute == nullptr && other.attribute == nullptr) stated_twice("a head count", other.span);
      if (attribute != nullptr && other.attribute != nullptr && attribute->text == other.attribute->text) {
        stated_twice("a limit by " + attribute->text, other.span);
      }
    }
    const Value amount = evaluate(in, *holds.amount);
    if (amount.is_list()) in.spend(set_work(amount.list().items), span);
    Range allowed{attribute != nullptr ? Range{}.low : 1, amount.number()};
    if (const Value range = with_quick_search(amount); range.is_list() && range.list().is_range) {
      allowed = {range.list().first, range.list().last()};
    } else if (!amount.is(Type::kNumber)) {
      in.wrong_type(amount, holds.amount->span, "a number, or a range such as `0..2`");
    }
    if (attribute == nullptr && std::min(allowed.low, allowed.high) < 0) {
      in.fail(error_at(holds.amount->span,
                       fmt::format("a boat cannot hold {}", std::min(allowed.low, allowed.high))));
    }
    boat.capacities.push_back({span, allowed, attribute});
  }

  void operator()(const syntax::RowedBy& rowed) const {
    Crowd crowd;
    for (const syntax::ExprPtr& rower : rowed.rowers) {
      add_to_crowd(declarer.in, crowd, evaluate(declarer.in, *rower), rower->span);
    }
    std::vector<std::uint32_t>& rowers = boat.rowers ? *boat.rowers : boat.rowers.emplace();
    declarer.in.spend(std::ssize(rowers), span);
    for (const std::uint32_t earlier : rowers) crowd.push_back({earlier, Value::of_truth(true)});
    settle(declarer.in, crowd);
    rowers.clear();
    for (const Member& member : crowd) rowers.push_back(member.entity);
  }

  void operator()(const syntax::Costs& costs) const {
    if (boat.cost.syntax != nullptr) stated_twice("a cost", boat.cost.syntax->span);
    boat.cost = {costs.cost.get(), declarer.now()};
  }

  void operator()(const syntax::WaitsOffshore&) const { boat.waits_offshore = true; }
};

}  // namespace

void declare_banks(Declarer& declarer, const syntax::Banks& banks, Span span) {
  Declarations& puzzle = declarer.puzzle;
  Evaluator& in = declarer.in;
  if (!puzzle.declares_banks && in.seen.default_bank.source != nullptr) {
    in.fail(error_at(span, "the banks are declared after one is used")
                .with_note("put `banks` above this line", in.seen.default_bank),
            Failure::Kind::kFatal);
  }
  in.spend(2 * std::ssize(puzzle.banks), span);
  std::vector<std::string> names = puzzle.declares_banks ? puzzle.banks : std::vector<std::string>();
  std::vector<Value> values;
  for (const syntax::Bank& bank : banks.banks) {
    values.push_back(declarer.over_dimensions(bank.dimensions, [&](const std::string& index) {
      if (names.size() >= kMaxBanks) {
        in.fail(error_at(bank.span, fmt::format("this makes more banks than the limit of {}", kMaxBanks)));
      }
      names.push_back(bank.name.text + index);
      return Value(Type::kBank, std::ssize(names) - 1);
    }));
  }
  if (names.empty()) in.fail(error_at(span, "this declares no bank at all"));
  puzzle.banks = std::move(names);
  puzzle.declares_banks = true;
  for (std::size_t at = 0; at < values.size(); ++at) declarer.declare(banks.banks[at].name, values[at]);
}

void declare_routes(Declarer& declarer, const syntax::Routes& routes) {
  auto& known = declarer.puzzle.routes ? *declarer.puzzle.routes : declarer.puzzle.routes.emplace();
  for (const syntax::Route& route : routes.routes) {
    const std::uint32_t from = evaluate_as(declarer.in, *route.from, Type::kBank).index();
    const std::uint32_t to = evaluate_as(declarer.in, *route.to, Type::kBank).index();
    if (from == to) declarer.in.fail(error_at(route.span, "a route must join two different banks"));
    declarer.in.spend(4, route.span);
    known.emplace_back(from, to);
    if (route.both_ways) known.emplace_back(to, from);
  }
}

void declare_entities(Declarer& declarer, const syntax::Entities& entities) {
  for (const syntax::Entity& entity : entities.entities) {
    for (const syntax::Setting& attribute : entity.attributes) {
      declarer.puzzle.attributes.emplace(attribute.name.text, &attribute.name);
    }
    const bool fine = declarer.errors.survives(declarer.now().time, [&] {
      declarer.in.enter(declarer.now());
      check_for_missing_comma(declarer, entity);
      declarer.declare(entity.name,
                       declarer.over_dimensions(entity.dimensions, [&](const std::string& index) {
                         return add_entity(declarer, make_entity(declarer.in, entity, index));
                       }));
    });
    if (!fine) declarer.declare_broken(entity.name);
  }
}

void declare_boat(Declarer& declarer, const syntax::Boat& boat, Span span) {
  const std::uint32_t index = boat_named(declarer, boat, span);
  for (const syntax::BoatClause& clause : boat.clauses) {
    declarer.errors.survives(declarer.now().time, [&] {
      declarer.in.enter(declarer.now());
      declarer.in.spend(1, clause.span);
      std::visit(BoatClauses{declarer, declarer.puzzle.boats[index], clause.span}, clause.node);
    });
  }
}

}  // namespace river::compiling
