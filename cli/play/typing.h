// Typed text, without the differences that keyboards and editors make.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace river::cli {

using Words = std::vector<std::string>;

std::string_view trim(std::string_view text, std::string_view edges = " \t\n");

// Plain quotes and dashes, `->` and `<-` for every arrow, single spaces, and no Markdown emphasis.
std::string plain_typing(std::string_view text);

// The names, numbers, arrows and other signs of plain typing. Brackets and underscores only part words, so
// `wife[1]`, `wife 1` and `wife1` are alike.
Words words_of(std::string_view plain);

bool has_letter(std::string_view text);
bool is_digit(char byte);

// Whether `word` is in a list whose words each have a space on both sides.
bool is_among(std::string_view word, std::string_view list);

}  // namespace river::cli
