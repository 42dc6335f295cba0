// What a name stands for, and what to say when it stands for nothing.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"
#include "lang/suggest.h"

namespace river::compiling {
namespace {

// Searching this many scopes for a short name is part of one step of work.
constexpr std::int64_t kFewScopes = 4;
constexpr std::int64_t kNameBytesPerStep = 32;

constexpr std::int64_t kStepsPerCandidate = 20;

Value everyone(Evaluator& in, Span span) {
  const std::size_t count = in.puzzle.entities.size();
  if (!in.seen.everyone) in.seen.everyone = count;
  std::vector<Value> entities;
  entities.reserve(count);
  for (std::size_t entity = 0; entity < count; ++entity) entities.emplace_back(Type::kEntity, entity);
  return make_list(in, std::move(entities), span);
}

Value only_boat(Evaluator& in, Span span) {
  const std::vector<Boat>& boats = in.puzzle.boats;
  if (boats.size() == 1) return {Type::kBoat, 0};
  if (boats.empty()) {
    in.fail_plainly(error_at(span, "there is no boat yet").with_help("declare one first: `boat holds 2`"));
  }
  std::vector<std::string> names;
  names.reserve(boats.size());
  for (const Boat& boat : boats) names.push_back("`" + boat.name + "`");
  in.fail_plainly(error_at(span, "there are several boats, so `boat` could be any of them")
                      .with_help("write " + listing(names, "or")));
}

// The names that nobody declares. Any declaration hides them.
std::optional<Value> built_in_value(Evaluator& in, std::string_view name, Span span) {
  if (name == "everyone") return everyone(in, span);
  if (name == "boat") return only_boat(in, span);
  if (name == "bool") return Value::of_list({Value::of_truth(false), Value::of_truth(true)});
  if (!in.puzzle.declares_banks && (name == "left" || name == "right")) {
    if (in.seen.default_bank.source == nullptr) in.seen.default_bank = span;
    return Value(Type::kBank, name == "left" ? 0 : 1);
  }
  if (in.place == nullptr) return std::nullopt;
  if (name == "here") return in.place->here;
  if (in.place->aboard() && (name == "from" || name == "to")) {
    return Value(Type::kBank, name == "from" ? in.place->crossing.from : in.place->crossing.to);
  }
  return std::nullopt;
}

void reject_if_declared_later(Evaluator& in, Namespace space, std::string_view name, Span span) {
  for (const Scope* scope = in.closure().scope; scope != nullptr; scope = scope->outer)
    in.charge(std::ssize(scope->body));
  const syntax::Name* later = find_declaration(*in.closure().scope, space, name);
  if (later == nullptr) return;
  in.fail_plainly(error_at(span, fmt::format("`{}` is used before it is declared", name))
                      .with_note("it is declared here, and the declaration must come first", later->span));
}

std::string help_for_unknown(Evaluator& in, const std::string& name) {
  if (in.puzzle.attributes.contains(name)) {
    return fmt::format("`{0}` is an attribute: write `someone.{0}`, or in a rule `sum({0})`", name);
  }
  if (name == "here") return "`here` is known in a rule about a place, such as `never ashore: …`";
  if (name == "from" || name == "to") {
    return fmt::format("`{}` is known only aboard: in an `aboard` rule, a boat's cost and `each crossing`",
                       name);
  }
  if (name == "left" || name == "right") return "the banks are " + listing(in.puzzle.banks);
  if (find_name(in.closure(), &Scope::functions, name).entry != nullptr) {
    return fmt::format("`{0}` is a function: call it with brackets, `{0}(…)`", name);
  }
  if (const auto number = spelt_number(name)) return fmt::format("write numbers in digits: `{}`", *number);
  in.charge(std::ssize(in.puzzle.cells));
  for (const Cell& cell : in.puzzle.cells) {
    if (cell.domain->item_type() == Type::kText && cell.domain->position(Value::of_text(name))) {
      return fmt::format("text goes in quotes: `\"{}\"`", name);
    }
  }
  return {};
}

[[noreturn, gnu::noinline]] void unknown_value(Evaluator& in, const std::string& name, Span span) {
  reject_if_declared_later(in, &Scope::values, name, span);
  std::vector<std::string> names = visible_names(in.closure(), &Scope::values);
  std::ranges::reverse(names);
  for (const Local& local : in.locals()) names.emplace_back(local.name);
  std::ranges::reverse(names);
  for (const auto& [attribute, first] : in.puzzle.attributes) names.emplace_back(attribute);
  names.insert(names.end(), {"everyone", "boat", "bool", "true", "false"});
  if (!in.puzzle.declares_banks) names.insert(names.end(), {"left", "right"});

  Diagnostic error = error_at(span, fmt::format("nothing is called `{}`", name));
  error.help = help_for_unknown(in, name);
  if (error.help.empty()) error.label = suggestion(in, name, names);
  in.fail_plainly(std::move(error));
}

[[noreturn, gnu::noinline]] void ambiguous_name(Evaluator& in, const Found& found, Span span) {
  in.fail_plainly(error_at(span, fmt::format("two modules declare `{}`", found.entry->name))
                      .with_note("one is here", found.entry->span)
                      .with_note("the other is here", found.rival->span));
}

}  // namespace

std::string suggestion(Evaluator& in, std::string_view word, const std::vector<std::string>& candidates) {
  in.charge(std::ssize(candidates) * (kStepsPerCandidate + 8 * std::ssize(word)));
  return suggestion(word, candidates);
}

const Entry* find_declared(Evaluator& in, Namespace space, std::string_view name, Span span) {
  const Found found = find_name(in.closure(), space, name);
  in.charge(2 * std::max<std::int64_t>(found.scopes - kFewScopes, 0) + std::ssize(name) / kNameBytesPerStep);
  if (found.rival != nullptr) ambiguous_name(in, found, span);
  if (found.entry != nullptr && found.entry->kind == Entry::Kind::kBroken)
    throw Failure({}, Failure::Kind::kEcho);
  return found.entry;
}

Named look_up(Evaluator& in, const std::string& name, Span span) {
  if (Local* local = in.find_local(name)) {
    local->was_read = true;
    return {local->value};
  }
  if (const Entry* entry = find_declared(in, &Scope::values, name, span)) {
    return {entry->value, entry->kind == Entry::Kind::kVariable};
  }
  if (auto value = built_in_value(in, name, span)) return {std::move(*value)};
  unknown_value(in, name, span);
}

void unknown_function(Evaluator& in, const syntax::Name& name, std::vector<std::string> built_in) {
  reject_if_declared_later(in, &Scope::functions, name.text, name.span);
  Diagnostic error = error_at(name.span, fmt::format("no function is called `{}`", name.text));
  if (in.find_local(name.text) != nullptr ||
      find_name(in.closure(), &Scope::values, name.text).entry != nullptr) {
    error.with_help(fmt::format("an item of a list takes square brackets: `{}[…]`", name.text));
  } else {
    for (std::string& own : visible_names(in.closure(), &Scope::functions))
      built_in.push_back(std::move(own));
    error.with_label(suggestion(in, name.text, built_in));
  }
  in.fail_plainly(std::move(error));
}

}  // namespace river::compiling
