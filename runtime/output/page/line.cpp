#include "runtime/output/page/line.h"

#include <utf8proc.h>

#include <algorithm>

namespace river::output {
namespace {

constexpr std::string_view kUnprintable = "\uFFFD";

// Calls visit(code, bytes) for each character. The code of a byte that is not UTF-8 is negative.
template <class Visit>
void decode(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t code = 0;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    const std::size_t bytes = size < 0 ? 1 : static_cast<std::size_t>(size);
    visit(code, text.substr(0, bytes));
    text.remove_prefix(bytes);
  }
}

// Control characters, and the overrides and isolates that reorder the text around them.
bool steers_terminal(utf8proc_int32_t code) {
  return utf8proc_category(code) == UTF8PROC_CATEGORY_CC || (code >= 0x202A && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069);
}

// utf8proc gives a spacing mark, such as a Devanagari vowel sign, no width; terminals give it a cell.
std::size_t cells(utf8proc_int32_t code) {
  if (utf8proc_category(code) == UTF8PROC_CATEGORY_MC) return 1;
  return static_cast<std::size_t>(utf8proc_charwidth(code));
}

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
    decode(text, [&](utf8proc_int32_t code, std::string_view bytes) {
      const bool replaced = code < 0 || steers_terminal(code);
      text_ += !replaced ? bytes : code == '\t' || code == '\n' ? " " : kUnprintable;
      width_ += replaced ? 1 : cells(code);
    });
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

std::vector<std::string_view> graphemes(std::string_view text) {
  std::vector<std::string_view> result;
  utf8proc_int32_t previous = -1;
  utf8proc_int32_t state = 0;
  decode(text, [&](utf8proc_int32_t code, std::string_view bytes) {
    if (previous < 0 || code < 0 || utf8proc_grapheme_break_stateful(previous, code, &state)) {
      result.push_back(bytes);
    } else {
      result.back() = {result.back().data(), result.back().size() + bytes.size()};
    }
    previous = code;
  });
  return result;
}

}  // namespace river::output
