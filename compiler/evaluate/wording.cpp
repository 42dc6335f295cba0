#include "compiler/evaluate/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "compiler/limits.h"
#include "lang/suggest.h"
#include "text/unicode.h"

namespace river::compiling {
namespace {

constexpr std::size_t kAbridgedBytes = 60;
constexpr std::size_t kMostBindingBytes = 500;

struct Speller {
  const Declarations& puzzle;
  bool quotes;
  std::size_t most_bytes;
  std::int64_t longest_listed_range;
  std::string out;

  void text(std::string_view content) {
    if (!quotes) {
      out += content;
      return;
    }
    out += '"';
    for (const char byte : content.substr(0, most_bytes)) {
      if (byte == '"' || byte == '\\' || byte == '{' || byte == '\n') out += '\\';
      out += byte == '\n' ? 'n' : byte;
    }
    out += '"';
  }

  void list(const List& items) {
    if (items.is_range && items.size > longest_listed_range) {
      out += fmt::format("{}..{}", items.first, items.last());
      return;
    }
    out += '[';
    for (std::int64_t at = 0; at < items.size && out.size() <= most_bytes; ++at) {
      if (at > 0) out += ", ";
      write(items[at]);
    }
    out += ']';
  }

  void write(const Value& value) {
    if (value.is_list() || value.is(Type::kPlural)) return list(value.list());
    if (!value.is_constant()) {
      out += "…";
      return;
    }
    switch (value.type()) {
      case Type::kTruth: out += value.is_true() ? "true" : "false"; break;
      case Type::kText: text(value.text()); break;
      case Type::kHuge: out += value.text(); break;
      case Type::kEntity: out += puzzle.entities[value.index()].name; break;
      case Type::kBank: out += puzzle.banks[value.index()]; break;
      case Type::kBoat: out += puzzle.boats[value.index()].name; break;
      default: out += std::to_string(value.number());
    }
  }

  std::string operator()(const Value& value) {
    write(value);
    return std::move(out);
  }
};

}  // namespace

std::string spell(const Declarations& puzzle, const Value& value) {
  return Speller{puzzle, true, kMaxTextBytes, kLongestListedRange}(value);
}

std::string display(const Declarations& puzzle, const Value& value) {
  return Speller{puzzle, false, kMaxTextBytes, kLongestListedRange}(value);
}

std::string abridge(const Declarations& puzzle, const Value& value) {
  std::string whole = Speller{puzzle, true, kAbridgedBytes, 1}(value);
  if (whole.size() <= kAbridgedBytes) return whole;
  return whole.substr(0, utf8_prefix(std::string_view(whole).substr(0, kAbridgedBytes))) + "…";
}

Datum to_datum(const Declarations& puzzle, const Value& value) {
  if (value.is(Type::kNumber)) return {value.number()};
  if (value.is(Type::kTruth)) return {value.is_true()};
  if (!value.is_list() || (value.list().is_range && value.list().size > kLongestListedRange)) {
    return {display(puzzle, value)};
  }
  std::vector<Datum> items;
  for (const Value item : value.list()) items.push_back(to_datum(puzzle, item));
  return {std::move(items)};
}

std::string_view a_type(Type type) {
  switch (type) {
    case Type::kNumber: return "a number";
    case Type::kTruth: return "true or false";
    case Type::kText: return "text";
    case Type::kEntity: return "an entity";
    case Type::kBank: return "a bank";
    case Type::kBoat: return "a boat";
    case Type::kList: return "a list";
    case Type::kPlural: return "a question about several at once";
    case Type::kCell: return "a variable";
    case Type::kHuge: return "a number past 64 bits";
  }
  return {};
}

std::string at_place(const Declarations& puzzle, const Value& place) {
  static constexpr auto kSides =
      std::to_array<std::string_view>({"left", "right", "near", "far", "north", "south", "east", "west"});
  const std::string name = display(puzzle, place);
  if (place.is(Type::kBoat)) return "in the " + name;
  return std::ranges::find(kSides, name) != kSides.end() ? "on the " + name + " bank" : "at " + name;
}

std::string some_of(const Entity& entity, std::int64_t count) {
  if (!entity.counted && count == 1) return entity.name;
  return fmt::format("{} {}", count, count == 1 ? entity.singular : entity.name);
}

std::string listing(const std::vector<std::string>& items, std::string_view last_joint) {
  std::string text;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0) text += i + 1 < items.size() ? ", " : fmt::format(" {} ", last_joint);
    text += items[i];
  }
  return text;
}

std::string bindings_of(const Declarations& puzzle, const Scope& scope) {
  std::string text;
  for (const Entry& entry : scope.values.entries()) {
    if (entry.kind != Entry::Kind::kBinding) continue;
    if (text.size() > kMostBindingBytes) return text + ", …";
    text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", entry.name, abridge(puzzle, entry.value));
  }
  return text;
}

std::string one_line(Span span) {
  const std::string_view source = span.text();
  std::string line;
  bool quoted = false;
  for (std::size_t at = 0; at < source.size(); ++at) {
    if (source[at] == '\n' || (source[at] == '#' && !quoted)) {
      line.erase(line.find_last_not_of(" \t") + 1);
      line += ' ';
      at = std::min(source.find_first_not_of(" \t\n", source.find('\n', at)), source.size()) - 1;
      continue;
    }
    if (source[at] == '"' && !line.ends_with('\\')) quoted = !quoted;
    line += source[at];
  }
  return line;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
  const auto closest = closest_name(word, candidates);
  return closest ? fmt::format("did you mean `{}`?", *closest) : "";
}

}  // namespace river::compiling
