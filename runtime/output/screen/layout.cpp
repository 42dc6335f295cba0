#include "runtime/output/screen/layout.h"

#include <algorithm>

namespace river::output {
namespace {

// Wider than any gap inside a picture is likely to be.
constexpr std::size_t kCardGap = 4;

}  // namespace

Lines tabulate(const std::vector<Row>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths(alignment.size());
  for (const Row& row : rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].width());
    }
  }

  Lines lines;
  for (const Row& row : rows) {
    Line& line = lines.emplace_back();
    for (std::size_t column = 0; column < widths.size(); ++column) {
      if (widths[column] == 0) continue;
      const std::size_t begin = line.width() == 0 ? 0 : line.width() + kColumnGap;
      const std::size_t end = begin + widths[column];
      if (column < row.size()) {
        line.pad_to(alignment[column] == 'r' ? end - row[column].width() : begin).add(row[column]);
      }
      line.pad_to(end);
    }
  }
  return lines;
}

void place_beside(Lines& left, std::size_t column, const Lines& right) {
  left.resize(std::max(left.size(), right.size()));
  for (std::size_t i = 0; i < right.size(); ++i) left[i].pad_to(column).add(right[i]);
}

void place_below(Lines& page, const Lines& lines, std::size_t indent) {
  for (const Line& line : lines) page.emplace_back().pad_to(indent).add(line);
}

Lines wrap(const std::vector<Line>& words, std::size_t width) {
  Lines lines;
  for (const Line& word : words) {
    if (lines.empty() || lines.back().width() + 1 + word.width() > width) {
      lines.push_back(word);
    } else {
      lines.back().add(" ").add(word);
    }
  }
  return lines;
}

Lines side_by_side(const std::vector<Lines>& cards, std::size_t width) {
  std::size_t pitch = kCardGap;
  for (const Lines& card : cards) pitch = std::max(pitch, widest(card) + kCardGap);
  const std::size_t across = std::max<std::size_t>((width + kCardGap) / pitch, 1);

  Lines page;
  for (std::size_t first = 0; first < cards.size(); first += across) {
    Lines row;
    for (std::size_t i = first; i < std::min(first + across, cards.size()); ++i) {
      place_beside(row, (i - first) * pitch, cards[i]);
    }
    if (first > 0) page.emplace_back();
    place_below(page, row);
  }
  return page;
}

}  // namespace river::output
