// The grammar of expressions, over tokens.
#pragma once

#include "lang/grammar/combinators.h"

namespace river::parsing::grammar {

using enum Kind;

struct Expression;
struct Value : Need<Wanted::kValue, Expression> {};

struct AnyName : Between<kWord, kVar> {};
struct Name : Make<Form::kName, AnyName> {};
struct NeedName : Need<Wanted::kName, Name> {};
struct CloseParen : Need<Wanted::kCloseParen, Is<kCloseParen>> {};
struct CloseBracket : Need<Wanted::kCloseBracket, Is<kCloseBracket>> {};

template <class Item>
struct Commas : list<Item, Is<kComma>> {};

template <class... Rules>
struct Operator : Make<Form::kOperator, Rules...> {};

// i in 1..n, [a, b] in pairs if a != b
struct Pattern;
struct Unpack : Make<Form::kUnpack, Is<kOpenBracket>, Nested<Commas<Pattern>>, CloseBracket> {};
struct Pattern : Need<Wanted::kPattern, sor<Name, Unpack>> {};
struct Binding : seq<Pattern, Need<Wanted::kIn, Is<kIn>>, Value> {};
struct Binders : Make<Form::kBinders, Commas<Binding>, opt<Is<kIf>, Value>> {};

// The inside of a list or a call: nothing, `a, b, c`, or `e for BINDERS`.
struct Items : opt<Expression, sor<seq<Is<kFor>, Binders>, star<Is<kComma>, Value>>> {};

struct Hole : seq<Is<kOpenHole>, Value, Need<Wanted::kCloseHole, Is<kCloseHole>>> {};
struct Text : Make<Form::kText, Is<kOpenQuote>, star<sor<Make<Form::kPiece, Is<kPiece>>, Hole>>,
                   Need<Wanted::kCloseQuote, Is<kCloseQuote>>> {};
struct Literal : Make<Form::kLiteral, Is<kNumber, kTrue, kFalse, kRawText>> {};
struct Parens : Make<Form::kParens, Is<kOpenParen>, Value, CloseParen> {};
struct List : Make<Form::kList, Is<kOpenBracket>, Items, CloseBracket> {};
struct Call : Make<Form::kCall, Name, Is<kOpenParen>, Items, CloseParen> {};
struct Primary : sor<Call, Name, Literal, Text, Parens, List> {};

struct Index : Make<Form::kIndex, Is<kOpenBracket>, Commas<Value>, CloseBracket> {};
struct Postfix : Make<Form::kPostfix, Primary, star<sor<Index, seq<Is<kDot>, NeedName>>>> {};

// It may be the last operand of anything. Tree building refuses it there if its end is in doubt.
struct Conditional : Make<Form::kConditional, Is<kIf>, Value, Need<Wanted::kThen, Is<kThen>>, Value,
                          Need<Wanted::kElse, Is<kElse>>, Value> {};

template <Kind Sign, class Operand>
struct Prefix : Make<Form::kPrefix, Is<Sign>, Nested<Need<Wanted::kValue, Operand>>> {};

// Flat, so that a long one takes no stack. Tree building refuses `a < b < c` and `a..b..c`.
template <class Operand, class Sign>
struct Chain : Make<Form::kChain, Operand, star<Operator<Sign>, Need<Wanted::kValue, Operand>>> {};

struct Signed : sor<Postfix, Prefix<kMinus, Signed>, Conditional> {};
struct Product : Chain<Signed, Is<kTimes, kSlash, kPercent>> {};
struct Sum : Chain<Product, Is<kPlus, kMinus>> {};
struct Range : Chain<Sum, Is<kRange>> {};
struct Comparison : Chain<Range, sor<Between<kIn, kGreaterEqual>, seq<Is<kNot>, Is<kIn>>>> {};
struct Negation : sor<Prefix<kNot, Negation>, Comparison> {};
struct Conjunction : Chain<Negation, Is<kAnd>> {};
struct Disjunction : Chain<Conjunction, Is<kOr>> {};
struct Expression : Nested<Disjunction> {};

// A value that is not a condition, so that `rowed by ann and bob` stops at the `and`.
struct Operand : Need<Wanted::kValue, Range> {};

}  // namespace river::parsing::grammar
