#include "cli/repl/entries.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "cli/repl/edits.h"
#include "runtime/store/budget.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

constexpr auto kContinuingWords = std::to_array<std::string_view>({"and", "or", "else", "because"});
constexpr auto kStatementWords = std::to_array<std::string_view>(
    {"banks", "boat", "const", "def", "each", "entities", "estimate", "expect", "for", "goal", "move",
     "never", "param", "puzzle", "routes", "show", "start", "use", "var"});

std::string_view leading_name(std::string_view text) {
  text = trimmed(text);
  std::size_t end = 0;
  for (Character next = first_character(text); next.bytes > 0 && continues_name(next.code);
       next = first_character(text.substr(end)))
    end += next.bytes;
  return text.substr(0, end);
}

// Besides an open bracket, a move may lack its block so far, and an `if` its `then` or `else`.
bool may_go_on(const std::string& text, const ParsedFile& file, const ParsedExpression& expression) {
  if (file.incomplete || expression.incomplete) return true;
  if (leading_name(text) == "move" && parse_text(text + "\n{}").ok()) return true;
  return parse_text(text + "\nthen 0 else 0").ok() || parse_text(text + "\nelse 0").ok();
}

// Text that is neither: a keyword, a block, or two words side by side show that a statement was meant.
bool meant_as_statement(const std::string& text, const ParsedExpression& expression) {
  const std::string_view first = leading_name(text);
  if (std::ranges::count(kStatementWords, first) > 0 ||
      (first == "if" && text.find('{') != std::string::npos))
    return true;
  const Excerpt& place = expression.errors.front().place;
  const std::vector<std::string> characters = split_characters(place.text);
  return starts_name(first_character(first).code) && place.column >= 1 &&
         place.column <= std::ssize(characters) &&
         starts_name(first_character(characters[place.column - 1]).code);
}

Exit report_entry(Repl& repl, const std::string& text, const std::vector<Diagnostic>& errors) {
  const std::string_view first = leading_name(text);
  const ReplCommand* command = find_repl_command(first == "exit" ? "quit" : first);
  if (command != nullptr && (command->name == first || first == "exit") &&
      (first == trimmed(text) || !command->operand.empty())) {
    throw UsageError("a command begins with a colon", fmt::format("did you mean `:{}`?", command->name));
  }
  repl.console.report(errors);
  if (first != "routes" && text.find("->") != std::string::npos) repl.console.hint("`:go MOVE` plays a move");
  return Exit::kMistake;
}

bool inside_raw_text(std::string_view text) {
  static constexpr std::string_view kQuotes = R"(""")";
  bool inside = false;
  for (auto at = text.find(kQuotes); at != std::string_view::npos;
       at = text.find(kQuotes, at + kQuotes.size()))
    inside = !inside;
  return inside;
}

}  // namespace

void EntryReader::take(const std::string& line) {
  const std::string text = normalize_text(line).value_or(line);
  if (trimmed(text).starts_with(':') && !inside_raw_text(pending_)) {
    finish();
    latest_.reset();
    return guarded([&] { return run_repl_command(repl_, trimmed(text)); });
  }
  if (!waiting()) {
    if (trimmed(text).empty()) return;
    base_ = repl_.bench.text().text;
    if (latest_ && std::ranges::count(kContinuingWords, leading_name(text)) > 0) {
      base_ = latest_->base;
      pending_ = latest_->typed + "\n";
    }
  }
  pending_ += text;
  guarded([&] { return enter(true); });
}

void EntryReader::finish() {
  if (!waiting()) return;
  pending_.pop_back();
  guarded([&] { return enter(false); });
}

Exit EntryReader::enter(bool may_wait) {
  const std::string text = std::exchange(pending_, {});
  latest_.reset();
  const ParsedFile file = parse_text(text);
  if (file.ok() && trimmed(text) != "boat") {
    const Exit exit = add_statements(repl_, base_, text);
    if (exit == Exit::kYes) latest_ = Latest{base_, text};
    return exit;
  }
  const ParsedExpression expression = parse_expression(file.source);
  if (expression.ok()) {
    const Evaluated value = evaluate(repl_.bench.puzzle(), text, repl_.bench.state());
    if (!value.errors.empty()) return report_entry(repl_, text, value.errors);
    repl_.say(value.spelling);
    return Exit::kYes;
  }
  if (may_wait && may_go_on(text, file, expression)) {
    pending_ = text + "\n";
    return Exit::kYes;
  }
  return report_entry(repl_, text, meant_as_statement(text, expression) ? file.errors : expression.errors);
}

void EntryReader::guarded(const std::function<Exit()>& work) {
  Console& console = repl_.console;
  Exit exit = Exit::kMistake;
  try {
    exit = work();
  } catch (const UsageError& error) {
    console.report({error.diagnostic});
  } catch (const FaultError& error) {
    console.report(repl_.bench.model().describer->mistake(error.fault.state, error.fault.action));
  } catch (const MistakeError& error) {
    console.report(error.mistake);
  } catch (const std::bad_alloc&) {
    console.report(Limit::kMemory);
  } catch (const OutOfBudget& out) {
    exit = console.report(out.limit);
  } catch (const std::runtime_error& error) {
    console.report({Diagnostic{error.what()}});
  }
  met_mistake_ = met_mistake_ || exit == Exit::kMistake;
}

}  // namespace river::cli
