// Mistakes that no one statement shows, and hints for puzzles that are legal but cannot be meant.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/evaluate/evaluator.h"
#include "compiler/evaluate/wording.h"
#include "compiler/lower/lower.h"
#include "lang/scan/token.h"

namespace river::compiling {
namespace {

std::vector<std::string> attribute_names(const Declarations& puzzle) {
  std::vector<std::string> names;
  names.reserve(puzzle.attributes.size());
  for (const auto& [name, first] : puzzle.attributes) names.emplace_back(name);
  return names;
}

// Tokens are searched, and not what was evaluated, since a mention in a dead branch counts.
void check_attributes_are_mentioned(const Declarations& puzzle, Errors& errors) {
  auto unmentioned = puzzle.attributes;
  const auto search = [&](const ParsedFile& file) {
    if (unmentioned.empty()) return;
    const parsing::Tokens tokens = parsing::scan(*file.source);
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
      const bool is_given = tokens[at + 1].kind == parsing::Kind::kAssign;
      if (parsing::is_name(tokens[at].kind) && !is_given) unmentioned.erase(tokens[at].span.text());
    }
  };
  search(*puzzle.inputs.file);
  for (const auto& [key, module] : puzzle.inputs.modules) search(*module);
  for (const auto& [name, first] : unmentioned) {
    Diagnostic error = error_at(first->span, fmt::format("the attribute `{}` is never used", name));
    error.label = suggestion(name, attribute_names(puzzle));
    if (error.label.empty()) {
      error.help = fmt::format(
          "an attribute does nothing until the boat or a rule reads it, as in "
          "`boat holds 10 by {0}` or `boat costs max({0})`",
          name);
    }
    errors.add(Failure(std::move(error)), 0);
  }
}

void check_boat(const Declarations& puzzle, const Boat& boat) {
  Evaluator in(puzzle);
  in.enter(boat.closure);
  if (boat.capacities.empty()) {
    in.fail_plainly(error_at(boat.span, fmt::format("the {} needs a `holds`", boat.name))
                        .with_help("say how many fit, rowers included: `holds 2`"));
  }
  if (boat.waits_offshore && puzzle.boats.size() > 1) {
    in.fail_plainly(error_at(boat.span, "a boat can wait offshore only if it is the only boat"));
  }
  if (puzzle.entities.empty()) {
    in.fail_plainly(error_at(boat.span, fmt::format("there is a {}, but nobody to cross", boat.name))
                        .with_help("name them first: `entities farmer, goat`"));
  }
  if (puzzle.banks.size() < 2) in.fail_plainly(error_at(boat.span, "a boat needs at least two banks"));
  in.spend(std::ssize(boat.capacities) * std::ssize(puzzle.entities) * attribute_work(puzzle), boat.span);
  for (const Capacity& capacity : boat.capacities) {
    for (const Entity& entity : puzzle.entities) {
      if (capacity.attribute == nullptr) break;
      const std::string& name = capacity.attribute->text;
      const Value* amount = entity.attribute(name);
      if (amount != nullptr && amount->is(Type::kNumber)) continue;
      throw Failure(error_at(entity.span, fmt::format("`{}` needs a number for its `{}`", entity.name, name))
                        .with_help(fmt::format("write `{}({} = …)`", entity.span.text(), name))
                        .with_note("every entity must have one, because of this", capacity.span));
    }
  }
}

void check_without_boat(const Declarations& puzzle) {
  if (!puzzle.entities.empty() && !puzzle.has_move_statement) {
    throw Failure(
        error_at(puzzle.entities.front().span, "there are entities, but no boat or `move` to move them")
            .with_help("add a boat: `boat holds 2`"));
  }
  if (!puzzle.each_crossing.empty()) {
    throw Failure(
        error_at(puzzle.each_crossing.front().syntax->span, "there is no boat, so there are no crossings"));
  }
  for (const Rule& rule : puzzle.rules) {
    if (rule.where != syntax::Where::Kind::kAboard) continue;
    throw Failure(error_at(rule.syntax->span, "there is no boat, so nobody is ever aboard"));
  }
}

void check_has_goal(const Declarations& puzzle) {
  const CompileOptions& options = puzzle.inputs.options;
  if (!options.needs_goal || options.goal || !puzzle.goals.empty() || !puzzle.entities.empty()) return;
  Diagnostic error{"this puzzle has no goal", {puzzle.inputs.puzzle.name}};
  throw Failure(error.with_help(puzzle.variables.empty() ? "a puzzle begins with `entities` or with `var`"
                                                         : "say what to reach: `goal x == 4`"));
}

}  // namespace

void check_capacity_names(const Declarations& puzzle, Errors& errors) {
  for (const Boat& boat : puzzle.boats) {
    for (const Capacity& capacity : boat.capacities) {
      const syntax::Name* name = capacity.attribute;
      if (name == nullptr || puzzle.attributes.contains(name->text)) continue;
      Diagnostic error =
          error_at(name->span, fmt::format("no entity has an attribute called `{}`", name->text));
      error.label = suggestion(name->text, attribute_names(puzzle));
      if (error.label.empty())
        error.help = fmt::format("give one to each: `entities ann({} = 2)`", name->text);
      errors.add(Failure(std::move(error)), boat.closure.time);
    }
  }
}

void check_whole(const Declarations& puzzle, Errors& errors) {
  check_attributes_are_mentioned(puzzle, errors);
  if (!errors.empty()) return;
  for (const Boat& boat : puzzle.boats) errors.survives(boat.closure.time, [&] { check_boat(puzzle, boat); });
  if (puzzle.boats.empty()) errors.survives(kEndOfFile, [&] { check_without_boat(puzzle); });
  if (errors.empty()) errors.survives(kEndOfFile, [&] { check_has_goal(puzzle); });
}

std::vector<std::string> hints_for(const Declarations& puzzle) {
  if (puzzle.boats.size() != 1 || !puzzle.moves.empty()) return {};
  const Boat& boat = puzzle.boats.front();
  if (boat.heads().high == 0) return {fmt::format("the {} holds 0, so nobody can cross", boat.name)};
  std::vector<std::string> hints;
  const std::vector<std::int64_t> most = largest_loads(puzzle, boat);
  std::int64_t rowers = 0;
  std::int64_t passengers = 0;
  for (std::uint32_t index = 0; index < puzzle.entities.size(); ++index) {
    const Entity& entity = puzzle.entities[index];
    (!boat.rowers || std::ranges::binary_search(*boat.rowers, index) ? rowers : passengers) += entity.count;
    if (entity.count > 0 && most[index] == 0 && hints.empty()) {
      hints.push_back(fmt::format("the {} cannot take {}, even alone", boat.name, some_of(entity, 1)));
    }
  }
  if (rowers == 0) hints.push_back(fmt::format("nobody can row the {}", boat.name));
  if (rowers > 0 && rowers + passengers > 1 && boat.heads() == Range{1, 1}) {
    hints.push_back(
        fmt::format("rowers take a seat, so the {} has no room for a passenger: "
                    "for a rower and one more, write `holds 2`",
                    boat.name));
  }
  return hints;
}

}  // namespace river::compiling
