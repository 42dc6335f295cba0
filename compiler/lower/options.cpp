// --start and --goal: statements, or a state's letters.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/describe/describer.h"
#include "compiler/evaluate/wording.h"
#include "compiler/lower/lower.h"
#include "runtime/model/letters.h"
#include "text/unicode.h"

namespace river::compiling {
namespace {

std::string trimmed(const std::string& text) {
  const std::string normal = normalize_text(text).value_or(text);
  const std::size_t first = std::min(normal.find_first_not_of(" \t\n"), normal.size());
  return normal.substr(first, normal.find_last_not_of(" \t\n") + 1 - first);
}

template <class Tree>
const Tree* keep_parsed(Declarations& puzzle, Parsed<Tree> parsed, Errors& errors) {
  for (const Diagnostic& error : parsed.errors) errors.add(Failure(error), kEndOfFile);
  if (!parsed.ok()) return nullptr;
  const auto kept = std::make_shared<const Parsed<Tree>>(std::move(parsed));
  puzzle.fragments.push_back(kept);
  return &kept->tree;
}

}  // namespace

bool looks_like_letters(const Declarations& puzzle, const std::string& text) {
  const std::string word = trimmed(text);
  if (word.empty() || find_name(puzzle.end_of_file(), &Scope::values, word).entry != nullptr) return false;
  const std::vector<std::string> typed = split_characters(to_upper(word));
  const auto letters = bank_letters(scene_of(puzzle)).value_or(std::vector<std::string>());
  const auto is_bank = [&](const std::string& letter) { return std::ranges::count(letters, letter) > 0; };
  const auto has_case = [](const std::string& letter) { return to_lower(letter) != letter; };
  return std::ranges::all_of(typed, is_bank) ||
         (word == to_upper(word) && std::ranges::all_of(typed, has_case));
}

State state_from_letters(const Declarations& puzzle, const std::string& option, const std::string& text) {
  const Source source(option, trimmed(text));
  const Span span{&source, 0, static_cast<std::uint32_t>(source.text().size())};
  const auto letters = puzzle.variables.empty() ? bank_letters(scene_of(puzzle)) : std::nullopt;
  if (!letters) {
    throw Failure(
        error_at(span, "the states of this puzzle have no letters")
            .with_help("letters need entities that are not counted, no variables, and banks with "
                       "different initials\nwrite it out instead, as in `goat at right` or `x = 3`"));
  }
  // With no variables and no counts, there is one cell for each letter.
  const std::vector<std::string> typed = split_characters(to_upper(source.text()));
  if (typed.size() != puzzle.cells.size()) {
    std::vector<std::string> names;
    names.reserve(puzzle.cells.size());
    for (const Cell& cell : puzzle.cells) names.push_back(cell.name);
    throw Failure(error_at(span, fmt::format("a state has {}, but this has {}",
                                             quantity(std::ssize(names), "letter"), typed.size()))
                      .with_help("they give the banks of " + listing(names)));
  }
  State state;
  for (const std::string& letter : typed) {
    const auto bank = std::ranges::find(*letters, letter);
    if (bank == letters->end()) {
      throw Failure(error_at(span, fmt::format("no bank begins with `{}`", letter))
                        .with_help("each letter is " + listing(*letters, "or")));
    }
    state.push_back(bank - letters->begin());
  }
  return state;
}

CompileOptions options_with_boat_untied(const Declarations& puzzle) {
  CompileOptions options = puzzle.inputs.options;
  const Boat& boat = puzzle.boats.front();
  for (std::optional<std::string>* typed : {&options.start, &options.goal}) {
    if (!boat.sole_rower || !*typed || !looks_like_letters(puzzle, **typed)) continue;
    const std::string letters = to_upper(trimmed(**typed));
    *typed = letters + split_characters(letters)[boat.field];
  }
  return options;
}

void take_options(Declarations& puzzle, Errors& errors) {
  const CompileOptions& options = puzzle.inputs.options;
  if (options.start && !looks_like_letters(puzzle, *options.start)) {
    const auto* start = keep_parsed(puzzle, parse_start(make_source("--start", *options.start)), errors);
    if (start != nullptr) puzzle.starts.push_back({start, puzzle.end_of_file()});
  }
  if (!options.goal) return;
  puzzle.goals.clear();
  puzzle.estimates.clear();
  if (looks_like_letters(puzzle, *options.goal)) return;
  const auto* goal = keep_parsed(puzzle, parse_expression(make_source("--goal", *options.goal)), errors);
  if (goal != nullptr) puzzle.goals.push_back({goal->get(), puzzle.end_of_file()});
}

}  // namespace river::compiling
