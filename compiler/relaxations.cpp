#include "compiler/relaxations.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/evaluate/wording.h"

namespace river {
namespace {

using compiling::Declarations;

// What everyone together takes up, or the largest number if that is more.
std::int64_t room_for_everyone(const Declarations& puzzle, const compiling::Capacity& capacity) {
  constexpr std::int64_t kLargest = Range{}.high;
  std::int64_t total = 0;
  for (const compiling::Entity& entity : puzzle.entities) {
    const std::int64_t each =
        capacity.attribute != nullptr ? entity.attribute(capacity.attribute->text)->number() : 1;
    if (each <= 0) continue;
    if (entity.count > (kLargest - total) / each) return kLargest;
    total += each * entity.count;
  }
  return total;
}

std::string larger_boat(const compiling::Boat& boat, const Relaxation& change) {
  const auto& [span, allowed, attribute] = boat.capacities[change.part];
  const bool has_least = allowed.low != (attribute != nullptr ? Range{}.low : 1);
  return fmt::format("the {} holds {}{}{}", boat.name, has_least ? fmt::format("{}..", allowed.low) : "",
                     change.size, attribute != nullptr ? " by " + attribute->text : "");
}

}  // namespace

std::vector<Relaxation> relaxations_of(const Compiled& puzzle) {
  const Declarations& declared = *puzzle.declarations;
  std::vector<Relaxation> changes;
  for (std::uint32_t index = 0; index < declared.boats.size(); ++index) {
    const compiling::Boat& boat = declared.boats[index];
    for (std::uint32_t limit = 0; limit < boat.capacities.size(); ++limit) {
      const std::int64_t size = std::max<std::int64_t>(boat.capacities[limit].allowed.high, -1);
      const std::int64_t ample = room_for_everyone(declared, boat.capacities[limit]);
      if (size < ample) changes.push_back({Relaxation::Kind::kLargerBoat, limit, index, size, ample});
    }
    for (std::uint32_t entity = 0; boat.rowers && entity < declared.entities.size(); ++entity) {
      if (declared.entities[entity].count > 0 && !std::ranges::binary_search(*boat.rowers, entity))
        changes.push_back({Relaxation::Kind::kAnotherRower, entity, index});
    }
  }
  std::set<const syntax::Statement*> written;
  for (std::uint32_t rule = 0; rule < declared.rules.size(); ++rule) {
    if (written.insert(declared.rules[rule].syntax).second)
      changes.push_back({Relaxation::Kind::kWithoutRule, rule});
  }
  std::ranges::stable_sort(changes, {}, &Relaxation::kind);
  return changes;
}

std::string describe(const Compiled& puzzle, const Relaxation& change) {
  const Declarations& declared = *puzzle.declarations;
  if (change.kind == Relaxation::Kind::kWithoutRule)
    return fmt::format("`{}` is dropped", compiling::one_line(declared.rules[change.part].syntax->span));
  const compiling::Boat& boat = declared.boats[change.boat];
  if (change.kind == Relaxation::Kind::kLargerBoat) return larger_boat(boat, change);
  return fmt::format("{} can row {}too", declared.entities[change.part].name,
                     declared.boats.size() > 1 ? "the " + boat.name + " " : "");
}

void compiling::relax(Declarations& puzzle, const Relaxation& change) {
  if (change.kind == Relaxation::Kind::kLargerBoat) {
    puzzle.boats[change.boat].capacities[change.part].allowed.high = change.size;
  } else if (change.kind == Relaxation::Kind::kAnotherRower) {
    std::optional<std::vector<std::uint32_t>>& rowers = puzzle.boats[change.boat].rowers;
    if (rowers) rowers->insert(std::ranges::lower_bound(*rowers, change.part), change.part);
  } else {
    const syntax::Statement* dropped = puzzle.rules[change.part].syntax;
    std::erase_if(puzzle.rules, [&](const Rule& rule) { return rule.syntax == dropped; });
  }
}

}  // namespace river
