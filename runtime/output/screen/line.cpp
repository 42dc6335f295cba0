#include "runtime/output/screen/line.h"

#include <algorithm>

namespace river::output {
namespace {

// Colours that read on both light and dark backgrounds.
std::string_view escape_for(Tone tone) {
  switch (tone) {
    case Tone::kPlain: return "";
    case Tone::kFaint: return "\x1b[2m";
    case Tone::kStrong: return "\x1b[1m";
    case Tone::kChanged: return "\x1b[1;35m";
    case Tone::kGood: return "\x1b[1;32m";
    case Tone::kBad: return "\x1b[1;31m";
    case Tone::kBar: return "\x1b[36m";
  }
  return "";
}

}  // namespace

Line& Line::add(std::string_view text, Tone tone) {
  const std::size_t begin = text_.size();
  if (std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; })) {
    text_ += text;
    width_ += text.size();
  } else {
    std::string flat(text);
    std::ranges::replace(flat, '\n', ' ');
    flat = printable(flat);
    text_ += flat;
    width_ += display_width(flat);
  }
  paint({begin, text_.size(), tone});
  return *this;
}

Line& Line::add(const Line& line) {
  for (const Stretch& stretch : line.stretches_) {
    paint({text_.size() + stretch.begin, text_.size() + stretch.end, stretch.tone});
  }
  text_ += line.text_;
  width_ += line.width_;
  return *this;
}

Line& Line::pad_to(std::size_t width) {
  if (width > width_) {
    text_.append(width - width_, ' ');
    width_ = width;
  }
  return *this;
}

void Line::paint(Stretch stretch) {
  if (stretch.tone == Tone::kPlain || stretch.begin == stretch.end) return;
  if (!stretches_.empty() && stretches_.back().end == stretch.begin &&
      stretches_.back().tone == stretch.tone) {
    stretches_.back().end = stretch.end;
  } else {
    stretches_.push_back(stretch);
  }
}

std::string Line::render(const Screen& screen) const {
  const std::string_view text = std::string_view(text_).substr(0, text_.find_last_not_of(' ') + 1);
  std::string result;
  std::size_t done = 0;
  for (const Stretch& stretch : stretches_) {
    if (!screen.colour || stretch.begin >= text.size()) break;
    result.append(text.substr(done, stretch.begin - done)).append(escape_for(stretch.tone));
    done = std::min(stretch.end, text.size());
    result.append(text.substr(stretch.begin, done - stretch.begin)).append("\x1b[0m");
  }
  result.append(text.substr(done)).push_back('\n');
  return result;
}

std::string render(const Lines& lines, const Screen& screen) {
  std::string text;
  for (const Line& line : lines) text += line.render(screen);
  return text;
}

std::size_t widest(const Lines& lines) {
  std::size_t width = 0;
  for (const Line& line : lines) width = std::max(width, line.width());
  return width;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace river::output
