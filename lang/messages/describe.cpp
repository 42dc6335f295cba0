// The plain wording of each mistake, for when no guess does better.
#include <fmt/format.h>

#include <algorithm>

#include "lang/messages/scene.h"
#include "lang/parse.h"
#include "lang/suggest.h"

namespace river::parsing {
namespace {

std::string_view wanted_phrase(const Scene& scene) {
  switch (scene.mistake.wanted) {
    case Wanted::kName:
    case Wanted::kPattern: return "a name";
    case Wanted::kIn: return "`in`";
    case Wanted::kThen: return "`then`";
    case Wanted::kElse: return "`else`";
    case Wanted::kCloseParen: return "`)`";
    case Wanted::kCloseBracket: return "`]`";
    case Wanted::kCloseHole: return "`}`";
    case Wanted::kCloseQuote: return "`\"`";
    case Wanted::kOpenParen: return "`(`";
    case Wanted::kAssign: return "`=`";
    case Wanted::kColon: return "`:`";
    case Wanted::kBlock:
    case Wanted::kMoveBlock: return "`{`";
    case Wanted::kStatement: return "a statement";
    case Wanted::kAction: return "an action";
    case Wanted::kChange: return "`=`, `+=`, `-=` or `at`";
    case Wanted::kPlacing: return "`at` or `=`";
    case Wanted::kStatementEnd: return "the end of the line";
    case Wanted::kEnd: return "nothing more";
    case Wanted::kModule: return "a module's name, or a path in quotes";
    case Wanted::kArrow: return "`->` or `<->`";
    case Wanted::kBy: return "`by`";
    case Wanted::kOffshore: return "`offshore`";
    case Wanted::kCrossing: return "`crossing`";
    case Wanted::kVerb: return "a verb";
    case Wanted::kCrowd: return "an entity";
    case Wanted::kRuleCondition: return "`unless` or `if`";
    default: break;
  }
  switch (scene.previous().kind) {
    case Kind::kIf:
    case Kind::kUnless:
    case Kind::kNever:
    case Kind::kGoal:
    case Kind::kRequire:
    case Kind::kAnd:
    case Kind::kOr:
    case Kind::kNot: return "a condition";
    case Kind::kHolds:
    case Kind::kCosts: return "a number";
    case Kind::kAt:
    case Kind::kArrow:
    case Kind::kBothWays: return "a bank";
    case Kind::kBy: return "an entity";
    default: return "a value";
  }
}

std::string plain_help(const Scene& scene) {
  switch (scene.mistake.wanted) {
    case Wanted::kThen:
    case Wanted::kElse: return "a value is chosen with `if c then a else b`";
    case Wanted::kIn:
    case Wanted::kPattern: return "name each item of a list, as in `i in 1..3`";
    case Wanted::kAction:
    case Wanted::kChange:
      return "actions look like `x = 1`, `x += 1`, `goat at right`, `let y = x` and `require x > 0`";
    case Wanted::kStatement:
      return "a statement starts with a word such as `entities`, `boat`, `var`, `move` or `goal`";
    case Wanted::kCloseParen:
    case Wanted::kCloseBracket:
    case Wanted::kCloseHole: return "";
    default: break;
  }
  if (scene.previous().kind == Kind::kOpenHole) return "write `\\{` for a brace in a text";
  if (scene.entry == Entry::kStart) return "for example: `goat at right, 2 monks at left, x = 3`";
  if (scene.entry == Entry::kExpression) return "";
  if (scene.in_conflict()) return "a rule reads like `wolf eats goat unless farmer`";
  return example_of(scene.first().kind);
}

Guess past_a_limit(const Scene& scene) {
  if (scene.wanted(Wanted::kLessNesting)) {
    return error_at(scene.found().span, fmt::format("this is nested more than {} deep", kMaxNesting))
        .with_help("name some of the parts with `const` or `def`");
  }
  if (scene.wanted(Wanted::kShorterExpression)) {
    return error_at(scene.found().span,
                    fmt::format("this expression is too long: the limit is {} terms", kMaxExpressionHeight))
        .with_help("put the terms in a list, and use `sum`, `all` or `any`");
  }
  return std::nullopt;
}

}  // namespace

bool Scene::passed(Kind kind) const {
  return std::any_of(&first(), &found(), [&](const Token& each) { return each.kind == kind; });
}

Span Scene::whole() const {
  std::size_t end = mistake.statement + 1;
  while (!ends_statement(token(end).kind)) ++end;
  return first().span.through(token(end - 1).span);
}

Span Scene::place() const {
  if (!at_line_end() || mistake.at == 0) return found().span;
  const Span last = previous().span;
  return {last.source, last.end, last.end};
}

std::string example_of(Kind keyword) {
  const auto example = [](std::string_view text) { return fmt::format("for example: `{}`", text); };
  switch (keyword) {
    case Kind::kPuzzle: return example("puzzle \"Wolf, goat and cabbage\"");
    case Kind::kParam: return example("param n = 3");
    case Kind::kConst: return example("const cells = 1..9");
    case Kind::kDef: return example("def double(x) = 2 * x");
    case Kind::kUse: return example("use hanoi(discs = 4)") + " or `use \"rules.river\"`";
    case Kind::kBanks: return example("banks left, island, right");
    case Kind::kRoutes: return example("routes left <-> island -> right");
    case Kind::kEntities: return example("entities farmer, goat, 3 monks");
    case Kind::kBoat: return example("boat holds 2 rowed by farmer");
    case Kind::kNever: return example("never aboard: ann and bob because \"they quarrel\"");
    case Kind::kEach: return example("each crossing { trips += 1 }");
    case Kind::kVar: return example("var level: 0..5 = 0") + ", which can be 0 to 5 and starts as 0";
    case Kind::kMove: return example("move fill if level < 5 { level = 5 }");
    case Kind::kStart: return example("start goat at right, 2 monks at left, x = 3");
    case Kind::kGoal: return example("goal everyone at right");
    case Kind::kExpect: return example("expect moves == 11 with n = 3");
    case Kind::kFor: return example("for i in 1..3 { … }");
    case Kind::kIf: return example("if n > 3 { … } else { … }");
    case Kind::kLet: return example("let amount = 3");
    default: return "";
  }
}

Guess misspelt_keyword(const Token& word, const std::vector<std::string>& keywords) {
  if (word.kind != Kind::kWord) return std::nullopt;
  const std::optional<std::string> meant = closest_name(word.span.text(), keywords);
  if (!meant) return std::nullopt;
  return error_at(word.span, fmt::format("`{}` is not a keyword", word.span.text()))
      .with_label(fmt::format("did you mean `{}`?", *meant));
}

Diagnostic plain_error(const Scene& scene) {
  const Token& found = scene.found();
  std::string message = fmt::format("expected {}", wanted_phrase(scene));
  std::string label;
  if (!scene.at_line_end()) {
    message += found.kind == Kind::kOpenQuote ? ", but found a text"
                                              : fmt::format(", but found `{}`", brief(found.span));
  } else if (scene.mistake.at > 0) {
    message += fmt::format(" after `{}`", brief(scene.previous().span));
    label = "the line ends here";
  } else {
    message += ", but found nothing";
  }
  return error_at(scene.place(), message).with_label(label).with_help(plain_help(scene));
}

Diagnostic describe(const Mistake& mistake, const Tokens& tokens, Entry entry) {
  const Scene scene{tokens, mistake, entry};
  for (const auto guesser : {past_a_limit, guess_from_layout, guess_from_first_word, guess_in_crossing_layer,
                             guess_from_found_token}) {
    if (Guess guess = guesser(scene)) return *guess;
  }
  return plain_error(scene);
}

}  // namespace river::parsing
