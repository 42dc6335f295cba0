#include "lang/source.h"

#include <algorithm>

#include "text/unicode.h"

namespace river {

Source::Source(std::string name, std::string_view bytes) : name_(std::move(name)) {
  if (bytes.size() > kMaxSourceBytes) {
    flaw_ = Flaw::kTooLarge;
  } else if (auto text = normalize_text(bytes)) {
    text_ = std::move(*text);
  } else {
    flaw_ = Flaw::kNotUtf8;
    text_ = bytes;
  }
  line_starts_.push_back(0);
  for (std::uint32_t offset = 0; offset < text_.size(); ++offset) {
    if (text_[offset] == '\n') line_starts_.push_back(offset + 1);
  }
}

Position Source::position(std::size_t offset) const {
  const auto next_line = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  const std::size_t start = *(next_line - 1);
  const std::size_t before = count_characters(std::string_view(text_).substr(start, offset - start));
  return {static_cast<int>(next_line - line_starts_.begin()), static_cast<int>(before) + 1};
}

std::string_view Source::line(int number) const {
  const std::string_view rest = std::string_view(text_).substr(line_starts_.at(number - 1));
  const std::string_view whole = rest.substr(0, rest.find('\n'));
  return whole.substr(0, whole.find('\r'));
}

}  // namespace river
