// Guesses for the crossing layer, where people write the English that it resembles.
#include <fmt/format.h>

#include "lang/messages/scene.h"
#include "text/unicode.h"

namespace river::parsing {
namespace {

Diagnostic comma_for_word(const Token& word) {
  return error_at(word.span,
                  fmt::format("the items of a list are separated by commas, not by `{}`", word.span.text()))
      .with_label("write `,` instead");
}

// `and` in place of a list's comma, or after its last one.
Guess and_in_list(const Scene& scene) {
  if (scene.found().kind != Kind::kAnd) return std::nullopt;
  Diagnostic error = comma_for_word(scene.found());
  return scene.previous().kind == Kind::kComma ? error.with_label("remove this") : error;
}

// `entities` and `banks`
Guess slip_in_names(const Scene& scene) {
  if (Guess guess = and_in_list(scene)) return guess;
  if (!scene.wanted(Wanted::kStatementEnd)) return std::nullopt;
  const Token& found = scene.found();
  if (found.kind == Kind::kMinus) {
    return error_at(found.span, "a name cannot hold `-`").with_label("write `_` instead");
  }
  if (!is_name(found.kind) && found.kind != Kind::kNumber) return std::nullopt;
  // In `entities farmer wolf goat`, `farmer` was read as a count, and the first gap is after it.
  const bool count_was_name = is_name(found.kind) && scene.mistake.at > scene.mistake.statement + 2 &&
                              is_name(scene.previous().kind) &&
                              is_name(scene.token(scene.mistake.at - 2).kind);
  const Token& late = count_was_name ? scene.previous() : found;
  return error_at(late.span, fmt::format("a comma is missing before `{}`", brief(late.span)))
      .with_help("put commas between the names; a name of two words is written like `big_wolf`");
}

Guess slip_in_boat(const Scene& scene) {
  const Token& found = scene.found();
  const std::vector<std::string> clauses = {"holds", "rowed", "costs", "waits"};
  if (!scene.wanted(Wanted::kStatementEnd)) return std::nullopt;
  // In `boat hold 2`, `hold` was read as the boat's name.
  const bool after_name = scene.mistake.at == scene.mistake.statement + 2;
  if (Guess guess = after_name ? misspelt_keyword(scene.previous(), clauses) : std::nullopt) return guess;
  if (Guess guess = misspelt_keyword(found, clauses)) return guess;

  const bool joins = found.kind == Kind::kAnd || found.kind == Kind::kOr || found.kind == Kind::kComma;
  const Kind next = scene.next().kind;
  if (joins &&
      (next == Kind::kHolds || next == Kind::kRowed || next == Kind::kCosts || next == Kind::kWaits)) {
    return error_at(found.span, "nothing goes between the parts of a `boat` statement")
        .with_label("remove this");
  }
  if (joins && scene.passed(Kind::kRowed)) {
    if (found.kind == Kind::kOr) return comma_for_word(found);
    return error_at(found.span, "`and` between rowers could mean two things")
        .with_help(fmt::format("if either can row, write `{0}, {1}`\nif both must be aboard, add the rule "
                               "`never aboard: not ({2} and {1})`",
                               brief(scene.before()), brief(scene.next().span),
                               brief(scene.previous().span)));
  }
  if (!is_name(found.kind) && found.kind != Kind::kNumber) return std::nullopt;
  if (!after_name && scene.passed(Kind::kRowed) && is_name(found.kind) && is_name(scene.previous().kind)) {
    return error_at(found.span, fmt::format("a comma is missing before `{}`", brief(found.span)));
  }
  const Token& odd = after_name && found.kind == Kind::kNumber ? scene.previous() : found;
  return error_at(odd.span,
                  fmt::format("expected `holds`, `rowed by`, `costs` or `waits offshore`, but found `{}`",
                              brief(odd.span)))
      .with_help(example_of(Kind::kBoat));
}

Diagnostic rule_without_condition(const Scene& scene) {
  const std::string rule = brief(scene.before());
  if (scene.previous().kind == Kind::kBoat) {
    return error_at(scene.before(), "a rule cannot name the boat")
        .with_help(fmt::format("to say who rows, write `boat rowed by {}`", brief(scene.first().span)));
  }
  if (scene.found().kind == Kind::kLineEnd &&
      (scene.next().kind == Kind::kUnless ||
       (scene.next().kind == Kind::kIf && scene.next().indent > scene.first().indent))) {
    return error_at(scene.next().span,
                    fmt::format("`{}` must be on the same line as its rule", scene.next().span.text()))
        .with_label("join this line to the one above");
  }
  return error_at(scene.place(), "this rule does not say when it applies")
      .with_label("add `unless …` or `if …`")
      .with_help(fmt::format(
          "name who prevents it, as in `{0} unless farmer`\nif nobody can, write `{0} if true`", rule));
}

Guess slip_in_conflict(const Scene& scene) {
  const Token& found = scene.found();
  if (scene.wanted(Wanted::kStatementEnd)) {
    if (found.kind == Kind::kIf || found.kind == Kind::kUnless) {
      return error_at(found.span, "a rule takes one `if` or one `unless`")
          .with_help("join the conditions, as in `if hungry and not farmer`");
    }
    if (found.kind == Kind::kAshore || found.kind == Kind::kAboard || found.kind == Kind::kAnywhere ||
        found.kind == Kind::kOn) {
      return error_at(found.span, "the place goes before the rule's condition")
          .with_help("for example: `wolf eats goat ashore unless farmer`");
    }
    return std::nullopt;
  }
  if (!scene.wanted(Wanted::kVerb) && !scene.wanted(Wanted::kCrowd) && !scene.wanted(Wanted::kRuleCondition))
    return std::nullopt;
  if (found.kind == Kind::kOr) return comma_for_word(found);
  if (Guess guess = and_in_list(scene)) return guess;
  for (const Token* word = &scene.first(); word < &found; ++word) {
    if (to_lower(word->span.text()) == "the")
      return error_at(word->span, "a rule names its entities without `the`").with_label("remove this");
  }
  if (!scene.wanted(Wanted::kRuleCondition)) return std::nullopt;
  if (ends_statement(found.kind)) return rule_without_condition(scene);
  if (is_name(found.kind) && (scene.next().kind == Kind::kUnless || scene.next().kind == Kind::kIf)) {
    if (Guess guess = misspelt_keyword(found, {"ashore", "aboard", "anywhere"})) return guess;
    return plain_error(scene).with_help(
        "a verb is one word, such as `runs_after`, and entities have commas between them");
  }
  return std::nullopt;
}

Guess slip_in_start(const Scene& scene) {
  if (scene.found().kind == Kind::kComma && scene.wanted(Wanted::kPlacing)) {
    return error_at(scene.found().span, fmt::format("`{}` is given no bank", brief(scene.previous().span)))
        .with_help("write `wolf at right, goat at right`, or `[wolf, goat] at right`");
  }
  return and_in_list(scene);
}

}  // namespace

Guess guess_in_crossing_layer(const Scene& scene) {
  if (scene.in(Kind::kEntities) || scene.in(Kind::kBanks)) return slip_in_names(scene);
  if (scene.in(Kind::kBoat)) return slip_in_boat(scene);
  if (scene.in(Kind::kStart) || scene.entry == Entry::kStart) return slip_in_start(scene);
  if (scene.in_conflict()) return slip_in_conflict(scene);
  if (scene.in(Kind::kNever) && scene.found().kind == Kind::kColon) {
    if (Guess guess = misspelt_keyword(scene.previous(), {"aboard", "ashore", "anywhere"})) return guess;
    return error_at(scene.previous().span,
                    "the place of a `never` is `anywhere`, `ashore`, `aboard`, or `on` a bank or boat")
        .with_help("for example: `never on island: count(everyone) > 2`");
  }
  return std::nullopt;
}

}  // namespace river::parsing
