// How each token is spelt, as a PEGTL grammar over characters. One of these rules matches any input.
#pragma once

#include <tao/pegtl.hpp>

#include "lang/scan/token.h"
#include "text/unicode.h"

namespace river::parsing::spelling {

using namespace tao::pegtl;  // NOLINT(google-build-using-namespace): rules read as a grammar

// Matching this gives a token of the kind.
template <Kind TokenKind, class... Rules>
struct Yield : seq<Rules...> {};

template <Kind TokenKind, char... Characters>
using Sign = Yield<TokenKind, string<Characters...>>;

template <bool (*Test)(char32_t)>
struct CharacterThat : any {
  template <class Input>
  static bool match(Input& in) {
    const Character character = first_character({in.current(), in.size()});
    if (character.bytes == 0 || !Test(character.code)) return false;
    in.bump(character.bytes);
    return true;
  }
};

struct Word : seq<CharacterThat<starts_name>, star<CharacterThat<continues_name>>> {};
struct RestOfLine : star<not_one<'\n'>> {};
struct Comment : seq<one<'#'>, RestOfLine> {};

struct Number : sor<Yield<Kind::kBadNumber, plus<digit>, sor<seq<one<'.'>, plus<digit>>, Word>>,
                    Yield<Kind::kNumber, plus<digit>>> {};

struct RawText : sor<Yield<Kind::kRawText, three<'"'>, until<three<'"'>>>,
                     Yield<Kind::kUnclosedRawText, three<'"'>, star<any>>> {};

// What other languages and word processors write.
struct ForeignQuote : utf8::one<U'\'', U'`', U'‘', U'’', U'“', U'”', U'„', U'«', U'»'> {};
struct SingleQuote : utf8::one<U'\'', U'`', U'‘', U'’'> {};
template <class Close>
struct QuotedUpTo : seq<star<not_at<Close>, utf8::not_one<U'\n'>>, opt<Close>> {};
struct ForeignText
    : sor<seq<SingleQuote, QuotedUpTo<SingleQuote>>,
          seq<ForeignQuote, QuotedUpTo<sor<one<'"'>, seq<not_at<SingleQuote>, ForeignQuote>>>>> {};
struct ForeignComment
    : sor<seq<two<'/'>, RestOfLine>, seq<string<'/', '*'>, until<sor<string<'*', '/'>, eof>>>> {};
struct CodeFence : seq<three<'`'>, RestOfLine> {};
struct HtmlEscape
    : seq<one<'&'>,
          sor<string<'l', 't'>, string<'g', 't'>, string<'q', 'u', 'o', 't'>, string<'n', 'b', 's', 'p'>>,
          one<';'>> {};
struct ForeignSign : sor<CodeFence, HtmlEscape, two<'&'>, two<'|'>, two<'+'>, two<'*'>, three<'='>,
                         three<'.'>, string<'!', '=', '='>, string<'<', '>'>, string<'=', '<'>,
                         string<'=', '>'>, string<':', '='>, seq<one<'*', '/', '%'>, one<'='>>> {};

// A sign comes before any shorter one that it starts with.
struct AnySign
    : sor<Sign<Kind::kComma, ','>, Sign<Kind::kOpenParen, '('>, Sign<Kind::kCloseParen, ')'>,
          Sign<Kind::kOpenBracket, '['>, Sign<Kind::kCloseBracket, ']'>, Sign<Kind::kOpenBrace, '{'>,
          Sign<Kind::kCloseBrace, '}'>, Sign<Kind::kEqual, '=', '='>, Sign<Kind::kAssign, '='>,
          Sign<Kind::kNotEqual, '!', '='>, Sign<Kind::kBothWays, '<', '-', '>'>,
          Sign<Kind::kLessEqual, '<', '='>, Sign<Kind::kLess, '<'>, Sign<Kind::kGreaterEqual, '>', '='>,
          Sign<Kind::kGreater, '>'>, Sign<Kind::kRange, '.', '.'>, Sign<Kind::kDot, '.'>,
          Sign<Kind::kPlusAssign, '+', '='>, Sign<Kind::kPlus, '+'>, Sign<Kind::kMinusAssign, '-', '='>,
          Sign<Kind::kArrow, '-', '>'>, Sign<Kind::kMinus, '-'>, Sign<Kind::kTimes, '*'>,
          Sign<Kind::kSlash, '/'>, Sign<Kind::kPercent, '%'>, Sign<Kind::kColon, ':'>,
          Sign<Kind::kSemicolon, ';'>, Sign<Kind::kOpenQuote, '"'>> {};

struct InCode : sor<plus<blank>, Comment, Sign<Kind::kLineEnd, '\n'>, Yield<Kind::kWord, Word>, Number,
                    RawText, Yield<Kind::kForeignComment, ForeignComment>, Yield<Kind::kStray, ForeignSign>,
                    AnySign, Yield<Kind::kForeignText, ForeignText>, Yield<Kind::kStray, utf8::any>> {};

struct Escape : seq<one<'\\'>, one<'"', '\\', 'n', '{'>> {};

struct InText : sor<Yield<Kind::kPiece, plus<sor<Escape, not_one<'"', '\\', '{', '\n'>>>>,
                    Sign<Kind::kCloseQuote, '"'>, Sign<Kind::kOpenHole, '{'>, Sign<Kind::kLineEnd, '\n'>,
                    Yield<Kind::kBadEscape, one<'\\'>, opt<utf8::not_one<U'\n'>>>> {};

}  // namespace river::parsing::spelling
