#include "cli/play/plan.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "cli/play/typed_plan.h"
#include "cli/play/typing.h"
#include "cli/session/console.h"
#include "cli/session/files.h"
#include "runtime/output/judgement.h"
#include "text/markup.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

using TextLines = std::vector<std::string_view>;

constexpr std::size_t kNowhere = std::string_view::npos;

[[noreturn]] void refuse_plan(Excerpt place, std::string message, std::string help = {}) {
  throw UsageError(std::move(place), std::move(message), std::move(help));
}

// Without the `>` of a quotation. Code fences count as blank lines.
TextLines lines_of(std::string_view text) {
  TextLines lines;
  while (!text.empty()) lines.push_back(output::take_line(text));
  const bool quoted = std::ranges::any_of(
      lines, [](std::string_view line) { return line.starts_with("> ") && has_letter(line); });
  for (std::string_view& line : lines) {
    if (quoted && (line == ">" || line.starts_with("> "))) line.remove_prefix(line == ">" ? 1 : 2);
    if (is_code_fence(line)) line = "";
  }
  return lines;
}

// The text up to the next gap between columns.
std::string_view first_cell(std::string_view text) {
  std::size_t end = 0;
  while (end < text.size() && text[end] != '\t' && !text.substr(end).starts_with("  ")) ++end;
  return trim(text.substr(0, end));
}

bool is_start_caption(std::string_view line) {
  return first_cell(trim(line)) == "start" && (line.starts_with("  ") || trim(line) != "start");
}

// A spreadsheet or a typed plan may have a row for the start too, but then it has no such steps.
bool is_own_output(const TextLines& lines) {
  const auto start = std::ranges::find_if(lines, is_start_caption);
  const auto has_first_step = [](std::string_view line) { return line.find("1. ") != kNowhere; };
  const auto has_no_steps = [](std::string_view line) { return line.find(": already solved") != kNowhere; };
  return start != lines.end() &&
         (std::any_of(start, lines.end(), has_first_step) || std::ranges::any_of(lines, has_no_steps));
}

// Web pages and chats run spaces together, and then a label cannot be told from the picture beside it.
void check_columns_kept(const TextLines& lines, const Plan& plan) {
  const auto headline =
      std::ranges::find_if(lines, [](std::string_view line) { return line.find(": solved ") != kNowhere; });
  const auto start = std::find_if(headline, lines.end(),
                                  [](std::string_view line) { return trim(line).starts_with("start "); });
  if (start == lines.end()) return;
  refuse_plan(plan.place(static_cast<int>(start - lines.begin()) + 1),
              "this solution has lost the spaces between its columns",
              "copy it with its spaces, or use the output of `--json`");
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
      std::string_view cell = first_cell(rest);
      rest = trim(rest.substr(cell.size()));
      if (captions && cell == std::to_string(last + 1) + ".")
        refuse_plan(plan.place(line, cell), "this step has no move beside it", "was the line wrapped?");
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
    const bool curly = text.find("“") != kNowhere;
    refuse_plan(plan.place(1 + lines_between(0, json.error_offset)), json.error,
                curly ? R"(JSON needs straight quotes: type `"` for each `“` and `”`)"
                      : R"(a plan in JSON is a list of moves, or {"steps": [{"move": "…"}, …]})");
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

// The lines from the one that opens JSON to the last that may close it, with those above them made blank.
std::optional<TextLines> json_lines(const TextLines& lines) {
  const auto is_filled = [](std::string_view line) { return !trim(line).empty(); };
  for (auto first = lines.begin(); first != lines.end(); ++first) {
    const std::string_view line = trim(*first);
    if (!line.starts_with('[') && !line.starts_with('{')) continue;
    const auto next = std::find_if(first + 1, lines.end(), is_filled);
    const std::string_view inside = trim(line.size() > 1 || next == lines.end() ? line.substr(1) : *next);
    const bool empty = (inside == "]" || inside == "}") && std::none_of(lines.begin(), first, is_filled);
    if (!empty && !inside.starts_with('"') && !inside.starts_with('{') && !inside.starts_with("“")) break;
    auto end = lines.end();
    while (end != first && !trim(end[-1]).ends_with(']') && !trim(end[-1]).ends_with('}')) --end;
    TextLines json(static_cast<std::size_t>(first - lines.begin()));
    json.insert(json.end(), first, end == first ? lines.end() : end);
    return json;
  }
  return std::nullopt;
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
  if (is_own_output(lines)) {
    read_own_output(lines, plan);
  } else if (const std::optional<TextLines> json = json_lines(lines)) {
    read_json(*json, plan);
  } else {
    check_columns_kept(lines, plan);
    read_typed(lines, plan, puzzle_title);
  }
  return plan;
}

}  // namespace river::cli
