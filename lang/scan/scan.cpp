#include <algorithm>

#include "lang/scan/keywords.h"
#include "lang/scan/spelling.h"
#include "lang/scan/token.h"
#include "text/markup.h"

namespace river::parsing {
namespace {

Kind kind_of_word(std::string_view word) {
  const auto* found = std::partition_point(kKeywords.begin(), kKeywords.end(),
                                           [&](const Keyword& keyword) { return keyword.text < word; });
  return found != kKeywords.end() && found->text == word ? found->kind : Kind::kWord;
}

class Scanner {
 public:
  explicit Scanner(const Source& source) : source_(source) {}

  // Texts and the `{}` holes in them alternate, so an odd depth is inside a text.
  bool in_text() const { return text_depth_ % 2 == 1; }

  void add(Kind kind, const char* begin, const char* end) {
    const Span span{&source_, offset(begin), offset(end)};
    if (kind == Kind::kWord) kind = kind_of_word(span.text());
    if (text_depth_ > 0 && kind == Kind::kCloseBrace) kind = Kind::kCloseHole;
    if (text_depth_ > 0 && kind == Kind::kOpenBrace) kind = Kind::kStray;
    if (text_depth_ > 0 && (kind == Kind::kLineEnd || kind == Kind::kEnd)) abandon_text(span.begin);

    if (text_depth_ == 0) text_start_ = tokens_.size();
    if (kind == Kind::kOpenQuote || kind == Kind::kOpenHole) ++text_depth_;
    if (kind == Kind::kCloseQuote || kind == Kind::kCloseHole) --text_depth_;

    const bool starts_line = tokens_.empty() || tokens_.back().kind == Kind::kLineEnd;
    if (starts_line) indent_ = span.begin - (tokens_.empty() ? 0 : tokens_.back().span.end);
    tokens_.push_back({.span = span, .kind = kind, .starts_line = starts_line, .indent = indent_});
  }

  Tokens take() { return std::move(tokens_); }

 private:
  std::uint32_t offset(const char* place) const {
    return static_cast<std::uint32_t>(place - source_.text().data());
  }

  // The line ended inside a text, so all from its opening quote becomes one flawed token.
  void abandon_text(std::uint32_t end) {
    tokens_.resize(text_start_ + 1);
    tokens_.back().kind = Kind::kUnclosedText;
    tokens_.back().span.end = end;
    text_depth_ = 0;
  }

  const Source& source_;
  Tokens tokens_;
  std::uint32_t indent_ = 0;
  int text_depth_ = 0;
  std::size_t text_start_ = 0;
};

template <class Rule>
struct AddToken : tao::pegtl::nothing<Rule> {};

template <Kind TokenKind, class... Rules>
struct AddToken<spelling::Yield<TokenKind, Rules...>> {
  template <class Input>
  static void apply(const Input& in, Scanner& scanner) {
    scanner.add(TokenKind, in.begin(), in.end());
  }
};

}  // namespace

Tokens scan(const Source& source) {
  Scanner scanner(source);
  tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy> in(source.text(), "");
  // One flawed token, so that a whole document of markup is one error.
  if (!markup_format(source.text()).empty()) {
    const char* first = in.begin() + source.text().find_first_of("<{");
    scanner.add(Kind::kStray, first, first + 2);
    in.bump(in.size());
  }
  while (scanner.in_text() ? tao::pegtl::parse<spelling::InText, AddToken>(in, scanner)
                           : tao::pegtl::parse<spelling::InCode, AddToken>(in, scanner)) {
  }
  scanner.add(Kind::kEnd, in.end(), in.end());
  return scanner.take();
}

}  // namespace river::parsing
