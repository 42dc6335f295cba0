// The grammar of actions and statements, over tokens.
#pragma once

#include "lang/grammar/expressions.h"

namespace river::parsing::grammar {

// Blocks

struct Separator : Is<kLineEnd, kSemicolon> {};
struct StatementEnd : Need<Wanted::kStatementEnd, at<sor<Separator, Is<kCloseBrace, kEnd>>>> {};

template <class Stop, class Item>
struct Lines : star<sor<Separator, seq<not_at<Stop>, Item>>> {};

template <class Item>
struct Block
    : Make<Form::kBlock, at<Is<kOpenBrace>>, Nested<any, RestOfBlock<Lines<Is<kCloseBrace, kEnd>, Item>>>> {};

template <class Item>
struct NeedBlock : Need<Wanted::kBlock, Block<Item>> {};

template <class Item>
struct If : Make<Form::kIf, Is<kIf>, Value, NeedBlock<Item>,
                 opt<Is<kElse>, sor<Nested<If<Item>>, NeedBlock<Item>>>> {};

template <class Item>
struct For : Make<Form::kFor, Is<kFor>, Binders, NeedBlock<Item>> {};

struct Becomes : seq<Need<Wanted::kAssign, Is<kAssign>>, Value> {};

// Actions

struct AssignSign : Is<kAssign, kPlusAssign, kMinusAssign> {};
struct PutAt : seq<Operator<Is<kAt>>, Operand> {};
struct Assignment : seq<star<Is<kComma>, Need<Wanted::kName, Postfix>>,
                        Need<Wanted::kChange, Operator<AssignSign>>, Commas<Value>> {};
struct Change : Make<Form::kChange, Sum, sor<PutAt, Assignment>> {};

// `let` and `require` are names in `let = 1` and `require[2] at left`.
struct NameIsChanged : at<AnyName, star<Index>, sor<AssignSign, Is<kComma, kAt>>> {};
struct Let : Make<Form::kLet, at<Is<kLet>>, not_at<NameIsChanged>, any, NeedName, Becomes> {};
struct Require : Make<Form::kRequire, at<Is<kRequire>>, not_at<NameIsChanged>, any, Value> {};

struct Action : Recovering<true, Need<Wanted::kAction, sor<If<Action>, For<Action>, Let, Require, Change>>,
                           StatementEnd> {};

// Compile-time statements

struct Settings : Make<Form::kSettings, Commas<seq<NeedName, Becomes>>> {};
struct Arguments : seq<Is<kOpenParen>, sor<Is<kCloseParen>, seq<Settings, CloseParen>>> {};

struct Constant : seq<Is<kParam, kConst>, NeedName, Becomes> {};
struct Def : seq<Is<kDef>, NeedName, Need<Wanted::kOpenParen, Is<kOpenParen>>,
                 opt<not_at<Is<kCloseParen>>, Commas<NeedName>>, CloseParen, Becomes> {};

// bridge-and-torch
struct ModuleName : Make<Form::kName, list<sor<Between<kWord, kAt>, Is<kNumber>>, Is<kMinus>>> {};
struct Use : seq<Is<kUse>, Need<Wanted::kModule, sor<Text, ModuleName>>, opt<Arguments>> {};

// The crossing layer

// [3, j in jugs]
struct Dimension : Make<Form::kDimension, opt<at<AnyName, Is<kIn>>, Name, any>, Value> {};
struct Dimensions : Make<Form::kDimensions, Is<kOpenBracket>, Commas<Dimension>, CloseBracket> {};

struct Banks : seq<Is<kBanks>, Commas<Make<Form::kItem, NeedName, opt<Dimensions>>>> {};

struct Arrow : Operator<Is<kArrow, kBothWays>> {};
struct Route : Make<Form::kItem, Operand, Need<Wanted::kArrow, Arrow>, Operand, star<Arrow, Operand>> {};
struct Routes : seq<Is<kRoutes>, Commas<Route>> {};

// The 3 of `3 monks`.
struct Amount : sor<Make<Form::kLiteral, Is<kNumber>>, Name, Parens> {};
struct Count : Make<Form::kCount, at<sor<Is<kNumber>, seq<Amount, AnyName>>>, Amount> {};

struct Singular : Make<Form::kSingular, Is<kSlash>, NeedName> {};
struct Entity
    : Make<Form::kItem, opt<sor<Count, Make<Form::kCount, Parens>>>, NeedName,
           opt<sor<seq<Singular, opt<Dimensions>>, seq<Dimensions, opt<Singular>>>>, opt<Arguments>> {};
struct Entities : seq<Is<kEntities>, Commas<Entity>> {};

struct BoatWord : Is<kHolds, kRowed, kCosts, kWaits> {};
struct Holds
    : seq<Is<kHolds>, Need<Wanted::kValue, not_at<Is<kRowed>, Is<kBy>>>, Operand, opt<Is<kBy>, NeedName>> {};
struct RowedBy : seq<Is<kRowed>, Need<Wanted::kBy, Is<kBy>>, Commas<Operand>> {};
struct Waits : seq<Is<kWaits>, Need<Wanted::kOffshore, Is<kOffshore>>> {};
struct BoatClause : Make<Form::kClause, sor<Holds, RowedBy, seq<Is<kCosts>, Operand>, Waits>> {};
struct Boat : seq<Is<kBoat>, opt<not_at<BoatWord>, Name>, star<BoatClause>> {};

struct Crowd : seq<at<sor<AnyName, Is<kOpenBracket, kOpenParen>>>, Postfix> {};
struct Crowds : Make<Form::kCrowds, Crowd, star<Is<kComma>, Need<Wanted::kCrowd, Crowd>>> {};
struct Where
    : Make<Form::kWhere, sor<Is<kAnywhere, kAshore, kAboard>, seq<Is<kOn>, Need<Wanted::kValue, Crowd>>>> {};

// dog chases goat, hen ashore unless farmer
struct ConflictHead : seq<Crowds, Need<Wanted::kVerb, Name>, Need<Wanted::kCrowd, Crowds>, opt<Where>,
                          Need<Wanted::kRuleCondition, Operator<Is<kIf, kUnless>>>> {};
struct Conflict : Make<Form::kConflict, ConflictHead, Value> {};

// Without a colon, `aboard` and `on` are names, unless another name shows that the colon was forgotten.
struct NeverWhere : seq<at<sor<seq<Where, Is<kColon>>,
                               seq<Is<kAnywhere, kAshore, kAboard, kOn>, not_at<Is<kBecause>>, AnyName>>>,
                        Where, Need<Wanted::kColon, Is<kColon>>> {};
struct Because : seq<opt<Is<kLineEnd>>, Is<kBecause>, Value> {};
struct Never : seq<Is<kNever>, opt<NeverWhere>, Value, opt<Because>> {};

struct EachCrossing : seq<Is<kEach>, Need<Wanted::kCrossing, Is<kCrossing>>, NeedBlock<Action>> {};

// The general layer

struct Var : seq<Is<kVar>, NeedName, opt<Dimensions>, Need<Wanted::kColon, Is<kColon>>, Value, Becomes> {};

struct MoveBinders : seq<Is<kOpenParen>, sor<Is<kCloseParen>, seq<Binders, CloseParen>>> {};
struct MoveClause : seq<opt<Is<kLineEnd>>, Make<Form::kClause, Is<kIf, kCosts, kAs>, Value>> {};
struct Move
    : seq<Is<kMove>, NeedName, opt<MoveBinders>, star<MoveClause>, Need<Wanted::kMoveBlock, Block<Action>>> {
};

struct StartItem : Make<Form::kChange, opt<Count>, Need<Wanted::kCrowd, Crowd>,
                        Need<Wanted::kPlacing, sor<PutAt, seq<Operator<Is<kAssign>>, Value>>>> {};
struct StartAfter : Make<Form::kStartAfter, at<Is<kAfter>>, not_at<StartItem>, any, Value> {};
struct StartBody : sor<StartAfter, Make<Form::kStart, Commas<StartItem>>> {};

struct Expect : seq<Is<kExpect>, Value, opt<Is<kWith>, Settings>> {};

struct KeywordStatement
    : Make<Form::kStatement,
           sor<seq<Is<kPuzzle, kGoal, kEstimate, kShow>, Value>, Constant, Def, Use, Banks, Routes, Entities,
               Boat, Never, EachCrossing, Var, Move, seq<Is<kStart>, StartBody>, Expect>> {};

// In `start eats goat unless farmer`, `start` is an entity. These openings have the shape of a conflict too,
// as in `move turn as if …`, but are not one.
struct FalseConflict
    : sor<seq<Is<kMove>, AnyName, Is<kOpenParen, kAs, kCosts>>,
          seq<Is<kBoat>, sor<BoatWord, seq<AnyName, BoatWord>>>, seq<Is<kNever>, AnyName, Is<kBecause>>> {};
struct KeywordIsEntity : at<not_at<FalseConflict>, ConflictHead> {};

struct Statement
    : Recovering<
          false,
          Need<Wanted::kStatement,
               sor<If<Statement>, For<Statement>,
                   seq<at<Between<kBanks, kVar>>, not_at<KeywordIsEntity>, KeywordStatement>, Conflict>>,
          StatementEnd> {};

// Entries

struct End : Need<Wanted::kEnd, Is<kEnd>> {};
struct File : Lines<Is<kEnd>, Statement> {};
struct LoneExpression : seq<Value, End> {};
struct LoneStart : seq<StartBody, End> {};

}  // namespace river::parsing::grammar
