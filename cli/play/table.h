// Plans laid out as tables, in Markdown or as a spreadsheet saves or copies them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace river::cli {

struct Table {
  std::size_t lines = 0;           // all of them, with the headings
  std::vector<std::string> moves;  // one for each of the last lines; empty where a row is no step
  std::string problem;             // why the moves cannot be told from the other cells
};

// The table whose headings are the first of these lines.
std::optional<Table> read_table(std::span<const std::string_view> lines);

}  // namespace river::cli
