// What river needs of Unicode. A character is a code point of text in normal form C.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace river {

// Text as the language sees it: normal form C, "\n" for each kind of line end, a plain space for each
// kind of space, and no byte-order mark or zero-width space. Nothing if the bytes are not UTF-8 text.
std::optional<std::string> normalize_text(std::string_view bytes);

// How many of the bytes are UTF-8 text, before one that is malformed or zero.
std::size_t utf8_prefix(std::string_view bytes);

// The functions below take a byte that is not UTF-8 as one character, U+FFFD.
struct Character {
  char32_t code = 0;
  std::size_t bytes = 0;  // 0 only for empty text
};
Character first_character(std::string_view text);

std::vector<std::string> split_characters(std::string_view text);
std::size_t count_characters(std::string_view text);

// Each character with the marks that combine with it.
std::vector<std::string_view> graphemes(std::string_view text);

// Terminal cells.
std::size_t display_width(std::string_view text);

std::string to_upper(std::string_view text);
std::string to_lower(std::string_view text);

// Safe to print on one line: a tab becomes a space, and other control characters a visible mark.
std::string printable(std::string_view text);

bool starts_name(char32_t code);
bool continues_name(char32_t code);

}  // namespace river
