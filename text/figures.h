// Numbers as sentences need them.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

namespace river {

// "1234567" as "1,234,567".
inline std::string with_commas(std::string_view digits) {
  std::string text;
  for (std::size_t i = 0; i < digits.size(); ++i) {
    if (i > 0 && digits[i - 1] != '-' && (digits.size() - i) % 3 == 0) text += ',';
    text += digits[i];
  }
  return text;
}

std::string with_commas(std::integral auto number) { return with_commas(std::to_string(number)); }

// "1 crossing", "1,200 crossings".
std::string quantity(const auto& number, std::string_view noun) {
  const std::string figure = with_commas(number);
  return figure + " " + std::string(noun) + (figure == "1" ? "" : "s");
}

}  // namespace river
