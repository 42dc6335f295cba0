// The fields and the moves of the crossing layer.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/limits.h"
#include "compiler/lower/lower.h"

namespace river::compiling {
namespace {

std::uint32_t add_cell(Declarations& puzzle, std::string name, ListPtr domain, std::int64_t start,
                       Span span) {
  if (puzzle.cells.size() >= kMaxFields) {
    throw Failure(
        error_at(span, fmt::format("this makes a state of more than the limit of {} values", kMaxFields)),
        Failure::Kind::kFatal);
  }
  puzzle.cells.push_back({std::move(name), std::move(domain)});
  puzzle.start.push_back(start);
  return static_cast<std::uint32_t>(puzzle.cells.size() - 1);
}

std::vector<std::pair<std::uint32_t, std::uint32_t>> all_routes(const Declarations& puzzle) {
  std::vector<std::pair<std::uint32_t, std::uint32_t>> routes;
  if (puzzle.routes) {
    routes = *puzzle.routes;
    std::ranges::sort(routes);
    routes.erase(std::unique(routes.begin(), routes.end()), routes.end());
    return routes;
  }
  for (std::uint32_t from = 0; from < puzzle.banks.size(); ++from) {
    for (std::uint32_t to = 0; to < puzzle.banks.size(); ++to) {
      if (from != to) routes.emplace_back(from, to);
    }
  }
  return routes;
}

void list_crossings(Declarations& puzzle) {
  const auto routes = all_routes(puzzle);
  if (routes.size() * puzzle.boats.size() + puzzle.moves.size() > kMaxMoves) {
    throw Failure(error_at(puzzle.boats.back().span,
                           fmt::format("this makes more moves than the limit of {}", kMaxMoves))
                      .with_help("without `routes`, each boat has a crossing between every two banks"),
                  Failure::Kind::kFatal);
  }
  for (std::uint32_t boat = 0; boat < puzzle.boats.size(); ++boat) {
    for (const auto& [from, to] : routes) puzzle.crossings.push_back({boat, from, to});
  }
}

}  // namespace

void lay_out(Declarations& puzzle) {
  std::vector<Value> items;
  for (std::int64_t bank = 0; bank < std::ssize(puzzle.banks); ++bank) items.emplace_back(Type::kBank, bank);
  const ListPtr banks = make_set(items);

  for (Entity& entity : puzzle.entities) {
    entity.field = static_cast<std::uint32_t>(puzzle.cells.size());
    if (entity.count == 1) add_cell(puzzle, entity.name, banks, 0, entity.span);
    for (std::size_t bank = 0; entity.count > 1 && bank + 1 < puzzle.banks.size(); ++bank) {
      add_cell(puzzle, fmt::format("{} at {}", entity.name, puzzle.banks[bank]),
               Value::of_range(0, entity.count + 1).shared_list(), bank == 0 ? entity.count : 0, entity.span);
    }
  }
  for (Boat& boat : puzzle.boats) boat.field = add_cell(puzzle, boat.name, banks, 0, boat.span);
  if (!puzzle.boats.empty()) list_crossings(puzzle);
}

std::optional<std::uint32_t> only_rower(const Declarations& puzzle) {
  if (puzzle.boats.size() != 1) return std::nullopt;
  const Boat& boat = puzzle.boats.front();
  if (!boat.rowers && boat.heads().low == 0) return std::nullopt;
  std::optional<std::uint32_t> found;
  for (std::uint32_t entity = 0; entity < puzzle.entities.size(); ++entity) {
    const std::int64_t count = puzzle.entities[entity].count;
    if (count == 0 || (boat.rowers && !std::ranges::binary_search(*boat.rowers, entity))) continue;
    if (found || count > 1) return std::nullopt;
    found = entity;
  }
  return found;
}

std::vector<std::int64_t> largest_loads(const Declarations& puzzle, const Boat& boat) {
  std::vector<std::int64_t> most;
  most.reserve(puzzle.entities.size());
  for (const Entity& entity : puzzle.entities) most.push_back(std::min(entity.count, boat.heads().high));
  for (const Capacity& capacity : boat.capacities) {
    if (capacity.attribute == nullptr) continue;
    std::vector<std::int64_t> amounts;
    for (const Entity& entity : puzzle.entities) {
      const Value* amount = entity.attribute(capacity.attribute->text);
      amounts.push_back(amount != nullptr && amount->is(Type::kNumber) ? amount->number() : 0);
    }
    // A balloon aboard makes room for more of the others.
    if (std::ranges::any_of(amounts, [](std::int64_t amount) { return amount < 0; })) continue;
    for (std::size_t entity = 0; entity < most.size(); ++entity) {
      if (amounts[entity] == 0) continue;
      most[entity] = std::clamp<std::int64_t>(capacity.allowed.high / amounts[entity], 0, most[entity]);
    }
  }
  return most;
}

}  // namespace river::compiling
