#include "cli/play/table.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/play/typing.h"
#include "text/figures.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

using Row = std::vector<std::string>;

// A longer line is prose or a whole plan. This also bounds the number of columns.
constexpr std::size_t kLongestHeadings = 400;
// Ten columns for as many steps as a plan has room for.
constexpr std::size_t kMostCells = 4'000'000;

constexpr std::string_view kStepHeadings = " # step no nr number trip move crossing ";
constexpr std::string_view kMoveHeadings =
    " move moves action crossing crosses who passenger passengers load cargo item takes carries with aboard "
    "boat turn ";
// Such a column describes the state, even under a heading like `Left bank after the move`.
constexpr std::string_view kStateHeadings =
    " after before state position bank side left right location time cost total ";

Row cells_of(std::string_view line, char separator) {
  if (separator == '|') {
    line = trim(line);
    if (line.starts_with('|')) line.remove_prefix(1);
  }
  Row cells(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"' && separator != '|') {
      quoted = !quoted;
    } else if (c == separator && !quoted && cells.size() <= kLongestHeadings) {
      cells.emplace_back();
    } else {
      cells.back() += c;
    }
  }
  if (separator == '|' && line.ends_with('|')) cells.pop_back();
  for (std::string& cell : cells) cell = plain_typing(cell);
  return cells;
}

bool is_rule(std::string_view line) {
  return line.find('|') != std::string_view::npos && line.find('-') != std::string_view::npos &&
         trim(line, "|-:+ \t").empty();
}

bool heading_has(const std::string& heading, std::string_view list) {
  return std::ranges::any_of(words_of(to_lower(heading)),
                             [&](const std::string& word) { return is_among(word, list); });
}

// Only its headings tell a spreadsheet's rows from typed moves, so one of them must be a bare keyword.
std::optional<char> separator_of(std::span<const std::string_view> lines) {
  if (lines.size() < 2 || lines[0].size() > kLongestHeadings) return std::nullopt;
  const auto parts = [&](char separator) {
    return lines[0].find(separator) != std::string_view::npos &&
           lines[1].find(separator) != std::string_view::npos;
  };
  if (parts('|') && is_rule(lines[1])) return '|';
  for (const char separator : {'\t', '|', ';', ','}) {
    if (!parts(separator)) continue;
    const Row cells = cells_of(to_lower(lines[0]), separator);
    const auto is_keyword = [](const std::string& cell) { return is_among(cell, " step move action "); };
    if (std::ranges::any_of(cells, is_keyword) && std::ranges::none_of(cells, [&](const auto& cell) {
          return std::ranges::count(cells, cell) > 1 && !cell.empty();
        })) {
      return separator;
    }
  }
  return std::nullopt;
}

bool is_count(const std::string& cell) { return !cell.empty() && trim(cell, "0123456789.").empty(); }

bool is_start(const std::string& cell) {
  return cell == "0" || heading_has(cell.substr(0, cell.find(' ')), " start starting initial ");
}

struct Columns {
  std::optional<std::size_t> step;
  std::vector<std::size_t> moves;  // all that could be the one
  std::vector<std::size_t> ways;   // `direction`, `from` and `to`
};

Columns sort_columns(const Row& headings, const std::vector<Row>& rows) {
  Columns columns;
  std::vector<std::size_t> others;
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const auto has = [&](const char* number) {
      return std::ranges::any_of(
          rows, [&](const Row& row) { return is_count(row[i]) && trim(row[i], ".") == number; });
    };
    const bool numbers = has("1") && (rows.size() < 3 || has("2"));
    if (i == 0 && headings.size() > 1 && numbers &&
        (headings[i].empty() || heading_has(headings[i], kStepHeadings))) {
      columns.step = i;
    } else if (is_among(to_lower(headings[i]), " direction from to ")) {
      columns.ways.push_back(i);
    } else if (!heading_has(headings[i], kStateHeadings)) {
      (heading_has(headings[i], kMoveHeadings) ? columns.moves : others).push_back(i);
    }
  }
  // A column of `Boat` beside one of moves says where the boat is.
  if (columns.moves.size() > 1)
    std::erase_if(columns.moves, [&](std::size_t i) { return to_lower(headings[i]) == "boat"; });
  if (columns.moves.empty() && columns.step && others.size() == 1) columns.moves = others;
  if (columns.moves.empty() && others.empty() && columns.ways.size() == 1) columns.moves.swap(columns.ways);
  return columns;
}

std::string move_in(const Row& row, const Row& headings, const Columns& columns) {
  std::string move = row[columns.moves[0]];
  if (heading_has(move, " -> to ")) return move;
  for (const std::size_t i : columns.ways) {
    if (row[i].empty()) continue;
    const std::string heading = to_lower(headings[i]);
    move += " " + (heading == "direction" ? "" : heading + " ") + row[i];
  }
  return std::string(trim(move));
}

}  // namespace

std::optional<Table> read_table(std::span<const std::string_view> lines) {
  const std::optional<char> separator = separator_of(lines);
  if (!separator) return std::nullopt;
  const Row headings = cells_of(lines[0], *separator);
  Table table{.lines = is_rule(lines[1]) ? 2U : 1U};
  std::vector<Row> rows;
  for (; table.lines < lines.size() && lines[table.lines].find(*separator) != std::string_view::npos;
       ++table.lines) {
    if (rows.size() * headings.size() > kMostCells)
      return Table{.lines = lines.size(),
                   .problem = fmt::format("this table has more than {} cells", with_commas(kMostCells))};
    Row& row =
        rows.emplace_back(is_rule(lines[table.lines]) ? Row() : cells_of(lines[table.lines], *separator));
    while (!row.empty() && row.back().empty()) row.pop_back();
    if (row.size() > headings.size() && table.problem.empty())
      table.problem = fmt::format("row {} of this table has more cells than there are headings", rows.size());
    row.resize(headings.size());
  }

  const Columns columns = sort_columns(headings, rows);
  if (columns.moves.empty()) table.problem = "no column of this table is headed as the moves";
  if (columns.moves.size() > 1) {
    table.problem = fmt::format("the moves of this table could be under `{}` or `{}`",
                                headings[columns.moves[0]], headings[columns.moves[1]]);
  }
  for (std::size_t i = 0; i < rows.size() && table.problem.empty(); ++i) {
    const std::string step = columns.step ? rows[i][*columns.step] : "";
    std::string move = move_in(rows[i], headings, columns);
    const bool blank = trim(move, "- ").empty();
    if (i == 0 && (columns.step ? is_start(step) || (!is_count(step) && is_start(move)) : blank)) {
      move.clear();
    } else if (blank && is_count(step)) {
      table.problem = fmt::format("step {} of this table names no move", trim(step, "."));
    }
    table.moves.push_back(blank ? "" : std::move(move));
  }
  return table;
}

}  // namespace river::cli
