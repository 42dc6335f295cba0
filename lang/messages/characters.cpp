// Errors in single tokens, and in the file as bytes.
#include <fmt/format.h>

#include <array>
#include <optional>

#include "lang/messages/messages.h"
#include "text/markup.h"
#include "text/unicode.h"

namespace river::parsing {
namespace {

struct Lookalike {
  std::string_view typed;
  std::string_view meant;
};

constexpr auto kLookalikes = std::to_array<Lookalike>({
    {"&&", "and"}, {"&", "and"}, {"||", "or"},  {"|", "or"},   {"!", "not"},   {"~", "not"},  {"¬", "not"},
    {"∧", "and"},  {"∨", "or"},  {"===", "=="}, {"!==", "!="}, {"<>", "!="},   {"≠", "!="},   {"=<", "<="},
    {"≤", "<="},   {"=>", ">="}, {"≥", ">="},   {":=", "="},   {"++", "+= 1"}, {"...", ".."}, {"…", ".."},
    {"×", "*"},    {"÷", "/"},   {"→", "->"},   {"↔", "<->"},  {"∈", "in"},    {"、", ","},
});

// What came along when the puzzle was copied from a document, a web page or a chat.
std::optional<Diagnostic> describe_pasted(const Token& token) {
  const Span span = token.span;
  const std::string_view typed = span.text();
  const std::string_view text = span.source->text();
  if (const std::string_view format = markup_format(text); !format.empty()) {
    return error_at(span, fmt::format("this file is {}, not plain text", format))
        .with_help("save it as plain text, in UTF-8");
  }
  if (typed.starts_with("```")) {
    return error_at(span, "a Markdown code fence is not part of a puzzle")
        .with_help("keep only the lines between the fences");
  }
  if (typed.starts_with('&') && typed.ends_with(';')) {
    return error_at(span, fmt::format("`{}` is an HTML escape", typed))
        .with_help("copy the puzzle from the page as it is shown, not from its source");
  }
  if (token.starts_line && typed == "**")
    return error_at(span, "Markdown bold is not part of a puzzle").with_label("remove each `**`");
  const bool bullet =
      std::u32string_view(U"-*>•◦●▪‣·\uF0B7").find(first_character(typed).code) != std::u32string_view::npos;
  if (token.starts_line &&
      ((bullet && count_characters(typed) == 1) || (typed[0] >= '0' && typed[0] <= '9'))) {
    return error_at(span, fmt::format("a statement takes no {} before it",
                                      bullet ? "bullet or quote mark" : "number"))
        .with_label("remove this from each line");
  }
  if (typed == "!" && !token.starts_line && (span.end == text.size() || text[span.end] == '\n')) {
    return error_at(span, "a statement does not end with `!`")
        .with_help("if this line is a remark, start it with `#`");
  }
  return std::nullopt;
}

Diagnostic describe_stray(Span span) {
  const std::string_view typed = span.text();
  const char32_t code = first_character(typed).code;
  Diagnostic error = error_at(span, fmt::format("`{}` has no meaning here", printable(typed)));
  for (const Lookalike& lookalike : kLookalikes) {
    if (lookalike.typed == typed) return error.with_label(fmt::format("did you mean `{}`?", lookalike.meant));
  }
  if (typed == "^" || typed == "**")
    return error.with_help("there is no power sign; multiply instead, as in `n * n`");
  if (typed.size() == 2 && typed[1] == '=')
    return error.with_help(fmt::format("write it out, as in `x = x {} 2`", typed[0]));
  if (typed == "?") return error.with_help("to choose between two values, write `if c then a else b`");
  if (typed == "\\")
    return error.with_help(
        "a statement goes on over a line end after a comma or an operator, or inside brackets");
  if (typed == "{") return error.with_help("inside a text, write `\\{` for a brace");

  if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212) {
    return error_at(span, fmt::format("`{}` is a dash, not a minus sign", typed))
        .with_label("type a plain `-` instead");
  }
  // East Asian keyboards type wide forms of the ASCII signs, at a fixed distance from them.
  if (code >= 0xFF01 && code <= 0xFF5E) {
    return error.with_label(fmt::format("type a plain `{}` instead", static_cast<char>(code - 0xFF01 + '!')));
  }
  if (printable(typed) != typed || display_width(typed) == 0) {
    return error_at(span, fmt::format("there is an invisible character here, U+{:04X}",
                                      static_cast<std::uint32_t>(code)))
        .with_label("delete it");
  }
  return error.with_help(
      "a name is made of letters, digits and `_`; other signs go in \"text\" or after `#`");
}

Diagnostic describe_bad_number(Span span) {
  const std::string_view typed = span.text();
  const std::size_t digits = typed.find_first_not_of("0123456789");
  if (typed[digits] == '.') {
    return error_at(span, "numbers must be whole")
        .with_label("this has a decimal point")
        .with_help("use a smaller unit, such as 15 tenths for 1.5; a range has two dots, as in `1..5`");
  }
  Diagnostic error = error_at(span, fmt::format("`{}` is neither a number nor a name", brief(span)));
  return error.with_help(
      "a number has only digits, and a name cannot start with one\nwrite a count as `3 monks`, and a product "
      "as `2 * n`");
}

Diagnostic describe_unclosed_text(Span span) {
  const std::string_view typed = span.text();
  Diagnostic error =
      error_at(span, "this text is never closed").with_label("it needs a `\"` before the line ends");
  if (typed.find("”") != std::string_view::npos)
    return error.with_help("a curly `”` does not close a text; type a straight `\"`");
  if (typed.find('{') != std::string_view::npos && typed.find('"', 1) != std::string_view::npos) {
    return error.with_label("a `}` or a `\"` is missing")
        .with_help("in a text, `{` opens a value such as `{n}`; write `\\{` for the brace itself");
  }
  return error;
}

}  // namespace

Diagnostic describe_flawed(const Token& token) {
  const Span span = token.span;
  switch (token.kind) {
    case Kind::kBadNumber: return describe_bad_number(span);
    case Kind::kUnclosedText: return describe_unclosed_text(span);
    case Kind::kUnclosedRawText:
      return error_at(span, "this text is never closed").with_label("it needs another `\"\"\"` at its end");
    case Kind::kBadEscape:
      return error_at(span, fmt::format("`{}` is not an escape", printable(span.text())))
          .with_help("the escapes are `\\\"`, `\\\\`, `\\n` and `\\{`; write `\\\\` for a backslash");
    case Kind::kForeignText:
      return error_at(span, "text goes in straight double quotes")
          .with_label("write it as \"…\"")
          .with_help(span.text()[0] == '\'' || span.text()[0] == '`'
                         ? ""
                         : "word processors curl quotes; a plain text editor leaves them alone");
    case Kind::kForeignComment:
      return error_at({span.source, span.begin, span.begin + 2}, "a comment starts with `#`")
          .with_label("write `#` instead")
          .with_help(token.starts_line || span.text()[1] == '*'
                         ? ""
                         : "to divide, write a single `/`, which rounds down");
    default: return describe_pasted(token).value_or(describe_stray(span));
  }
}

Diagnostic describe_unreadable(const Source& source) {
  if (source.flaw() == Source::Flaw::kTooLarge) {
    return {
        .message = fmt::format("this file is too large for a puzzle: the limit is {} bytes", kMaxSourceBytes),
        .place = {source.name()}};
  }
  const auto offset = static_cast<std::uint32_t>(utf8_prefix(source.text()));
  return error_at({&source, offset, offset + 1}, "this file is not UTF-8 text")
      .with_label("this character cannot be read")
      .with_help("save the file as UTF-8; most editors offer that under \"Save As\" or \"Encoding\"");
}

std::string brief(Span span) {
  constexpr std::size_t kMaxQuotedCharacters = 60;
  std::string_view rest = span.text();
  std::string shown;
  for (std::size_t count = 0; !rest.empty() && count < kMaxQuotedCharacters; ++count) {
    const std::size_t blanks = std::min(rest.find_first_not_of(" \t\n"), rest.size());
    const std::size_t size = blanks > 0 ? blanks : first_character(rest).bytes;
    shown += blanks > 0 ? " " : rest.substr(0, size);
    rest.remove_prefix(size);
  }
  return rest.empty() ? shown : shown + "…";
}

}  // namespace river::parsing
