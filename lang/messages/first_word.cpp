// Guesses for a statement or an action that does not start as it should.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "lang/messages/scene.h"
#include "lang/scan/keywords.h"
#include "text/unicode.h"

namespace river::parsing {
namespace {

struct Synonym {
  std::string_view typed;
  std::string_view meant;
};

// Words of English or of other languages, too far from the keyword to be found as a misspelling.
constexpr auto kSynonyms = std::to_array<Synonym>({
    {"entity", "entities"}, {"characters", "entities"}, {"people", "entities"}, {"animals", "entities"},
    {"items", "entities"},  {"title", "puzzle"},        {"name", "puzzle"},     {"let", "const"},
    {"constant", "const"},  {"parameter", "param"},     {"variable", "var"},    {"function", "def"},
    {"fn", "def"},          {"import", "use"},          {"include", "use"},     {"print", "show"},
    {"action", "move"},     {"elif", "else if"},        {"every", "each"},      {"raft", "boat"},
    {"ship", "boat"},       {"assert", "expect"},
});

// Whether the first word also stands inside some line, as a name does where it is declared.
bool is_known_name(const Scene& scene) {
  return std::any_of(scene.tokens.begin(), scene.tokens.end(), [&](const Token& token) {
    return !token.starts_line && &token != &scene.first() && token.span.text() == scene.first().span.text();
  });
}

Guess misspelt_statement(const Scene& scene) {
  const Token& first = scene.first();
  if (scene.passed(Kind::kUnless) || (first.kind != Kind::kLet && is_known_name(scene))) return std::nullopt;
  // `goat eats cabbage` is a rule that lacks its condition, and not a misspelt `goal`.
  const Kind second = scene.token(scene.mistake.statement + 1).kind;
  if (scene.wanted(Wanted::kRuleCondition) && second == Kind::kWord &&
      scene.mistake.at == scene.mistake.statement + 3) {
    return misspelt_keyword(first, {"entities"});
  }
  if (second == Kind::kAt || second == Kind::kAssign || second == Kind::kComma || second == Kind::kAnd)
    return std::nullopt;

  for (const Synonym& synonym : kSynonyms) {
    if (synonym.typed == to_lower(first.span.text())) {
      return error_at(first.span, fmt::format("no statement starts with `{}`", first.span.text()))
          .with_label(fmt::format("did you mean `{}`?", synonym.meant));
    }
  }
  std::vector<std::string> keywords = {"for", "if"};
  for (const Keyword& keyword : kKeywords) {
    if (opens_statement(keyword.kind)) keywords.emplace_back(keyword.text);
  }
  if (second == Kind::kHolds || second == Kind::kRowed) keywords = {"boat"};
  return misspelt_keyword(first, keywords);
}

Guess title_line(const Scene& scene) {
  if (scene.mistake.statement != 0) return std::nullopt;
  // A title that ends in a colon has taken in the next line.
  Span line = scene.whole();
  const std::string_view text = line.text().substr(0, line.text().find('\n'));
  line.end = line.begin + static_cast<std::uint32_t>(text.size());
  const bool quoted = scene.first().kind == Kind::kOpenQuote;
  const std::string_view initial = text.substr(0, first_character(text).bytes);
  if (!quoted && (to_lower(initial) == initial || text.find(" unless ") != std::string_view::npos ||
                  text.find(" if ") != std::string_view::npos || text.find('=') != std::string_view::npos)) {
    return std::nullopt;
  }
  return error_at(line, "this line is not a statement")
      .with_help(
          fmt::format("if it is the title, write `puzzle {0}{1}{0}`\nif it is a comment, start it with `#`",
                      quoted ? "" : "\"", brief(line)));
}

// Something that belongs in another statement stands on its own.
Guess stranded_part(const Scene& scene) {
  const Token& first = scene.first();
  const std::string line = brief(scene.whole());
  switch (first.kind) {
    case Kind::kHolds:
    case Kind::kRowed:
    case Kind::kWaits:
    case Kind::kCosts:
      return error_at(first.span, fmt::format("`{}` belongs in a `boat` statement", first.span.text()))
          .with_help(fmt::format("write `boat {}`", line));
    case Kind::kBecause:
      return error_at(first.span, "only a `never` rule takes `because`").with_help(example_of(Kind::kNever));
    case Kind::kRequire:
      return error_at(first.span, "`require` belongs inside a `move` or `each crossing`")
          .with_help("to forbid some states, write a `never` rule");
    default: break;
  }
  if (!scene.wanted(Wanted::kVerb)) return std::nullopt;
  if (scene.found().kind == Kind::kAt) {
    return error_at(scene.whole(), "this could be the start or the goal")
        .with_help(fmt::format("write `start {0}`\nor `goal {0}`", line));
  }
  if (scene.found().kind == Kind::kAssign) {
    return error_at(scene.found().span, "a variable can be changed only inside a move")
        .with_help(fmt::format(
            "to name a value, write `const {0}`\nto set a variable at the start, write `start {0}`", line));
  }
  return std::nullopt;
}

Guess misplaced_in_actions(const Scene& scene) {
  const Token& first = scene.first();
  if (!scene.wanted(Wanted::kChange) || scene.found().kind == Kind::kEqual) return std::nullopt;
  if (opens_statement(first.kind) && scene.mistake.at == scene.mistake.statement + 1) {
    const bool names_value = first.kind == Kind::kConst || first.kind == Kind::kVar;
    return error_at(first.span, fmt::format("`{}` cannot stand among actions", first.span.text()))
        .with_label(names_value ? "did you mean `let`?" : "move it outside the `{ }`");
  }
  if (first.span.text() == "elif")
    return error_at(first.span, "no action starts with `elif`").with_label("did you mean `else if`?");
  if (is_known_name(scene)) return std::nullopt;
  return misspelt_keyword(first, {"let", "require", "for", "if"});
}

}  // namespace

Guess guess_from_first_word(const Scene& scene) {
  if (scene.mistake.in_actions) return misplaced_in_actions(scene);
  if (scene.in(Kind::kOpenQuote)) return title_line(scene);
  if (scene.in(Kind::kPuzzle) && is_word(scene.token(scene.mistake.statement + 1).kind)) {
    const Span title = scene.token(scene.mistake.statement + 1).span.through(scene.whole());
    return error_at(title, "a title goes in double quotes")
        .with_help(fmt::format("write `puzzle \"{}\"`", brief(title)));
  }
  if (!scene.in_conflict()) return std::nullopt;
  if (Guess guess = misspelt_statement(scene)) return guess;
  if (Guess guess = title_line(scene)) return guess;
  // A title may hold any sign, so on the first line this waits until now.
  if (is_flawed(scene.found().kind)) return describe_flawed(scene.found());
  return stranded_part(scene);
}

}  // namespace river::parsing
