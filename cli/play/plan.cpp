#include "cli/play/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>
#include <system_error>
#include <utility>

#include "cli/play/typing.h"
#include "cli/session/console.h"
#include "cli/session/files.h"
#include "runtime/output/judgement.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

using TextLines = std::vector<std::string_view>;

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kHeadings = " solution plan answer moves steps ";
constexpr std::array<std::string_view, 8> kBullets{"- ", "* ", "+ ", "•", "◦", "– ", "— ", "·"};

[[noreturn]] void refuse_plan(Excerpt place, std::string message, std::string help = {}) {
  throw UsageError(std::move(place), std::move(message), std::move(help));
}

// Code fences count as blank lines.
TextLines lines_of(std::string_view text) {
  TextLines lines;
  while (!text.empty()) {
    const std::string_view line = output::take_line(text);
    const bool fence = trim(line).starts_with("```") && trim(trim(line), "`").size() + 3 >= trim(line).size();
    lines.push_back(fence ? "" : line);
  }
  return lines;
}

// Removes `3.`, `3)`, `(3)`, `3:` or `Step 3:` from the front, and returns the number.
std::optional<std::int64_t> take_step_number(std::string_view& text) {
  std::string_view rest = text;
  bool worded = false;
  for (const std::string_view word : {"step", "move", "trip", "crossing"}) {
    if (worded || to_lower(rest.substr(0, word.size())) != word) continue;
    rest = trim(rest.substr(word.size()), " #");
    worded = true;
  }
  if (rest.starts_with('(')) rest.remove_prefix(1);
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
  if (error != std::errc() || !is_digit(rest[0])) return std::nullopt;
  rest.remove_prefix(end - rest.data());
  if (worded && rest.starts_with(" - ")) rest.remove_prefix(1);
  if (rest.empty() || std::string_view(worded ? ".):-" : ".):").find(rest[0]) == kNowhere)
    return std::nullopt;
  rest.remove_prefix(rest.starts_with(".)") ? 2 : 1);
  // `1:2` and `1.5` are not numbered steps, and `3.` alone is a move with a full stop.
  if (rest.empty() ? !worded : is_digit(rest[0])) return std::nullopt;
  text = trim(rest);
  return number;
}

bool is_start_caption(std::string_view line) {
  return line.starts_with("  ") && (trim(line) == "start" || trim(line).starts_with("start  "));
}

// As `river solve` writes it. Whatever is not a step's number and label is a picture.
void read_own_output(const TextLines& lines, Plan& plan) {
  std::int64_t last = 0;
  bool started = false;
  for (int line = 1; line <= std::ssize(lines); ++line) {
    bool captions = is_start_caption(lines[line - 1]);
    if (captions && std::exchange(started, true)) {
      refuse_plan(plan.place(line), "a second solution begins here", "the judge takes one at a time");
    }
    for (std::string_view rest = trim(lines[line - 1]); started && !rest.empty();) {
      std::string_view cell = rest.substr(0, rest.find("  "));
      rest = trim(rest.substr(cell.size()));
      const std::optional<std::int64_t> number = take_step_number(cell);
      if (number && (*number - 1 == last || has_letter(cell))) {
        plan.entries.push_back({std::string(cell), line});
        last = *number;
        captions = true;
      }
      if (!captions) break;
    }
  }
}

void read_json(const TextLines& lines, Plan& plan) {
  std::string text;
  for (const std::string_view line : lines) text.append(line) += '\n';
  const output::JsonPlan json = output::read_json_plan(text);
  const auto lines_between = [&](std::size_t from, std::size_t to) {
    return static_cast<int>(std::ranges::count(std::string_view(text).substr(from, to - from), '\n'));
  };
  if (!json.error.empty()) {
    refuse_plan(plan.place(1 + lines_between(0, json.error_offset)), json.error,
                R"(a plan in JSON is a list of moves, or {"steps": [{"move": "…"}, …]})");
  }
  std::size_t offset = 0;
  int line = 1;
  for (const std::string& move : json.moves) {
    // A move written with escapes is not found, and keeps the line of the one before it.
    const std::size_t found = offset == kNowhere ? kNowhere : text.find('"' + move + '"', offset);
    if (found != kNowhere) line += lines_between(offset, found);
    offset = found == kNowhere ? kNowhere : found + 1;
    plan.entries.push_back({move, line});
  }
}

// Adds the moves of a typed line, and says whether it is an item of a list.
bool read_typed_line(std::string_view typed, int line, Plan& plan) {
  std::string bare(typed.substr(0, typed.find(" # ")));
  std::ranges::replace(bare, '\t', ' ');
  for (std::size_t at = 0; (at = bare.find("**", at)) != kNowhere;) bare.erase(at, 2);
  std::string_view text = trim(bare);
  const bool heading = text.starts_with('#');
  if (heading) text = trim(text, "# ");
  if (text.size() > 2 && trim(text, "-=_*").empty()) return false;

  bool listed = false;
  for (const std::string_view bullet : kBullets) {
    if (!text.starts_with(bullet)) continue;
    text = trim(text.substr(bullet.size()));
    listed = true;
  }
  std::optional<std::int64_t> number = take_step_number(text);
  if (heading && !number) return false;
  if (const std::size_t colon = text.find(':');
      colon != kNowhere && is_among(to_lower(text.substr(0, colon)), kHeadings)) {
    text = trim(text.substr(colon + 1));
  }
  listed = listed || number;
  while (!text.empty()) {
    // The numbering may go on along the line.
    const std::size_t next =
        number ? text.find(fmt::format(" {}. ", static_cast<std::uint64_t>(*number) + 1)) : kNowhere;
    plan.entries.push_back({std::string(trim(text.substr(0, next))), line});
    text = next == kNowhere ? "" : trim(text.substr(next));
    number = take_step_number(text);
  }
  return listed;
}

// With no list to set it apart, a title must not be confused with a misspelt first move.
bool looks_like_title(const Plan& plan, const TextLines& lines, const std::string& puzzle_title) {
  const PlanEntry& first = plan.entries[0];
  const std::string text = to_lower(plain_typing(first.text));
  const Words words = words_of(text);
  if (text.ends_with(':') ||
      std::ranges::any_of(words, [](const auto& w) { return is_among(w, kHeadings); })) {
    return true;
  }
  if (plan.entries.size() < 2 || text.find("->") != kNowhere) return false;
  if (words.size() > 1 && words == words_of(to_lower(puzzle_title))) return true;
  const bool underlined =
      trim(lines[first.line]).starts_with("===") || trim(lines[first.line]).starts_with("---");
  const bool set_apart = plan.entries.size() > 2 && plan.entries[1].line > first.line + 1 &&
                         plan.entries[2].line == plan.entries[1].line + 1;
  return underlined || (set_apart && words.size() > 1);
}

void read_typed(const TextLines& lines, Plan& plan, const std::string& puzzle_title) {
  int first_listed = 0;
  int last_listed = 0;
  for (int line = 1; line <= std::ssize(lines); ++line) {
    if (!read_typed_line(lines[line - 1], line, plan)) continue;
    if (first_listed == 0) first_listed = line;
    last_listed = line;
  }
  // If the list begins at 2, its first step is among the lines above it.
  std::string_view opening = first_listed > 0 ? trim(lines[first_listed - 1]) : "";
  const bool whole_list = take_step_number(opening).value_or(1) <= 1;
  for (PlanEntry& entry : plan.entries) {
    if (whole_list && entry.line < first_listed) entry.role = PlanEntry::Role::kTitle;
    if (last_listed > 0 && entry.line > last_listed) entry.role = PlanEntry::Role::kClosing;
  }
  if (first_listed == 0 && !plan.entries.empty() && looks_like_title(plan, lines, puzzle_title)) {
    plan.entries[0].role = PlanEntry::Role::kTitle;
  }
}

bool is_json(const TextLines& lines) {
  std::string opening;
  for (const std::string_view line : lines) {
    if (opening.size() > 1) break;
    if (!trim(line).empty())
      opening.append(trim(line).substr(0, 1)).append(trim(trim(line).substr(1)).substr(0, 1));
  }
  return is_among(opening.substr(0, 2), R"( {" {} [" [{ [] )");
}

}  // namespace

Excerpt Plan::place(int line, std::string_view part) const {
  std::string_view rest = text;
  std::string_view whole;
  for (int i = 0; i < line; ++i) whole = output::take_line(rest);
  if (part.empty() || whole.find(part) == kNowhere) part = trim(whole);
  const std::size_t before = count_characters(whole.substr(0, whole.find(part)));
  return {name, line, static_cast<int>(before) + 1, static_cast<int>(count_characters(part)),
          std::string(whole)};
}

Plan read_plan(const std::string& path, std::istream& in, const std::string& puzzle_title) {
  Plan plan{path == "-" ? "<stdin>" : path};
  plan.text = path == "-" ? read_text(in, plan.name, "a plan", kMaxPlanBytes)
                          : read_text(path, "a plan", kMaxPlanBytes);

  const TextLines lines = lines_of(plan.text);
  if (is_json(lines)) {
    read_json(lines, plan);
  } else if (std::ranges::any_of(lines, is_start_caption)) {
    read_own_output(lines, plan);
  } else {
    read_typed(lines, plan, puzzle_title);
  }
  return plan;
}

}  // namespace river::cli
