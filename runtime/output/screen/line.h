// Lines of text that know their width on screen. All text output is built from them, so this is the one
// place where a puzzle's control characters are made harmless and where colour is added.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/unicode.h"

namespace river::output {

// Files and pipes get a fixed width, so that the same puzzle always gives the same bytes.
inline constexpr std::size_t kPageWidth = 120;

// Where text is going.
struct Screen {
  bool terminal = false;
  bool colour = false;
  std::size_t width = kPageWidth;
};

enum class Tone : std::uint8_t { kPlain, kFaint, kStrong, kChanged, kGood, kBad, kBar };

class Line {
 public:
  Line() = default;
  explicit Line(std::string_view text, Tone tone = Tone::kPlain) { add(text, tone); }

  Line& add(std::string_view text, Tone tone = Tone::kPlain);
  Line& add(const Line& line);
  Line& pad_to(std::size_t width);

  // In terminal cells.
  std::size_t width() const { return width_; }
  const std::string& text() const { return text_; }

  // Without spaces at its end, and with a line end.
  std::string render(const Screen& screen) const;

 private:
  struct Stretch {
    std::size_t begin = 0;
    std::size_t end = 0;
    Tone tone = Tone::kPlain;
  };

  void paint(Stretch stretch);

  std::string text_;
  std::vector<Stretch> stretches_;  // those that are not plain
  std::size_t width_ = 0;
};

using Lines = std::vector<Line>;

std::string render(const Lines& lines, const Screen& screen);
std::size_t widest(const Lines& lines);

// Removes the first line from `text`, and returns it without its line end.
std::string_view take_line(std::string_view& text);

}  // namespace river::output
