// The statements of the crossing layer.
#include "lang/tree/builder.h"

namespace river::parsing {

syntax::Banks TreeBuilder::banks(const Part& part) {
  syntax::Banks result;
  for (const Part& bank : part.parts) {
    result.banks.push_back({span(bank), name(bank.parts[0]), dimensions(find_part(bank, Form::kDimensions))});
  }
  return result;
}

syntax::Routes TreeBuilder::routes(const Part& part) {
  syntax::Routes result;
  for (const Part& route : part.parts) {
    syntax::ExprPtr from = expression(route.parts[0]);
    for (std::size_t i = 1; i < route.parts.size(); i += 2) {
      const syntax::ExprPtr to = expression(route.parts[i + 1]);
      result.routes.push_back(
          {from->span.through(to->span), from, to, first_kind(route.parts[i]) == Kind::kBothWays});
      from = to;
    }
  }
  return result;
}

syntax::Entities TreeBuilder::entities(const Part& part) {
  syntax::Entities result;
  for (const Part& declared : part.parts) {
    syntax::Entity entity{.span = span(declared), .name = name(*find_part(declared, Form::kName))};
    if (const Part* count = find_part(declared, Form::kCount)) entity.count = expression(count->parts[0]);
    if (const Part* singular = find_part(declared, Form::kSingular))
      entity.singular = name(singular->parts[0]);
    entity.dimensions = dimensions(find_part(declared, Form::kDimensions));
    entity.attributes = settings(find_part(declared, Form::kSettings));
    result.entities.push_back(std::move(entity));
  }
  return result;
}

syntax::Boat TreeBuilder::boat(const Part& part) {
  syntax::Boat result;
  for (const Part& inner : part.parts) {
    if (inner.form == Form::kName) {
      result.name = name(inner);
    } else {
      result.clauses.push_back({span(inner), boat_clause(inner)});
    }
  }
  return result;
}

syntax::BoatClause::Node TreeBuilder::boat_clause(const Part& part) {
  switch (first_kind(part)) {
    case Kind::kHolds:
      return syntax::Holds{expression(part.parts[0]),
                           part.parts.size() > 1 ? std::optional(name(part.parts[1])) : std::nullopt};
    case Kind::kRowed: return syntax::RowedBy{expressions(part.parts)};
    case Kind::kCosts: return syntax::Costs{expression(part.parts[0])};
    default: return syntax::WaitsOffshore{};
  }
}

std::optional<syntax::Where> TreeBuilder::where(const Part* part) {
  if (part == nullptr) return std::nullopt;
  switch (first_kind(*part)) {
    case Kind::kAshore: return syntax::Where{span(*part), syntax::Where::Kind::kAshore};
    case Kind::kAboard: return syntax::Where{span(*part), syntax::Where::Kind::kAboard};
    case Kind::kOn: return syntax::Where{span(*part), syntax::Where::Kind::kOn, expression(part->parts[0])};
    default: return syntax::Where{span(*part), syntax::Where::Kind::kAnywhere};
  }
}

syntax::Conflict TreeBuilder::conflict(const Part& part) {
  return {.subjects = expressions(part.parts[0].parts),
          .verb = name(part.parts[1]),
          .objects = expressions(part.parts[2].parts),
          .where = where(find_part(part, Form::kWhere)),
          .unless = first_kind(*find_part(part, Form::kOperator)) == Kind::kUnless,
          .condition = expression(part.parts.back())};
}

syntax::Never TreeBuilder::never(const Part& part) {
  syntax::Never result{where(find_part(part, Form::kWhere))};
  const Parts rest = Parts(part.parts).subspan(result.where ? 1 : 0);
  result.condition = expression(rest[0]);
  if (rest.size() > 1) result.because = expression(rest[1]);
  return result;
}

}  // namespace river::parsing
