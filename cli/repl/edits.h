// Changes to a puzzle's text. They touch only the statements concerned, so comments and layout stay.
// Every `text` here is normalized, and parses.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/compile.h"
#include "lang/parse.h"

namespace river::cli {

ParsedFile parse_text(std::string_view text);
std::string_view trimmed(std::string_view text);

struct Addition {
  // The text with each restated part where the old one was; then, for parts that need later names, at the
  // end.
  std::vector<std::string> texts;
  std::vector<std::string> replaced;
};
Addition with_statements(const std::string& text, const std::string& typed);

// `index` counts from 0. A comment on the same line goes too.
std::string without_statement(const std::string& text, std::size_t index);

// Writes the value into the `param` line, or else into the `use` of each module that has such a param.
std::string with_param(const PuzzleText& puzzle, const ParamValue& param);

// The text as it must read in another folder for each `use "file"` to find the same file.
std::string moved_to(const PuzzleText& puzzle, const std::filesystem::path& folder);

}  // namespace river::cli
