// Ways of arranging lines on the page.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "runtime/output/screen/line.h"

namespace river::output {

inline constexpr std::size_t kIndent = 2;
inline constexpr std::size_t kColumnGap = 2;

using Row = std::vector<Line>;

// One line for each row, all of one width. `alignment` has an `l` or an `r` for each column; a row may stop
// short, and a column that is empty throughout takes no room.
Lines tabulate(const std::vector<Row>& rows, std::string_view alignment);

// Adds `right` to `left`, starting in the given column.
void place_beside(Lines& left, std::size_t column, const Lines& right);

// Adds `lines` under `page`.
void place_below(Lines& page, const Lines& lines, std::size_t indent = 0);

// The words, a space apart, on as many lines as it takes.
Lines wrap(const std::vector<Line>& words, std::size_t width);

// The cards in rows, as many to a row as fit, with a blank line between rows.
Lines side_by_side(const std::vector<Lines>& cards, std::size_t width);

// What is left of `width` after `used`.
inline std::size_t room_left(std::size_t width, std::size_t used) { return width > used ? width - used : 0; }

}  // namespace river::output
