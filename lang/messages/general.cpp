// Guesses that hold in any statement: from brackets and line ends, and from the token that did not fit.
#include <fmt/format.h>

#include "lang/messages/scene.h"
#include "text/unicode.h"

namespace river::parsing {
namespace {

Diagnostic never_closed(const Token& open) {
  const char close = open.kind == Kind::kOpenParen ? ')' : open.kind == Kind::kOpenBracket ? ']' : '}';
  return error_at(open.span, fmt::format("this `{}` is never closed", open.span.text()))
      .with_label(fmt::format("it needs a `{}`", close));
}

// The line starts with something that can only go on from the line above.
Guess orphaned_line(const Scene& scene) {
  const Token& first = scene.first();
  if (scene.mistake.statement == 0 || !first.starts_line) return std::nullopt;
  const std::string word = brief(first.span);
  Diagnostic error = error_at(first.span, fmt::format("a line cannot start with `{}`", word));
  if (continues_line(first.kind)) return error.with_label("move it to the end of the line above");
  if (first.kind == Kind::kUnless || first.kind == Kind::kWith)
    return error.with_label("join this line to the one above");
  return std::nullopt;
}

bool starts_value(Kind kind) {
  return is_name(kind) || kind == Kind::kNumber || kind == Kind::kTrue || kind == Kind::kFalse ||
         kind == Kind::kOpenQuote || kind == Kind::kRawText;
}

// The keywords that could have stood where the grammar stopped.
std::vector<std::string> fitting_keywords(const Scene& scene) {
  switch (scene.mistake.wanted) {
    case Wanted::kIn: return {"in"};
    case Wanted::kOffshore: return {"offshore"};
    case Wanted::kCrossing: return {"crossing"};
    case Wanted::kBy: return {"by"};
    case Wanted::kChange:
    case Wanted::kPlacing: return {"at"};
    case Wanted::kThen: return {"then", "and", "or"};
    case Wanted::kElse: return {"else", "and", "or"};
    case Wanted::kMoveBlock: return {"costs", "as", "if", "and", "or"};
    case Wanted::kRuleCondition: return {"unless", "if", "ashore", "aboard", "anywhere", "on"};
    case Wanted::kCloseParen:
    case Wanted::kCloseBracket: return {"for", "if", "and", "or", "in", "at"};
    case Wanted::kBlock:
    case Wanted::kEnd:
    case Wanted::kStatementEnd: break;
    default: return {};
  }
  if (scene.in(Kind::kEntities) || scene.in(Kind::kBanks) || scene.in(Kind::kBoat)) return {};
  if (scene.previous().kind == Kind::kCloseBrace) return {"else"};
  std::vector<std::string> keywords = {"and", "or", "in", "at"};
  if (scene.in(Kind::kNever)) keywords.emplace_back("because");
  if (scene.in(Kind::kExpect)) keywords.emplace_back("with");
  return keywords;
}

// Whether a whole expression came just before the mistake.
bool after_expression(const Scene& scene) {
  switch (scene.mistake.wanted) {
    case Wanted::kStatementEnd:
      return !scene.in(Kind::kEntities) && !scene.in(Kind::kBanks) && !scene.in(Kind::kBoat) &&
             !scene.in(Kind::kUse);
    case Wanted::kEnd:
    case Wanted::kThen:
    case Wanted::kElse:
    case Wanted::kBlock:
    case Wanted::kMoveBlock:
    case Wanted::kCloseParen:
    case Wanted::kCloseBracket:
    case Wanted::kCloseHole: return true;
    default: return false;
  }
}

Guess mixed_up_equals(const Scene& scene) {
  const Token& found = scene.found();
  if (found.kind == Kind::kAssign && after_expression(scene)) {
    return error_at(found.span, "`=` gives a value, and `==` compares").with_label("did you mean `==`?");
  }
  if (!scene.wanted(Wanted::kAssign) && !scene.wanted(Wanted::kChange) && !scene.wanted(Wanted::kPlacing))
    return std::nullopt;
  // The domain of `var x: 0..3 == 0` takes in the `==`.
  const Token* sign = &found;
  while (scene.in(Kind::kVar) && sign->kind != Kind::kEqual && sign != &scene.first()) --sign;
  if (sign->kind != Kind::kEqual) return std::nullopt;
  return error_at(sign->span, "`==` compares, and `=` gives a value")
      .with_label("did you mean `=`?")
      .with_help(scene.wanted(Wanted::kChange)
                     ? "to allow the move only when they are equal, start the line with `require`"
                     : "");
}

Guess misplaced_word(const Scene& scene) {
  const Token& found = scene.found();
  const std::string word = brief(found.span);
  if (is_reserved(found.kind) && (scene.wanted(Wanted::kName) || scene.wanted(Wanted::kPattern)) &&
      !starts_value(scene.next().kind)) {
    return error_at(found.span, fmt::format("`{}` is a reserved word, so it cannot be a name", word))
        .with_label("choose another name");
  }
  if (found.kind == Kind::kElse && !scene.wanted(Wanted::kThen) && !scene.wanted(Wanted::kValue) &&
      !scene.wanted(Wanted::kBlock)) {
    return error_at(found.span, "this `else` has no `if` to belong to")
        .with_help("write `if c { … } else { … }`, or for a value `if c then a else b`");
  }
  if (found.kind == Kind::kBecause && scene.wanted(Wanted::kStatementEnd)) {
    return error_at(found.span, "only a `never` rule takes `because`").with_help(example_of(Kind::kNever));
  }
  if (found.kind == Kind::kNot && scene.wanted(Wanted::kValue)) {
    return error_at(found.span, "`not` needs parentheses here").with_label("write `(not …)`");
  }
  if (found.kind == Kind::kNot && scene.next().kind == Kind::kAt) {
    return error_at(found.span, "`not` goes before the whole condition")
        .with_help("for example: `not goat at left`");
  }
  if (found.kind == Kind::kFor &&
      (scene.wanted(Wanted::kCloseParen) || scene.wanted(Wanted::kCloseBracket))) {
    return plain_error(scene).with_help(
        "`e for …` stands alone in a list or a call: `[i * i for i in 1..3]`, `sum(i for i in 1..3)`");
  }
  if (!after_expression(scene)) return std::nullopt;
  if (to_lower(scene.previous().span.text()) == "not") return misspelt_keyword(scene.previous(), {"not"});
  if (word == "is") {
    return plain_error(scene)
        .with_label("conditions are written without `is`")
        .with_help("for example: `farmer`, `not farmer`, `goat at left`, `x == 3`");
  }
  return std::nullopt;
}

Guess misplaced_sign(const Scene& scene) {
  const Token& found = scene.found();
  const Token& previous = scene.previous();
  const bool closes = found.kind == Kind::kCloseParen || found.kind == Kind::kCloseBracket;
  const bool in_brackets = scene.wanted(Wanted::kCloseParen) || scene.wanted(Wanted::kCloseBracket);
  if (previous.kind == Kind::kDot && ends_statement(found.kind)) {
    return error_at(previous.span, "a statement does not end with a full stop").with_label("remove this");
  }
  if (previous.kind == Kind::kComma && (closes || ends_statement(found.kind))) {
    return error_at(previous.span, "nothing follows this comma").with_label("remove it, or add another item");
  }
  if ((closes && (scene.wanted(Wanted::kStatementEnd) || scene.wanted(Wanted::kEnd))) ||
      (found.kind == Kind::kCloseBrace && scene.wanted(Wanted::kStatement))) {
    return error_at(found.span, fmt::format("this `{}` has nothing to close", found.span.text()))
        .with_label("remove it");
  }
  if (in_brackets && starts_value(found.kind))
    return plain_error(scene).with_label("is a comma missing before this?");
  if (found.kind == Kind::kOpenBrace && scene.wanted(Wanted::kValue) && previous.kind == Kind::kAssign) {
    return plain_error(scene).with_help("a list goes in square brackets: `[1, 2, 3]`");
  }
  if (found.kind == Kind::kComma && scene.wanted(Wanted::kStatementEnd)) {
    if (scene.in(Kind::kParam) || scene.in(Kind::kConst)) {
      return plain_error(scene).with_help(
          "a list goes in square brackets, as in `[1, 2, 3]`, and each name takes a line of its own");
    }
    if (scene.in(Kind::kGoal) || scene.in(Kind::kNever) || scene.in(Kind::kExpect) || scene.in_conflict()) {
      return error_at(found.span, "a comma between conditions could mean two things")
          .with_help(fmt::format("if both must hold, write `{0} and …`\nif one is enough, write `{0} or …`",
                                 brief(scene.before())));
    }
  }
  return std::nullopt;
}

}  // namespace

Guess guess_from_layout(const Scene& scene) {
  if (scene.wanted(Wanted::kBlockEnd)) {
    Diagnostic error = never_closed(scene.tokens[scene.mistake.block]);
    if (scene.found().kind == Kind::kEnd) return error;
    return error.with_help(fmt::format("going by the indentation, the `}}` belongs before line {}",
                                       scene.found().span.position().line));
  }
  if (is_flawed(scene.found().kind) && (scene.mistake.statement > 0 || !scene.in_conflict()))
    return describe_flawed(scene.found());
  for (std::size_t i = scene.mistake.at; i > scene.mistake.statement; --i) {
    if (scene.tokens[i - 1].unclosed) return never_closed(scene.tokens[i - 1]);
  }
  if (scene.wanted(Wanted::kRestOfLine)) {
    return error_at(scene.previous().span,
                    fmt::format("this line ends with `{}`, so it runs on into the next",
                                scene.previous().span.text()))
        .with_label("remove it, or add what should follow");
  }
  return orphaned_line(scene);
}

Guess guess_from_found_token(const Scene& scene) {
  if (Guess guess = mixed_up_equals(scene)) return guess;
  if (Guess guess = misplaced_word(scene)) return guess;
  if (Guess guess = misspelt_keyword(scene.found(), fitting_keywords(scene))) return guess;
  return misplaced_sign(scene);
}

}  // namespace river::parsing
