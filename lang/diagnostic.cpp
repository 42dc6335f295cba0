#include "lang/diagnostic.h"

#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>

#include "text/unicode.h"

namespace river {
namespace {

// A longer line is cut down to the part around the carets, so that it does not wrap far.
constexpr std::size_t kMaxExcerptCharacters = 120;
constexpr std::size_t kExcerptLead = 40;

struct ShownLine {
  std::string text;
  std::size_t indent = 0;  // cells before the carets
  std::size_t carets = 0;
};

ShownLine shown_line(const Excerpt& place) {
  const std::size_t size = count_characters(place.text);
  const std::size_t begin = std::min<std::size_t>(std::max(place.column, 1) - 1, size);
  const std::size_t end = begin + std::max(place.length, 0);
  const std::size_t first =
      size > kMaxExcerptCharacters && begin > 2 * kExcerptLead ? begin - kExcerptLead : 0;
  const std::size_t last = std::min(size, first + kMaxExcerptCharacters);

  ShownLine line;
  if (first > 0) line = {"…", 1, 0};
  std::string_view rest = place.text;
  for (std::size_t i = 0; i < last; ++i) {
    const std::string_view typed = rest.substr(0, first_character(rest).bytes);
    rest.remove_prefix(typed.size());
    if (i < first) continue;
    const std::string shown = printable(typed);
    line.text += shown;
    if (i < end) (i < begin ? line.indent : line.carets) += display_width(shown);
  }
  if (last < size) line.text += "…";
  line.carets = std::max<std::size_t>(line.carets, 1);
  return line;
}

class DiagnosticWriter {
 public:
  DiagnosticWriter(const Diagnostic& diagnostic, bool colour) : colour_(colour) {
    int last_line = diagnostic.place.line;
    for (const Note& note : diagnostic.notes) last_line = std::max(last_line, note.place.line);
    margin_.assign(std::to_string(last_line).size() + 1, ' ');

    heading("error", fmt::terminal_color::red, diagnostic.message);
    excerpt(diagnostic.place, '^', fmt::terminal_color::red, diagnostic.label);
    if (!diagnostic.help.empty()) heading("help", fmt::terminal_color::green, diagnostic.help);
    for (const Note& note : diagnostic.notes) {
      heading("note", fmt::terminal_color::cyan, note.message);
      excerpt(note.place, '-', fmt::terminal_color::cyan, "");
    }
  }

  const std::string& text() const { return text_; }

 private:
  std::string paint(fmt::terminal_color colour, const std::string& text) const {
    return colour_ ? fmt::format(fmt::fg(colour) | fmt::emphasis::bold, "{}", text) : text;
  }

  std::string gutter(const std::string& text) const { return paint(fmt::terminal_color::blue, text); }

  // Later lines of the message hang under its first.
  void heading(const std::string& kind, fmt::terminal_color colour, std::string_view message) {
    text_ += paint(colour, kind + ":") + " ";
    for (std::size_t end = message.find('\n'); end != std::string_view::npos; end = message.find('\n')) {
      text_ += printable(message.substr(0, end)) + "\n" + std::string(kind.size() + 2, ' ');
      message.remove_prefix(end + 1);
    }
    text_ += printable(message) + "\n";
  }

  void excerpt(const Excerpt& place, char caret, fmt::terminal_color colour, const std::string& label) {
    if (place.line == 0) {
      if (!place.file.empty())
        text_ += fmt::format("{}{} {}\n", margin_, gutter("-->"), printable(place.file));
      if (!label.empty()) heading("help", fmt::terminal_color::green, label);
      return;
    }
    const ShownLine line = shown_line(place);
    const std::string bar = gutter(margin_ + " |");
    const std::string marks = std::string(line.carets, caret) + (label.empty() ? "" : " " + printable(label));
    text_ += fmt::format("{}{} {}:{}:{}\n{}\n", margin_, gutter("-->"), printable(place.file), place.line,
                         place.column, bar);
    text_ += fmt::format("{} {}\n", gutter(fmt::format("{:>{}} |", place.line, margin_.size())), line.text);
    text_ += fmt::format("{} {}{}\n", bar, std::string(line.indent, ' '), paint(colour, marks));
  }

  bool colour_;
  std::string margin_;
  std::string text_;
};

}  // namespace

Excerpt excerpt_of(Span span) {
  if (span.source == nullptr) return {};
  const Position position = span.position();
  const std::string_view covered = span.text();
  return {span.source->name(), position.line, position.column,
          static_cast<int>(count_characters(covered.substr(0, covered.find('\n')))),
          printable(span.source->line(position.line))};
}

Diagnostic& Diagnostic::with_label(std::string text) {
  label = std::move(text);
  return *this;
}

Diagnostic& Diagnostic::with_help(std::string text) {
  help = std::move(text);
  return *this;
}

Diagnostic& Diagnostic::with_note(std::string text, Span span) {
  notes.push_back({std::move(text), excerpt_of(span)});
  return *this;
}

Diagnostic error_at(Span span, std::string message) { return {std::move(message), excerpt_of(span)}; }

std::string render(const Diagnostic& diagnostic, bool colour) {
  return DiagnosticWriter(diagnostic, colour).text();
}

std::string render(const std::vector<Diagnostic>& diagnostics, bool colour) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!text.empty()) text += '\n';
    text += render(diagnostic, colour);
  }
  return text;
}

}  // namespace river
