// Numbers and texts.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <limits>

#include "lang/tree/builder.h"

namespace river::parsing {
namespace {

constexpr std::string_view kBlanks = " \t";

bool is_blank(std::string_view line) { return line.find_first_not_of(kBlanks) == std::string_view::npos; }

std::string unescape(std::string_view piece) {
  std::string text;
  for (std::size_t i = 0; i < piece.size(); ++i) {
    if (piece[i] == '\\') {
      text += piece[++i] == 'n' ? '\n' : piece[i];
    } else {
      text += piece[i] == '\t' ? ' ' : piece[i];
    }
  }
  return text;
}

// The lines between the quotes of a """ text.
std::vector<Span> raw_lines(Span quoted) {
  constexpr std::uint32_t kQuotes = 3;
  std::vector<Span> lines;
  Span rest{quoted.source, quoted.begin + kQuotes, quoted.end - kQuotes};
  for (auto size = rest.text().find('\n'); size != std::string_view::npos; size = rest.text().find('\n')) {
    lines.push_back({rest.source, rest.begin, rest.begin + static_cast<std::uint32_t>(size)});
    rest.begin = lines.back().end + 1;
  }
  lines.push_back(rest);
  return lines;
}

}  // namespace

syntax::Name TreeBuilder::name(const Part& part) {
  const Span place = span(part);
  if (part.form != Form::kText && place.text().size() > kMaxNameBytes) {
    report(place, "this name is longer than the limit of " + std::to_string(kMaxNameBytes) + " bytes", "");
  }
  return {std::string(place.text()), place};
}

syntax::Expr::Node TreeBuilder::literal(const Token& token) {
  if (token.kind == Kind::kRawText) {
    syntax::Text raw;
    if (std::string content = raw_text(token.span); !content.empty())
      raw.parts.emplace_back(std::move(content));
    return raw;
  }
  if (token.kind != Kind::kNumber) return syntax::Truth{token.kind == Kind::kTrue};

  const std::string_view digits = token.span.text();
  syntax::Number number;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), number.value).ec != std::errc()) {
    report(token.span, "this number is too large",
           fmt::format("the largest is {}", std::numeric_limits<std::int64_t>::max()));
  }
  return number;
}

syntax::Text TreeBuilder::text(const Part& part) {
  syntax::Text result;
  for (const Part& inner : part.parts) {
    if (inner.form == Form::kPiece) {
      result.parts.emplace_back(unescape(span(inner).text()));
    } else {
      result.parts.emplace_back(expression(inner));
    }
  }
  return result;
}

std::string TreeBuilder::raw_text(Span quoted) {
  std::vector<Span> lines = raw_lines(quoted);
  const bool opens_alone = lines.size() > 1 && is_blank(lines.front().text());
  std::string_view margin;
  if (lines.size() > 1 && is_blank(lines.back().text())) {
    margin = lines.back().text();
    lines.pop_back();
  }

  std::string content = opens_alone ? "" : std::string(lines.front().text());
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (i > 1 || !opens_alone) content += '\n';
    const std::string_view line = lines[i].text();
    const std::string_view indentation = line.substr(0, line.find_first_not_of(kBlanks));
    const bool fits = line.starts_with(margin);
    if (is_blank(line)) continue;
    // Nobody can see spaces at the end of a line, and editors add and strip them at will.
    if (fits) content += line.substr(0, line.find_last_not_of(kBlanks) + 1).substr(margin.size());

    // How many squares of a picture a tab stands for is anybody's guess.
    const Span place{quoted.source, lines[i].begin,
                     lines[i].begin + static_cast<std::uint32_t>(indentation.size())};
    if (indentation.find('\t', fits ? margin.size() : 0) != std::string_view::npos ||
        (!fits && margin.find('\t') != std::string_view::npos)) {
      report(place, "tabs make it unclear how far this line of the text is indented", "",
             "indent the text and its closing `\"\"\"` with spaces");
      break;
    }
    if (!fits) {
      report(place, "this line of the text starts to the left of the closing `\"\"\"`", "",
             "the indentation of the closing `\"\"\"` is dropped from each line, so move it to the left");
      break;
    }
  }
  std::replace(content.begin(), content.end(), '\t', ' ');
  return content;
}

}  // namespace river::parsing
