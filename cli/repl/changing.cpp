#include <fmt/format.h>

#include <algorithm>

#include "cli/arguments/values.h"
#include "cli/repl/edits.h"
#include "cli/repl/repl.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

std::string opening_of(std::string_view statement) {
  const std::string first(output::take_line(statement));
  return statement.empty() ? first : first + " …";
}

std::vector<std::string> lacks_of(const Compiled& puzzle) {
  std::vector<std::string> lacks;
  lacks.reserve(puzzle.lacks.size());
  for (const Diagnostic& lack : puzzle.lacks) lacks.push_back(lack.message);
  if (lacks.empty() && !puzzle.model.goal && !puzzle.model.fields.empty())
    lacks.emplace_back("the puzzle has no goal");
  return lacks;
}

// A line that was refused is in no file, so its place is given within what was typed.
void place_in_input(Excerpt& place, std::string_view typed) {
  for (int line = 1; !typed.empty(); ++line) {
    if (printable(output::take_line(typed)) != place.text || place.line == 0) continue;
    place.file = "input";
    place.line = line;
    return;
  }
}

// A `param` line for a module's param sets it, where it would otherwise only hide it.
std::optional<ParamSetting> module_setting(const Repl& repl, const std::string& typed,
                                           const Addition& addition) {
  const ParsedFile file = parse_text(typed);
  const auto* param = file.tree.size() == 1 ? std::get_if<syntax::Param>(&file.tree[0].node) : nullptr;
  if (param == nullptr || !addition.replaced.empty() ||
      std::ranges::count(repl.bench.puzzle().params, param->name.text, &ParamValue::name) == 0)
    return std::nullopt;
  return ParamSetting{param->name.text, std::string(param->value->span.text())};
}

Exit apply_setting(Repl& repl, ParamSetting setting) {
  // `-D` takes text as typed, but here it may be in quotes, as in a file.
  const std::vector<ParamValue>& params = repl.bench.puzzle().params;
  const auto old = std::ranges::find(params, setting.name, &ParamValue::name);
  if (old != params.end() && std::holds_alternative<std::string>(old->value.value) &&
      setting.text.starts_with('"')) {
    const Compiled quoted = compile_draft({"input", "param value = " + setting.text});
    if (quoted.ok() && !quoted.params.empty()) {
      if (const auto* text = std::get_if<std::string>(&quoted.params[0].value.value)) setting.text = *text;
    }
  }
  PuzzleText text = repl.bench.text();
  Compiled puzzle = compile_setting(text, {setting});
  if (!puzzle.ok()) {
    for (Diagnostic& error : puzzle.errors) {
      if (error.place.file.starts_with("-D")) error.place.file = "input";
    }
    return repl.console.report(puzzle.errors);
  }
  for (const ParamValue& param : puzzle.params) {
    if (param.name == setting.name) repl.say(param.name + " = " + param.spelling);
  }
  return accept_change(repl, std::move(text), std::move(puzzle));
}

}  // namespace

Exit accept_change(Repl& repl, PuzzleText text, Compiled puzzle) {
  const std::vector<std::string> known = lacks_of(repl.bench.puzzle());
  if (const auto setback = repl.bench.adopt(std::move(text), std::move(puzzle))) repl.say(*setback);
  for (const std::string& lack : lacks_of(repl.bench.puzzle())) {
    if (std::ranges::count(known, lack) == 0) repl.say("Unfinished: " + lack + ".", output::Tone::kFaint);
  }
  return Exit::kYes;
}

Exit add_statements(Repl& repl, const std::string& base, const std::string& typed) {
  const Addition addition = with_statements(base, typed);
  if (const auto setting = module_setting(repl, typed, addition)) return apply_setting(repl, *setting);

  std::vector<Diagnostic> errors;
  for (const std::string& candidate : addition.texts) {
    PuzzleText text{repl.bench.text().name, candidate, repl.bench.text().folder};
    Compiled puzzle = compile_draft(text);
    if (puzzle.ok()) {
      for (const std::string& old : addition.replaced)
        repl.say(fmt::format("Replaced `{}`.", opening_of(old)), output::Tone::kFaint);
      return accept_change(repl, std::move(text), std::move(puzzle));
    }
    if (errors.empty()) errors = std::move(puzzle.errors);
  }
  for (Diagnostic& error : errors) place_in_input(error.place, typed);
  return repl.console.report(errors);
}

Exit set_param(Repl& repl, const std::string& setting) {
  if (setting.empty()) {
    const std::vector<ParamValue>& params = repl.bench.puzzle().params;
    if (params.empty()) repl.say("The puzzle has no params.");
    for (const ParamValue& param : params) repl.say(param.name + " = " + param.spelling);
    return Exit::kYes;
  }
  const std::size_t sign = setting.find('=');
  if (sign == std::string::npos || sign == 0)
    throw UsageError("`:set` needs a name, `=` and a value", "as in `:set n = 4`");
  const std::string_view typed = setting;
  return apply_setting(repl, read_setting(fmt::format("{}={}", trimmed(typed.substr(0, sign)),
                                                      trimmed(typed.substr(sign + 1)))));
}

Exit list_statements(Repl& repl, const std::string& /*operand*/) {
  const ParsedFile file = parse_text(repl.bench.text().text);
  std::string_view text = file.source->text();
  if (text.empty()) repl.say("The puzzle is empty.");

  std::vector<std::string> numbers(std::ranges::count(text, '\n') + 1);
  std::size_t width = 0;
  for (std::size_t i = 0; i < file.tree.size(); ++i) {
    std::string& number = numbers[file.tree[i].span.position().line - 1];
    number += fmt::format("{}{}", number.empty() ? "" : ",", i + 1);
    width = std::max(width, number.size());
  }
  output::Lines page;
  while (!text.empty()) {
    output::Line line(fmt::format("  {:>{}}  ", numbers[page.size()], width), output::Tone::kFaint);
    page.push_back(line.add(output::take_line(text)));
  }
  repl.console.out.write(page);
  return Exit::kYes;
}

Exit drop_statement(Repl& repl, const std::string& number) {
  PuzzleText text = repl.bench.text();
  const ParsedFile file = parse_text(text.text);
  const std::size_t chosen = typed_number(number).value_or(0);
  if (chosen < 1 || chosen > file.tree.size())
    throw UsageError(fmt::format("there is no statement number `{}`", number), "`:list` shows their numbers");

  const std::string statement = opening_of(file.tree[chosen - 1].span.text());
  text.text = without_statement(text.text, chosen - 1);
  Compiled puzzle = compile_draft(text);
  if (!puzzle.ok()) {
    return repl.console.report({Diagnostic{fmt::format("`{}` is still needed", statement)}.with_note(
        "without it, " + puzzle.errors[0].message +
        (puzzle.errors[0].place.text.empty()
             ? ""
             : fmt::format(" in `{}`", trimmed(puzzle.errors[0].place.text))))});
  }
  repl.say(fmt::format("Dropped `{}`.", statement));
  return accept_change(repl, std::move(text), std::move(puzzle));
}

}  // namespace river::cli
