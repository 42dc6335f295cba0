#include "cli/play/typed_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <system_error>
#include <utility>
#include <vector>

#include "cli/play/table.h"
#include "cli/play/typing.h"
#include "cli/session/console.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

using Role = PlanEntry::Role;

constexpr std::string_view kHeadings = " solution plan answer moves steps ";
// U+F0B7 is the bullet of Word's Symbol font.
constexpr auto kBullets = std::to_array<std::string_view>(
    {"- ", "* ", "+ ", "– ", "— ", "•", "◦", "·", "●", "○", "▪", "‣", "\uF0B7", "[ ] ", "[x] "});

// An entry with what stood before it on its line.
struct Item {
  PlanEntry entry;
  std::optional<std::int64_t> number;
  bool bulleted = false;
  bool indented = false;
};
using Items = std::vector<Item>;

std::string without_markdown(std::string_view typed) {
  std::string bare;
  for (typed = typed.substr(0, typed.find(" # ")); !typed.empty();) {
    const bool bold = typed.starts_with("**");
    if (!bold && !typed.starts_with("\\.")) bare += typed[0] == '\t' ? ' ' : typed[0];
    typed.remove_prefix(bold ? 2 : 1);
  }
  return std::string(trim(bare));
}

std::string_view without_italics(std::string_view text) {
  const std::string_view inner = trim(text, "*");
  const bool italic = text.starts_with('*') && text.ends_with('*') && has_letter(inner);
  return italic ? inner : text;
}

void add_typed_line(std::string_view typed, int line, Items& items) {
  const std::string bare = without_markdown(typed);
  std::string_view text = bare;
  const bool heading = text.starts_with('#');
  if (heading) text = trim(text, "# ");
  if (text.size() > 2 && trim(text, "-=_*").empty()) return;

  Item item{.indented = typed.starts_with(' ') || typed.starts_with('\t')};
  for (const std::string_view bullet : kBullets) {
    if (!text.starts_with(bullet)) continue;
    text = trim(text.substr(bullet.size()));
    item.bulleted = true;
  }
  item.number = take_step_number(text);
  if (heading && !item.number) return;
  if (const std::size_t colon = text.find(':');
      colon != std::string_view::npos && is_among(to_lower(text.substr(0, colon)), kHeadings)) {
    text = trim(text.substr(colon + 1));
  }
  if (item.number == 0 && is_among(to_lower(text.substr(0, text.find_first_of(" :"))), " start initial "))
    return;
  // `Step 1:` may have its move on the next line.
  if (!items.empty() && items.back().entry.text.empty() && !text.empty()) {
    if (!item.number) item.number = items.back().number;
    items.pop_back();
  }
  if (text.empty() && item.number) items.push_back({{"", line}, item.number});
  while (!text.empty()) {
    // The numbering may go on along the line.
    const std::size_t next =
        item.number ? text.find(fmt::format(" {}. ", static_cast<std::uint64_t>(*item.number) + 1))
                    : std::string_view::npos;
    item.entry = {std::string(without_italics(trim(text.substr(0, next)))), line};
    items.push_back(item);
    text = next == std::string_view::npos ? "" : trim(text.substr(next));
    item.number = take_step_number(text);
  }
}

bool is_numbered(const Item& item) { return item.number.has_value(); }

Items items_of(std::span<const std::string_view> lines, const Plan& plan) {
  Items items;
  std::optional<std::pair<int, std::string>> unread_table;
  for (std::size_t i = 0; i < lines.size();) {
    const int line = static_cast<int>(i) + 1;
    const std::optional<Table> table = read_table(lines.subspan(i));
    i += table ? table->lines : 1;
    if (!table) {
      add_typed_line(lines[line - 1], line, items);
    } else if (!table->problem.empty()) {
      if (!unread_table) unread_table = {line, table->problem};
    } else {
      int row = static_cast<int>(i - table->moves.size());
      std::int64_t number = 0;
      for (const std::string& move : table->moves) {
        ++row;
        if (!move.empty()) items.push_back({{move, row}, ++number});
      }
    }
  }
  std::erase_if(items, [](const Item& item) { return item.entry.text.empty(); });
  // Beside a numbered list, such a table only shows the states.
  if (unread_table && std::ranges::none_of(items, is_numbered)) {
    throw UsageError(plan.place(unread_table->first), unread_table->second,
                     "write each move whole, in one column headed `Move`");
  }
  return items;
}

// Numbers with no sign after them are told from counts, as in `2 monks`, by running 1, 2, 3 down the plan.
void find_bare_numbers(Items& items) {
  std::vector<Item*> run;
  bool spaced = false;
  for (Item& item : items) {
    const std::string& text = item.entry.text;
    if (item.number) return;
    if (!is_digit(text[0])) continue;
    const std::string number = std::to_string(run.size() + 1);
    if (!text.starts_with(number) || !has_letter(text) || !trim(text.substr(number.size(), 1), " ,;").empty())
      return;
    spaced = spaced || text[number.size()] == ' ';
    run.push_back(&item);
  }
  if (run.size() < (spaced ? 3U : 2U)) return;
  std::int64_t number = 0;
  for (Item* item : run) {
    item->number = ++number;
    item->entry.bare_number = true;
  }
}

bool is_surely_title(const std::string& typed, const std::string& puzzle_title) {
  const std::string text = to_lower(plain_typing(typed));
  const Words words = words_of(text);
  return text.ends_with(':') || is_among(text, " move step action ") ||
         (words.size() > 1 && words == words_of(to_lower(puzzle_title)));
}

// With no list to set it apart, a title must not be confused with a misspelt first move.
bool looks_like_title(const Items& items, std::span<const std::string_view> lines) {
  const PlanEntry& first = items[0].entry;
  const std::string text = to_lower(plain_typing(first.text));
  const Words words = words_of(text);
  if (std::ranges::any_of(words, [](const auto& word) { return is_among(word, kHeadings); })) return true;
  if (items.size() < 2 || text.find("->") != std::string::npos || first.line >= std::ssize(lines))
    return false;
  const bool underlined =
      trim(lines[first.line]).starts_with("===") || trim(lines[first.line]).starts_with("---");
  const bool set_apart = items.size() > 2 && items[1].entry.line > first.line + 1 &&
                         items[2].entry.line == items[1].entry.line + 1;
  return underlined || (set_apart && words.size() > 1);
}

bool follows_gap(const Items& items, std::size_t i) {
  return i > 0 && items[i].entry.line > items[i - 1].entry.line + 1;
}

void cast_around_numbers(Items& items) {
  const auto first = static_cast<std::size_t>(std::ranges::find_if(items, is_numbered) - items.begin());
  // If the list begins at 2, its first step is among the lines above it.
  for (std::size_t i = 0; i < first && items[first].number <= 1; ++i) items[i].entry.role = Role::kTitle;

  std::optional<std::size_t> next;  // the numbered item after this one
  for (std::size_t i = items.size(); i-- > first;) {
    Item& item = items[i];
    const std::string& text = item.entry.text;
    const bool list_goes_on = next && items[*next].number > 1;
    if (item.number) {
      if (next && !list_goes_on && item.number > 1) items[*next].entry.role = Role::kRestart;
      next = i;
    } else if (list_goes_on || !follows_gap(items, i)) {
      const bool aside = text.find(':') != std::string::npos || text.starts_with('(');
      if (!list_goes_on) item.entry.role = Role::kClosing;
      if (aside && (item.bulleted || item.indented || text.starts_with('('))) item.entry.role = Role::kAside;
    } else {
      item.entry.role = Role::kAfterword;
    }
  }
}

void cast_without_numbers(Items& items, std::span<const std::string_view> lines,
                          const std::string& puzzle_title) {
  const auto first = static_cast<std::size_t>(std::ranges::find_if(items, &Item::bulleted) - items.begin());
  const bool listed = first < items.size();
  for (std::size_t i = 0; i < items.size(); ++i) {
    PlanEntry& entry = items[i].entry;
    if (listed ? i < first : i == 0) {
      if (listed || looks_like_title(items, lines)) entry.role = Role::kAside;
      if (items.size() > 1 && is_surely_title(entry.text, puzzle_title)) entry.role = Role::kTitle;
    } else if (listed && !items[i].bulleted) {
      entry.role = Role::kClosing;
    } else if (follows_gap(items, i) && !follows_gap(items, i - 1)) {
      const bool sentence = entry.text.find(' ') != std::string::npos || entry.text.ends_with('!');
      if (sentence) entry.role = Role::kClosing;
    }
  }
}

}  // namespace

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
  for (const std::string_view dash : {" - ", " – ", " — "}) {
    if (!worded || !rest.starts_with(dash)) continue;
    text = trim(rest.substr(dash.size()));
    return number;
  }
  if (rest.empty() || std::string_view(worded ? ".):-" : ".):").find(rest[0]) == std::string_view::npos)
    return std::nullopt;
  rest.remove_prefix(rest.starts_with(".)") ? 2 : 1);
  // `1:2` and `1.5` are not numbered steps, and `3.` alone is a move with a full stop.
  if (rest.empty() ? !worded : is_digit(rest[0])) return std::nullopt;
  text = trim(rest);
  return number;
}

void read_typed(std::span<const std::string_view> lines, Plan& plan, const std::string& puzzle_title) {
  Items items = items_of(lines, plan);
  find_bare_numbers(items);
  if (std::ranges::any_of(items, is_numbered)) {
    cast_around_numbers(items);
  } else {
    cast_without_numbers(items, lines, puzzle_title);
  }
  for (Item& item : items) plan.entries.push_back(std::move(item.entry));
}

}  // namespace river::cli
