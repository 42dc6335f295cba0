#include <fmt/format.h>
#include <fmt/ranges.h>

#include <vector>

#include "lang/scan/keywords.h"
#include "packaging/generate/lists.h"
#include "stdlib/stdlib.h"

namespace river::packaging {
namespace {

using parsing::Kind;

// As the alternatives of a regular expression.
std::string keywords_that(bool (*test)(Kind)) {
  std::vector<std::string_view> words;
  for (const parsing::Keyword& keyword : parsing::kKeywords) {
    if (test(keyword.kind)) words.push_back(keyword.text);
  }
  return fmt::to_string(fmt::join(words, "|"));
}

bool is_truth(Kind kind) { return kind == Kind::kTrue || kind == Kind::kFalse; }

}  // namespace

Blanks highlighting_blanks() {
  return {{"TRUTHS", keywords_that(is_truth)},
          {"RESERVED_WORDS", keywords_that([](Kind kind) { return is_reserved(kind) && !is_truth(kind); })},
          {"STATEMENT_WORDS", keywords_that(parsing::opens_statement)},
          {"CLAUSE_WORDS", keywords_that([](Kind kind) { return is_name(kind) && !opens_statement(kind); })},
          {"MODULE_WORDS", fmt::to_string(fmt::join(standard_module_names(), "|"))}};
}

}  // namespace river::packaging
