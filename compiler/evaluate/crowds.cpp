// Who is where: the only file that knows how entities and boats are kept in fields, once they have them.
#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"

namespace river::compiling {
namespace {

std::uint32_t last_bank(const Evaluator& in) {
  return static_cast<std::uint32_t>(in.puzzle.banks.size() - 1);
}

// Calls `visit` with each constant that a value can be, and the condition under which it is that.
void for_each_possibility(Evaluator& in, const Value& value,
                          Callback<void(const Value&, const Value&)> visit) {
  if (value.is_constant()) return visit(value, Value::of_truth(true));
  for (const Value possible : value.list()) visit(possible, in.equal(value, possible));
}

Value counted_heads_at(Evaluator& in, const Entity& entity, std::uint32_t bank) {
  if (bank < last_bank(in)) return in.read(entity.field + bank);
  Value rest = Value::of_number(entity.count);
  in.charge(bank);
  for (std::uint32_t other = 0; other < bank; ++other)
    rest = in.apply(Op::kSub, rest, in.read(entity.field + other));
  return rest;
}

Value boat_is_at(Evaluator& in, const Value& boat, const Value& bank, Span span) {
  return for_each_case(in, boat, span, [&](const Value& known) {
    return in.equal(in.read(in.puzzle.boats[known.index()].field), bank);
  });
}

void put_one(Evaluator& in, const Value& who, const Value& bank, const Value& included) {
  const auto set = [&](std::uint32_t field, const Value& value) {
    in.seen.placed.push_back(field);
    in.write(field, included.is_true() ? value : in.select(included, value, in.read(field)));
  };
  if (who.is(Type::kBoat)) return set(in.puzzle.boats[who.index()].field, bank);
  const Entity& entity = in.puzzle.entities[who.index()];
  if (entity.count == 1) return set(entity.field, bank);
  for (std::uint32_t at = 0; at < last_bank(in) && entity.count > 0; ++at) {
    const Value there = in.equal(bank, Value(Type::kBank, at));
    set(entity.field + at, in.select(there, Value::of_number(entity.count), Value()));
  }
}

void check_placeable(Evaluator& in, const Value& who, Span span) {
  if (!who.is(Type::kEntity) && !who.is(Type::kBoat)) in.wrong_type(who, span, "an entity or a boat");
}

}  // namespace

bool is_crowd(const Value& value) {
  if (!value.is_list()) return value.is(Type::kEntity);
  return value.list().size == 0 ||
         (!value.list().is_range && std::ranges::all_of(value.list().items, is_crowd));
}

void add_to_crowd(Evaluator& in, Crowd& crowd, const Value& value, Span span) {
  for_each_leaf(in, value, span, [&](const Value& leaf) {
    if (!leaf.is(Type::kEntity)) in.wrong_type(leaf, span, "an entity, or a list of them");
    for_each_possibility(in, leaf, [&](const Value& entity, const Value& included) {
      in.spend(1, span);
      crowd.push_back({entity.index(), included});
    });
  });
}

void settle(Evaluator& in, Crowd& crowd) {
  if (!std::ranges::is_sorted(crowd, {}, &Member::entity)) {
    in.charge(std::ssize(crowd) * static_cast<std::int64_t>(std::bit_width(crowd.size())) / 4);
    std::ranges::sort(crowd, {}, &Member::entity);
  }
  Crowd different;
  different.reserve(crowd.size());
  for (const Member& member : crowd) {
    if (different.empty() || different.back().entity != member.entity) {
      different.push_back(member);
    } else {
      different.back().included = in.either(different.back().included, member.included);
    }
  }
  crowd = std::move(different);
}

Value heads_at(Evaluator& in, std::uint32_t entity, const Value& bank, Span span) {
  const Entity& who = in.puzzle.entities[entity];
  in.spend(1, span);
  if (who.count == 0) return {};
  if (who.count == 1) return in.equal(in.read(who.field), bank).as(Type::kNumber);
  return for_each_case(in, bank, span,
                       [&](const Value& known) { return counted_heads_at(in, who, known.index()); });
}

Value heads_here(Evaluator& in, const Member& member, Span span) {
  in.seen.state = true;
  const Value heads =
      in.place->aboard() ? in.place->load[member.entity] : heads_at(in, member.entity, in.place->here, span);
  return in.select(member.included, heads, Value());
}

Value count_here(Evaluator& in, const Crowd& crowd, Span span) {
  Value count;
  for (const Member& member : crowd) count = in.apply(Op::kAdd, count, heads_here(in, member, span));
  return count;
}

Value any_here(Evaluator& in, const Crowd& crowd, Span span) {
  Value any = Value::of_truth(false);
  for (const Member& member : crowd) {
    any = in.either(any, in.positive(heads_here(in, member, span)));
    if (any.is_true()) break;
  }
  return any;
}

void needs_place(Evaluator& in, Span span, const std::string& on_a_bank) {
  in.fail(error_at(span, "this asks who is here, but it is not in a rule about a place")
              .with_help(fmt::format(
                  "ask about one bank with {}\nor test each place with `never anywhere: …`", on_a_bank)));
}

Value is_at(Evaluator& in, const Value& who, Span who_span, const Value& bank) {
  in.need_state(who_span);
  if (who.is(Type::kBoat)) return boat_is_at(in, who, bank, who_span);
  const auto counted = [&](const Value& entity) { return in.puzzle.entities[entity.index()].counted; };
  if (who.is(Type::kEntity) &&
      !(who.is_pick() ? std::ranges::any_of(who.list().items, counted) : counted(who))) {
    return for_each_case(in, who, who_span, [&](const Value& known) {
      return heads_at(in, known.index(), bank, who_span).as(Type::kTruth);
    });
  }
  Crowd crowd;
  std::vector<Value> pairs;
  for_each_leaf(in, who, who_span, [&](const Value& leaf) {
    check_placeable(in, leaf, who_span);
    if (leaf.is(Type::kEntity)) return add_to_crowd(in, crowd, leaf, who_span);
    pairs.push_back(
        Value::of_list({boat_is_at(in, leaf, bank, who_span).as(Type::kNumber), Value::of_number(1)}));
  });
  settle(in, crowd);
  for (const auto& [entity, included] : crowd) {
    const Value count = Value::of_number(in.puzzle.entities[entity].count);
    pairs.push_back(Value::of_list({in.select(included, heads_at(in, entity, bank, who_span), Value()),
                                    in.select(included, count, Value())}));
  }
  return make_list(in, std::move(pairs), who_span).as(Type::kPlural);
}

Value all_there(Evaluator& in, const Value& plural) {
  Value all = Value::of_truth(true);
  for (const Value pair : plural.list()) all = in.both(all, in.equal(pair.list()[0], pair.list()[1]));
  return all;
}

void put(Evaluator& in, const Value& who, Span who_span, const Value& bank) {
  for_each_leaf(in, who, who_span, [&](const Value& leaf) {
    check_placeable(in, leaf, who_span);
    for_each_possibility(in, leaf, [&](const Value& one, const Value& included) {
      in.spend(std::ssize(in.puzzle.banks), who_span);
      put_one(in, one, bank, included);
    });
  });
}

void ferry(Evaluator& in, std::uint32_t entity, const Value& heads, std::uint32_t from, std::uint32_t to) {
  const Entity& who = in.puzzle.entities[entity];
  if (heads.is_false()) return;
  if (who.count == 1) {
    return in.write(who.field, in.select(in.positive(heads), Value(Type::kBank, to), in.read(who.field)));
  }
  for (const auto& [bank, op] : {std::pair(from, Op::kSub), std::pair(to, Op::kAdd)}) {
    if (bank < last_bank(in)) in.write(who.field + bank, in.apply(op, in.read(who.field + bank), heads));
  }
}

Value attribute_of(Evaluator& in, const syntax::Attribute& attribute) {
  const Value owner = evaluate_as(in, *attribute.owner, Type::kEntity);
  const syntax::Name& name = attribute.name;
  if (!in.puzzle.attributes.contains(name.text)) {
    std::vector<std::string> names;
    for (const auto& [known, first] : in.puzzle.attributes) names.emplace_back(known);
    in.fail_plainly(error_at(name.span, fmt::format("no entity has an attribute called `{}`", name.text))
                        .with_label(suggestion(in, name.text, names)));
  }
  return for_each_case(in, owner, name.span, [&](const Value& known) {
    const Entity& entity = in.puzzle.entities[known.index()];
    in.charge(attribute_work(in.puzzle));
    const Value* value = entity.attribute(name.text);
    in.ensure(Value::of_truth(value != nullptr),
              [&] { return error_at(name.span, fmt::format("`{}` has no `{}`", entity.name, name.text)); });
    return value != nullptr ? *value : Value();
  });
}

}  // namespace river::compiling
