#pragma once

#include <fmt/format.h>

#include <concepts>
#include <ostream>
#include <string_view>

namespace river::output {

// Gathers small pieces into large writes. What is not flushed is dropped, so that a mistake met while
// writing a small map leaves no half of one.
class Sink {
 public:
  explicit Sink(std::ostream& out) : out_(out) {}

  void add(const auto&... pieces) {
    (put(pieces), ...);
    if (buffer_.size() >= kBlockBytes) flush();
  }

  void flush() {
    out_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
    buffer_.clear();
  }

 private:
  static constexpr std::size_t kBlockBytes = 1 << 20;

  void put(std::string_view text) { buffer_.append(text.data(), text.data() + text.size()); }
  void put(std::integral auto number) {
    const fmt::format_int digits(number);
    put(std::string_view(digits.data(), digits.size()));
  }

  std::ostream& out_;
  fmt::memory_buffer buffer_;
};

}  // namespace river::output
