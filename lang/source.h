// The texts of one compile (files, -D values, --goal) and places within them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace river {

// The largest puzzles are a few kilobytes; a megabyte is some other kind of file.
inline constexpr std::size_t kMaxSourceBytes = 1 << 20;

// Both count from 1, and columns count characters.
struct Position {
  int line = 0;
  int column = 0;
};

class Source {
 public:
  enum class Flaw { kNone, kNotUtf8, kTooLarge };

  // Takes the bytes as they were saved, and applies normalize_text. Parsing reports any flaw.
  Source(std::string name, std::string_view bytes);
  // Spans point at their source, so it stays where it is.
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  const std::string& name() const { return name_; }
  const std::string& text() const { return text_; }
  Flaw flaw() const { return flaw_; }

  Position position(std::size_t offset) const;
  // Without its line end.
  std::string_view line(int number) const;

 private:
  std::string name_;
  std::string text_;
  std::vector<std::uint32_t> line_starts_;
  Flaw flaw_ = Flaw::kNone;
};

using SourcePtr = std::shared_ptr<const Source>;

inline SourcePtr make_source(std::string name, std::string_view bytes) {
  return std::make_shared<const Source>(std::move(name), bytes);
}

// Bytes [begin, end) of a source's text. The source must outlive it. Span{} is nowhere.
struct Span {
  const Source* source = nullptr;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  std::string_view text() const {
    return source ? std::string_view(source->text()).substr(begin, end - begin) : std::string_view();
  }
  Position position() const { return source ? source->position(begin) : Position{}; }
  // From the start of this span to the end of a later one in the same source.
  Span through(Span last) const { return {source, begin, last.end}; }

  bool operator==(const Span&) const = default;
};

}  // namespace river
