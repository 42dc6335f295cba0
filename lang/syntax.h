// The syntax tree: what was written, with no names resolved. Each struct shows its form in a comment.
// An ExprPtr is null only where it is marked optional. Nodes are immutable and cheap to copy.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "lang/source.h"

namespace river::syntax {

struct Name {
  std::string text;
  Span span;
};

// Expressions

struct Expr;
using ExprPtr = std::shared_ptr<const Expr>;

// `i`, or `[name, dr, dc]`
struct Pattern {
  Span span;
  std::string name;            // empty when it unpacks
  std::vector<Pattern> parts;  // empty when it is a name
};

// `i in 1..n`
struct Binding {
  Pattern pattern;
  ExprPtr over;
};

// `i in 1..n, j in 1..i if i != j`
struct Binders {
  Span span;
  std::vector<Binding> bindings;  // empty only for a move without any
  ExprPtr filter;                 // optional
};

struct Number {
  std::int64_t value = 0;
};

struct Truth {
  bool value = false;
};

// `"jug {j}"` or `"""` text. Escapes and indentation are already dealt with; "" has no parts.
struct Text {
  std::vector<std::variant<std::string, ExprPtr>> parts;
};

// Any name, including `boat`, `everyone`, `here`, `from`, `to` and `bool`.
struct Reference {
  std::string name;
};

enum class UnaryOp { kNegate, kNot };

struct Unary {
  UnaryOp op;
  ExprPtr operand;
};

enum class BinaryOp {
  kOr,
  kAnd,
  kEqual,
  kNotEqual,
  kLess,
  kLessEqual,
  kGreater,
  kGreaterEqual,
  kIn,
  kNotIn,
  kAt,
  kRange,
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kRemainder,
};

// "+", "not in", ...
std::string_view spelling(BinaryOp op);

struct Binary {
  BinaryOp op;
  Span op_span;
  ExprPtr left;
  ExprPtr right;
};

// `if c then a else b`
struct Conditional {
  ExprPtr condition;
  ExprPtr then_value;
  ExprPtr else_value;
};

// `[1, 2]`
struct List {
  std::vector<ExprPtr> items;
};

// `[e for BINDERS]`, or without brackets as the only argument of a Call: `sum(e for BINDERS)`.
struct Comprehension {
  ExprPtr item;
  Binders binders;
  bool bracketed = true;
};

// `f(x, y)`
struct Call {
  Name function;
  std::vector<ExprPtr> arguments;
};

// `a[r, c]`, with one index or more
struct Index {
  ExprPtr list;
  std::vector<ExprPtr> indexes;
};

// `alice.time`
struct Attribute {
  ExprPtr owner;
  Name name;
};

struct Expr {
  using Node = std::variant<Number, Truth, Text, Reference, Unary, Binary, Conditional, List, Comprehension,
                            Call, Index, Attribute>;
  Span span;  // includes any parentheses
  Node node;
  bool parenthesised = false;
};

// Actions

struct Action;

enum class AssignOp { kSet, kAdd, kSubtract };

// `x = e`, `x += e`, `a, b = b, a`. There are as many values as targets, and several only with kSet.
// A target is a Reference under any number of Indexes.
struct Assign {
  std::vector<ExprPtr> targets;
  AssignOp op = AssignOp::kSet;
  std::vector<ExprPtr> values;
};

// `goat at right`, and in `start` also `2 monks at far`
struct Put {
  ExprPtr count;  // optional
  ExprPtr who;
  ExprPtr bank;
};

// `let y = e`
struct Let {
  Name name;
  ExprPtr value;
};

// `require c`
struct Require {
  ExprPtr condition;
};

// `if c { … } else { … }`, of actions or of statements. `else if` is an If alone in else_body.
template <class Item>
struct If {
  ExprPtr condition;
  std::vector<Item> then_body;
  std::vector<Item> else_body;
};

// `for BINDERS { … }`, of actions or of statements
template <class Item>
struct For {
  Binders binders;
  std::vector<Item> body;
};

struct Action {
  using Node = std::variant<Assign, Put, Let, Require, If<Action>, For<Action>>;
  Span span;
  Node node;
};

// Compile-time statements

struct Statement;

// `n = 4` in `use`, after `with`, or as an attribute
struct Setting {
  Name name;
  ExprPtr value;
};

// `puzzle "Title"`
struct Puzzle {
  ExprPtr title;
};

// `param n = 3`
struct Param {
  Name name;
  ExprPtr value;
};

// `const cells = 1..n*n`
struct Const {
  Name name;
  ExprPtr value;
};

// `def free(c) = not box[c]`
struct Def {
  Name name;
  std::vector<Name> parameters;
  ExprPtr body;
};

// `use rush-hour(board = "…")`, `use "rules.river"(n = 2)`
struct Use {
  Name module;  // the standard module's name, or the path without its quotes
  bool is_path = false;
  std::vector<Setting> arguments;
};

// The crossing layer

// One of the items in `[3, j in jugs]` after a declared name. `indexes` may be a number n, for 1..n.
struct Dimension {
  std::optional<Name> name;
  ExprPtr indexes;
};

// `island`, `floor[4]`
struct Bank {
  Span span;
  Name name;
  std::vector<Dimension> dimensions;
};

// `banks near, island, far`
struct Banks {
  std::vector<Bank> banks;
};

// One arrow of `routes`.
struct Route {
  Span span;
  ExprPtr from;
  ExprPtr to;
  bool both_ways = false;
};

// `routes near <-> island -> far, far -> near`
struct Routes {
  std::vector<Route> routes;
};

// `n ogres/ogre`, `person[i in 1..n](weight = 39 + 2 * i)`. Only the compiler can tell that
// `entities farmer wolf` lacks a comma: there, `count` is a Reference to nothing.
struct Entity {
  Span span;
  ExprPtr count;  // optional
  Name name;
  std::optional<Name> singular;
  std::vector<Dimension> dimensions;
  std::vector<Setting> attributes;
};

struct Entities {
  std::vector<Entity> entities;
};

// `holds 2`, `holds 0..2` (a kRange), `holds 124 by weight`
struct Holds {
  ExprPtr amount;
  std::optional<Name> attribute;
};

// `rowed by mother, father`
struct RowedBy {
  std::vector<ExprPtr> rowers;
};

// `costs max(time)`
struct Costs {
  ExprPtr cost;
};

struct WaitsOffshore {};

struct BoatClause {
  using Node = std::variant<Holds, RowedBy, Costs, WaitsOffshore>;
  Span span;
  Node node;
};

// `boat raft holds 2 rowed by father`. Clauses may be absent or repeated.
struct Boat {
  std::optional<Name> name;
  std::vector<BoatClause> clauses;
};

// `anywhere`, `ashore`, `aboard`, `on island`
struct Where {
  enum class Kind { kAnywhere, kAshore, kAboard, kOn };
  Span span;
  Kind kind = Kind::kAnywhere;
  ExprPtr place;  // only with kOn
};

// `dog chases goat, hen ashore unless farmer`
struct Conflict {
  std::vector<ExprPtr> subjects;
  Name verb;
  std::vector<ExprPtr> objects;
  std::optional<Where> where;
  bool unless = false;  // otherwise `if`
  ExprPtr condition;
};

// `never c because "…"`, `never aboard: c`
struct Never {
  std::optional<Where> where;
  ExprPtr condition;
  ExprPtr because;  // optional
};

// `each crossing { … }`
struct EachCrossing {
  std::vector<Action> body;
};

// The general layer

// `var level[j in 1..2]: 0..size[j] = 0`
struct Var {
  Name name;
  std::vector<Dimension> dimensions;
  ExprPtr domain;
  ExprPtr initial;
};

// `move NAME(BINDERS) if GUARD costs COST as LABEL { … }`
struct Move {
  Name name;
  Binders binders;
  ExprPtr guard;  // optional
  ExprPtr cost;   // optional
  ExprPtr label;  // optional
  std::vector<Action> body;
};

// `start goat at right, 2 monks at far, x = 3`. Each item is a Put, or a kSet Assign with one target.
struct Start {
  std::vector<Action> items;
};

// `start after "R U R'"`
struct StartAfter {
  ExprPtr moves;
};

struct Goal {
  ExprPtr condition;
};

struct Estimate {
  ExprPtr bound;
};

struct Show {
  ExprPtr picture;
};

// `expect not solvable with n = 4`
struct Expect {
  ExprPtr condition;
  std::vector<Setting> with;
};

struct Statement {
  using Node = std::variant<Puzzle, Param, Const, Def, Use, If<Statement>, For<Statement>, Banks, Routes,
                            Entities, Boat, Conflict, Never, EachCrossing, Var, Move, Start, StartAfter, Goal,
                            Estimate, Show, Expect>;
  Span span;  // first token to last, without the `;` or a comment after it
  Node node;
};

}  // namespace river::syntax
