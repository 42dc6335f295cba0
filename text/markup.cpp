#include "text/markup.h"

#include <algorithm>
#include <string>

#include "text/unicode.h"

namespace river {
namespace {

std::string_view from_first_mark(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t\n"), text.size()));
}

}  // namespace

std::string_view markup_format(std::string_view text) {
  constexpr std::size_t kLongestOpening = 16;
  const std::string opening = to_lower(from_first_mark(text).substr(0, kLongestOpening));
  if (opening.starts_with("{\\rtf")) return "RTF";
  if (opening.starts_with("<?xml")) return "XML";
  for (const char* tag :
       {"<!doctype", "<!--", "<html", "<meta", "<body", "<div", "<pre", "<p>", "<ol", "<ul", "<table"}) {
    if (opening.starts_with(tag)) return "HTML";
  }
  return {};
}

bool is_code_fence(std::string_view line) {
  line = from_first_mark(line);
  return line.starts_with("```") && line.find('`', line.find_first_not_of('`')) == std::string_view::npos;
}

}  // namespace river
