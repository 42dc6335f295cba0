#include "runtime/output/states/changes.h"

#include <algorithm>
#include <vector>

namespace river::output {
namespace {

// A word, number or character of a line, with the spaces before it.
struct Mark {
  std::string_view spaces;
  std::string_view text;
  std::size_t column = 0;
};

std::vector<Mark> marks_of(std::string_view line, Grain grain) {
  const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
  std::vector<Mark> marks;
  std::size_t column = 0;
  const char* end = line.data();  // of the last mark
  for (const std::string_view character : graphemes(line)) {
    if (character != " ") {
      const bool touches = !marks.empty() && end == character.data();
      if (touches && (grain == Grain::kWords || (is_digit(character[0]) && is_digit(end[-1])))) {
        marks.back().text = {marks.back().text.data(), marks.back().text.size() + character.size()};
      } else {
        marks.push_back({{end, character.data()}, character, column});
      }
      end = character.data() + character.size();
    }
    column += character.size() == 1 ? 1 : Line(character).width();
  }
  return marks;
}

Line highlight_line(std::string_view text, std::string_view before, Grain grain) {
  if (text == before) return Line(text);
  const std::vector<Mark> marks = marks_of(text, grain);
  const std::vector<Mark> old_marks = marks_of(before, grain);
  // A word that only shifts along, because an earlier one grew, has not changed.
  const bool by_order = grain == Grain::kWords && marks.size() == old_marks.size();

  Line line;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const Mark& mark = marks[i];
    const auto old = by_order ? old_marks.begin() + static_cast<std::ptrdiff_t>(i)
                              : std::ranges::lower_bound(old_marks, mark.column, {}, &Mark::column);
    const bool same =
        old != old_marks.end() && old->text == mark.text && (by_order || old->column == mark.column);
    line.add(mark.spaces).add(mark.text, same ? Tone::kPlain : Tone::kChanged);
  }
  return line;
}

}  // namespace

Lines highlight(std::string_view picture, std::string_view before, Grain grain) {
  Lines lines;
  while (!picture.empty()) lines.push_back(highlight_line(take_line(picture), take_line(before), grain));
  return lines;
}

}  // namespace river::output
