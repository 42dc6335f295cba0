#include "cli/repl/edits.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

namespace river::cli {
namespace {

using syntax::Statement;

struct Splice {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text;
};

// Removals may overlap.
std::string spliced(const std::string& text, std::vector<Splice> splices) {
  std::ranges::stable_sort(splices, {}, &Splice::begin);
  std::string result;
  std::size_t done = 0;
  for (const Splice& splice : splices) {
    if (splice.begin > done) result += text.substr(done, splice.begin - done);
    result += splice.text;
    done = std::max(done, splice.end);
  }
  return result + text.substr(done);
}

Splice overwrite(Span span, std::string_view text) { return {span.begin, span.end, std::string(text)}; }

// Takes the `;` with the statement, and the whole line if nothing else is on it.
Splice removal(Span statement, bool with_comment = false) {
  const std::string& text = statement.source->text();
  const std::size_t end = std::min(text.find_first_not_of(" \t;", statement.end), text.size());
  if (end < text.size() && text[end] != '\n' && !(with_comment && text[end] == '#'))
    return {statement.begin, end};
  const std::size_t line_end = std::min(text.find('\n', end), text.size());
  const std::size_t begin = std::string_view(text).substr(0, statement.begin).find_last_not_of(" \t;") + 1;
  const bool alone = begin == 0 || text[begin - 1] == '\n';
  return {begin, alone ? std::min(line_end + 1, text.size()) : line_end};
}

template <class Node>
void for_each_nested(const std::vector<Statement>& statements,
                     const std::function<void(const Node&, Span)>& visit) {
  for (const Statement& statement : statements) {
    if (const auto* node = std::get_if<Node>(&statement.node)) visit(*node, statement.span);
    if (const auto* loop = std::get_if<syntax::For<Statement>>(&statement.node))
      for_each_nested(loop->body, visit);
    if (const auto* choice = std::get_if<syntax::If<Statement>>(&statement.node)) {
      for_each_nested(choice->then_body, visit);
      for_each_nested(choice->else_body, visit);
    }
  }
}

// Something that a puzzle states once: a statement, or a clause of a boat.
struct Restatable {
  std::string key;
  Span span;
  const Statement* statement = nullptr;
};

std::string boat_name(const syntax::Boat& boat) { return boat.name ? boat.name->text : ""; }

std::vector<Restatable> restatable_parts(const std::vector<Statement>& statements) {
  std::vector<Restatable> parts;
  for (const Statement& statement : statements) {
    const auto add = [&](std::string key) { parts.push_back({std::move(key), statement.span, &statement}); };
    const Statement::Node& node = statement.node;
    if (const auto* param = std::get_if<syntax::Param>(&node)) add("param " + param->name.text);
    if (const auto* constant = std::get_if<syntax::Const>(&node)) add("const " + constant->name.text);
    if (const auto* function = std::get_if<syntax::Def>(&node)) add("def " + function->name.text);
    if (std::holds_alternative<syntax::Goal>(node)) add("goal");
    if (std::holds_alternative<syntax::Show>(node)) add("show");
    if (std::holds_alternative<syntax::Puzzle>(node)) add("puzzle");
    const auto* boat = std::get_if<syntax::Boat>(&node);
    if (boat == nullptr) continue;
    for (const syntax::BoatClause& clause : boat->clauses) {
      const auto* holds = std::get_if<syntax::Holds>(&clause.node);
      const std::string attribute = holds != nullptr && holds->attribute ? holds->attribute->text : "";
      parts.push_back({fmt::format("boat {} {} {}", boat_name(*boat), clause.node.index(), attribute),
                       clause.span, &statement});
    }
  }
  return parts;
}

// A statement that loses all its parts goes whole.
std::vector<Splice> removals(const std::vector<Restatable>& parts) {
  std::vector<Splice> splices;
  for (const Restatable& part : parts) {
    const auto* boat = std::get_if<syntax::Boat>(&part.statement->node);
    if (boat == nullptr ||
        std::ranges::count(parts, part.statement, &Restatable::statement) == std::ssize(boat->clauses)) {
      splices.push_back(removal(part.statement->span));
    } else {
      const bool spaced = part.span.source->text()[part.span.begin - 1] == ' ';
      splices.push_back({part.span.begin - (spaced ? 1 : 0), part.span.end});
    }
  }
  return splices;
}

// Where the only boat has a name, a plain `boat` means that one.
std::string naming_sole_boat(const ParsedFile& old, const ParsedFile& typed) {
  std::set<std::string> names;
  for_each_nested<syntax::Boat>(old.tree, [&](const auto& boat, Span) { names.insert(boat_name(boat)); });
  std::vector<Splice> splices;
  for_each_nested<syntax::Boat>(typed.tree, [&](const auto& boat, Span span) {
    if (names.size() != 1 || names.contains("") || boat.name) return;
    const std::size_t end = span.begin + std::string_view("boat").size();
    splices.push_back({end, end, " " + *names.begin()});
  });
  return spliced(typed.source->text(), splices);
}

std::string with_line_end(std::string text) {
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text;
}

std::string path_literal(const std::string& path) {
  std::string literal = "\"";
  for (const char c : path) {
    if (c == '"' || c == '\\' || c == '{') literal += '\\';
    literal += c;
  }
  return literal + '"';
}

}  // namespace

ParsedFile parse_text(std::string_view text) { return parse_file(make_source("input", text)); }

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

Addition with_statements(const std::string& text, const std::string& typed) {
  const ParsedFile old = parse_text(text);
  const ParsedFile added = parse_text(naming_sole_boat(old, parse_text(typed)));
  const std::vector<Restatable> new_parts = restatable_parts(added.tree);

  Addition addition;
  std::vector<Restatable> outdated;
  std::vector<Restatable> placed;
  std::vector<Splice> in_place;
  for (const Restatable& part : restatable_parts(old.tree)) {
    const auto restated = std::ranges::find(new_parts, part.key, &Restatable::key);
    if (restated == new_parts.end()) continue;
    addition.replaced.emplace_back(part.span.text());
    outdated.push_back(part);
    if (std::ranges::count(placed, part.key, &Restatable::key) > 0) {
      in_place.push_back(removals({part}).front());
    } else {
      in_place.push_back(overwrite(part.span, restated->span.text()));
      placed.push_back(*restated);
    }
  }

  if (!outdated.empty()) {
    std::string rest = with_line_end(spliced(added.source->text(), removals(placed)));
    if (parse_text(rest).tree.empty()) {
      // A comment goes above the statement that it was typed with.
      const std::size_t line = text.rfind('\n', outdated.front().statement->span.begin) + 1;
      in_place.insert(in_place.begin(), {line, line, std::exchange(rest, {})});
    }
    addition.texts.push_back(with_line_end(spliced(text, in_place)) + rest);
  }
  addition.texts.push_back(with_line_end(spliced(text, removals(outdated))) +
                           with_line_end(added.source->text()));
  return addition;
}

std::string without_statement(const std::string& text, std::size_t index) {
  const ParsedFile file = parse_text(text);
  return spliced(text, {removal(file.tree[index].span, true)});
}

std::string with_param(const PuzzleText& puzzle, const ParamValue& param) {
  const ParsedFile file = parse_text(puzzle.text);
  std::vector<Splice> splices;
  for_each_nested<syntax::Param>(file.tree, [&](const auto& line, Span) {
    if (line.name.text == param.name) splices.push_back(overwrite(line.value->span, param.spelling));
  });
  if (!splices.empty()) return spliced(puzzle.text, splices);

  for_each_nested<syntax::Use>(file.tree, [&](const syntax::Use& use, Span span) {
    for (const syntax::Setting& argument : use.arguments) {
      if (argument.name.text == param.name)
        return splices.push_back(overwrite(argument.value->span, param.spelling));
    }
    const std::string bare = "use " + (use.is_path ? path_literal(use.module.text) : use.module.text);
    const Compiled module =
        compile({puzzle.name, bare, puzzle.folder}, {.needs_goal = false, .unfinished = true});
    if (std::ranges::count(module.params, param.name, &ParamValue::name) == 0) return;
    const std::string argument = param.name + " = " + param.spelling;
    if (use.arguments.empty()) return splices.push_back(overwrite(span, bare + "(" + argument + ")"));
    const std::size_t end = use.arguments.back().value->span.end;
    splices.push_back({end, end, ", " + argument});
  });
  return spliced(puzzle.text, splices);
}

std::string moved_to(const PuzzleText& puzzle, const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  const ParsedFile file = parse_text(puzzle.text);
  std::vector<Splice> splices;
  for_each_nested<syntax::Use>(file.tree, [&](const syntax::Use& use, Span) {
    const fs::path path(use.module.text);
    if (!use.is_path || path.is_absolute()) return;
    const fs::path from = fs::weakly_canonical(fs::current_path() / puzzle.folder / path.parent_path());
    const fs::path moved =
        (from / path.filename()).lexically_proximate(fs::weakly_canonical(fs::current_path() / folder));
    if (moved != path) splices.push_back(overwrite(use.module.span, path_literal(moved.generic_string())));
  });
  return spliced(puzzle.text, splices);
}

}  // namespace river::cli
