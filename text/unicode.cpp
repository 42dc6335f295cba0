#include "text/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace river {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
// Unicode's stream-safe limit. Normalising sorts each run of marks in quadratic time, so longer runs are
// broken with a combining grapheme joiner, as that standard says.
constexpr int kMaxCombiningRun = 30;
constexpr char32_t kGraphemeJoiner = 0x34F;

utf8proc_int32_t code_point(char32_t code) { return static_cast<utf8proc_int32_t>(code); }

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

void append_character(std::string& text, char32_t code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(code_point(code), bytes.data()));
}

template <class Visit>
void for_each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    const Character character = first_character(text);
    visit(character.code, text.substr(0, character.bytes));
    text.remove_prefix(character.bytes);
  }
}

template <class Change>
std::string map_characters(std::string_view text, Change change) {
  std::string result;
  for_each_character(text, [&](char32_t code, std::string_view) {
    append_character(result, static_cast<char32_t>(change(code)));
  });
  return result;
}

// The byte-order mark, zero-width space, word joiner, soft hyphen and the two direction marks.
bool is_invisible(char32_t code) {
  return std::u32string_view(U"\uFEFF\u200B\u2060\u00AD\u200E\u200F").find(code) != std::u32string_view::npos;
}

// Overrides and isolates reorder the text around them on screen.
bool changes_direction(char32_t code) {
  return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace

std::size_t utf8_prefix(std::string_view bytes) {
  std::size_t offset = 0;
  while (offset < bytes.size()) {
    const Character character = first_character(bytes.substr(offset));
    if (character.code == 0 || (character.code == kReplacement && character.bytes == 1)) break;
    offset += character.bytes;
  }
  return offset;
}

std::optional<std::string> normalize_text(std::string_view bytes) {
  if (utf8_prefix(bytes) != bytes.size()) return std::nullopt;

  std::string plain;
  int marks = 0;
  for_each_character(bytes, [&](char32_t code, std::string_view spelt) {
    if (is_invisible(code)) return;
    const utf8proc_category_t category = utf8proc_category(code_point(code));
    marks = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC ? marks + 1 : 0;
    if (marks > kMaxCombiningRun) {
      append_character(plain, kGraphemeJoiner);
      marks = 1;
    }
    if (category == UTF8PROC_CATEGORY_ZS || code == '\f' || code == '\v') {
      plain += ' ';
    } else if (category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP) {
      plain += '\n';
    } else {
      plain += spelt;
    }
  });

  utf8proc_uint8_t* composed = nullptr;
  const auto options = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_NLF2LF);
  const auto size = utf8proc_map(bytes_of(plain), std::ssize(plain), &composed, options);
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(composed, &std::free);
  if (size < 0) return std::nullopt;
  return std::string(composed, composed + size);
}

Character first_character(std::string_view text) {
  if (text.empty()) return {};
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(bytes_of(text), std::ssize(text), &code);
  if (size < 0) return {kReplacement, 1};
  return {static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

std::vector<std::string> split_characters(std::string_view text) {
  std::vector<std::string> characters;
  for_each_character(text, [&](char32_t, std::string_view spelt) { characters.emplace_back(spelt); });
  return characters;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for_each_character(text, [&](char32_t, std::string_view) { ++count; });
  return count;
}

std::vector<std::string_view> graphemes(std::string_view text) {
  std::vector<std::string_view> result;
  char32_t previous = 0;
  utf8proc_int32_t state = 0;
  for_each_character(text, [&](char32_t code, std::string_view spelt) {
    if (result.empty() || utf8proc_grapheme_break_stateful(code_point(previous), code_point(code), &state)) {
      result.push_back(spelt);
    } else {
      result.back() = {result.back().data(), result.back().size() + spelt.size()};
    }
    previous = code;
  });
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  for_each_character(text, [&](char32_t code, std::string_view) {
    // utf8proc gives a spacing mark, such as a Devanagari vowel sign, no width; terminals give it a cell.
    const bool spacing_mark = utf8proc_category(code_point(code)) == UTF8PROC_CATEGORY_MC;
    width += spacing_mark ? 1 : static_cast<std::size_t>(utf8proc_charwidth(code_point(code)));
  });
  return width;
}

std::string to_upper(std::string_view text) {
  return map_characters(text, [](char32_t code) { return utf8proc_toupper(code_point(code)); });
}

std::string to_lower(std::string_view text) {
  return map_characters(text, [](char32_t code) { return utf8proc_tolower(code_point(code)); });
}

std::string printable(std::string_view text) {
  constexpr char32_t kControlPictures = 0x2400;
  return map_characters(text, [](char32_t code) -> char32_t {
    if (code == '\t') return ' ';
    if (code < ' ') return kControlPictures + code;
    const bool control = utf8proc_category(code_point(code)) == UTF8PROC_CATEGORY_CC;
    return control || changes_direction(code) ? kReplacement : code;
  });
}

bool starts_name(char32_t code) {
  switch (utf8proc_category(code_point(code))) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL: return true;
    default: return code == '_';
  }
}

bool continues_name(char32_t code) {
  switch (utf8proc_category(code_point(code))) {
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC:
    case UTF8PROC_CATEGORY_ND:
    case UTF8PROC_CATEGORY_PC: return true;
    // Catalan and Japanese words hold middle dots; Persian and Sinhala words hold joiners.
    default: return starts_name(code) || code == 0xB7 || code == 0x30FB || code == 0x200C || code == 0x200D;
  }
}

}  // namespace river
