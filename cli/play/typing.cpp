#include "cli/play/typing.h"

#include <algorithm>
#include <array>
#include <utility>

#include "text/unicode.h"

namespace river::cli {
namespace {

using Respelling = std::pair<std::string_view, std::string_view>;

// U+F0E0 and U+F0DF are the Wingdings arrows that Word makes of `-->` and `<--`.
constexpr auto kSigns = std::to_array<Respelling>(
    {{"’", "'"},       {"‘", "'"},       {"′", "'"},    {"´", "'"},    {"ʼ", "'"},      {"“", "\""},
     {"”", "\""},      {"″", "''"},      {"‐", "-"},    {"‑", "-"},    {"–", "-"},      {"—", "-"},
     {"−", "-"},       {"→", "->"},      {"⟶", "->"},   {"⇒", "->"},   {"➔", "->"},     {"➜", "->"},
     {"➡", "->"},      {"←", "<-"},      {"⟵", "<-"},   {"⇐", "<-"},   {"⬅", "<-"},     {"\uFE0F", ""},
     {"\uF0E0", "->"}, {"\uF0DF", "<-"}, {"&gt;", ">"}, {"&lt;", "<"}, {"&nbsp;", " "}, {"\\_", "_"},
     {"\\[", "["},     {"\\]", "]"},     {"²", "2"},    {"，", ","},   {"、", ","},     {"**", ""},
     {"`", ""},        {"\t", " "},      {"\n", " "}});

constexpr auto kArrows = std::to_array<Respelling>(
    {{"-->", "->"}, {"==>", "->"}, {"=>", "->"}, {"<--", "<-"}, {"<==", "<-"}, {"<=", "<-"}, {"--", "->"}});

std::string respelt(std::string_view text, const auto& respellings) {
  std::string result;
  while (!text.empty()) {
    const auto found =
        std::ranges::find_if(respellings, [&](const Respelling& one) { return text.starts_with(one.first); });
    const Respelling next =
        found == respellings.end() ? Respelling(text.substr(0, 1), text.substr(0, 1)) : *found;
    if (next.second != " " || !result.ends_with(' ')) result += next.second;
    text.remove_prefix(next.first.size());
  }
  return result;
}

}  // namespace

std::string_view trim(std::string_view text, std::string_view edges) {
  text.remove_prefix(std::min(text.find_first_not_of(edges), text.size()));
  return text.substr(0, text.find_last_not_of(edges) + 1);
}

std::string plain_typing(std::string_view text) {
  const std::string normal = normalize_text(text).value_or(std::string(text));
  return std::string(trim(respelt(respelt(normal, kSigns), kArrows)));
}

Words words_of(std::string_view plain) {
  enum class Kind : char { kGap, kSign, kNumber, kName };
  Words words;
  Kind last = Kind::kGap;
  while (!plain.empty()) {
    const Character next = first_character(plain);
    const std::size_t bytes = plain.starts_with("->") || plain.starts_with("<-") ? 2 : next.bytes;
    Kind kind = continues_name(next.code) ? Kind::kName : Kind::kSign;
    if (is_digit(plain[0])) kind = Kind::kNumber;
    if (std::string_view(" _()[]\"").find(plain[0]) != std::string_view::npos) kind = Kind::kGap;
    if (kind == Kind::kSign || (kind != Kind::kGap && kind != last)) words.emplace_back();
    if (kind != Kind::kGap) words.back() += plain.substr(0, bytes);
    last = kind;
    plain.remove_prefix(bytes);
  }
  return words;
}

bool has_letter(std::string_view text) {
  for (; !text.empty(); text.remove_prefix(first_character(text).bytes)) {
    if (text[0] != '_' && starts_name(first_character(text).code)) return true;
  }
  return false;
}

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

bool is_among(std::string_view word, std::string_view list) {
  return list.find(" " + std::string(word) + " ") != std::string_view::npos;
}

}  // namespace river::cli
