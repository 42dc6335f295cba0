// A puzzle once its statements have run: loops are unrolled, modules taken in and constants known.
// Whatever reads the state is kept as syntax with its closure, for the Model and the Describer to evaluate.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/compile.h"
#include "compiler/evaluate/scope.h"
#include "lang/parse.h"

namespace river::compiling {

template <class Syntax>
struct Deferred {
  const Syntax* syntax = nullptr;
  Closure closure;
};

// One field of the state; its code is a position in the domain.
struct Cell {
  std::string name;
  ListPtr domain;
};

struct Variable {
  std::string name;
  Value shape;
};

struct Attribute {
  const syntax::Name* name = nullptr;
  Value value;
};

struct Entity : Scene::Entity {
  Span span;
  std::vector<Attribute> attributes;
  // With a count of 1, its bank. With more, the first of its counts, on each bank but the last.
  std::uint32_t field = 0;

  const Value* attribute(std::string_view wanted) const {
    for (const Attribute& candidate : attributes) {
      if (candidate.name->text == wanted) return &candidate.value;
    }
    return nullptr;
  }
};

struct Capacity {
  Span span;
  Range allowed;
  const syntax::Name* attribute = nullptr;  // null for the head count
};

struct Boat {
  std::string name;
  Span span;
  Closure closure;
  std::vector<Capacity> capacities;
  std::optional<std::vector<std::uint32_t>> rowers;  // sorted; nothing if anyone rows
  Deferred<syntax::Expr> cost;
  bool waits_offshore = false;

  std::uint32_t field = 0;                  // its bank
  std::optional<std::uint32_t> sole_rower;  // whose field it shares

  Range heads() const {
    for (const Capacity& capacity : capacities) {
      if (capacity.attribute == nullptr) return capacity.allowed;
    }
    return {1, Range{}.high};
  }
};

// A Conflict or a Never.
struct Rule : Deferred<syntax::Statement> {
  std::optional<syntax::Where::Kind> where;  // nothing for a rule about the whole state
  Value place;                               // with `on`
};

struct GeneralMove : Deferred<syntax::Move> {
  std::optional<std::string> label;  // its `as`, where that reads no state
};

// A value for a param, from outside its file: one that is known, or text that was typed after -D.
struct Override {
  std::string name;
  Span span;
  std::optional<Value> value;
  std::string typed;
};

// Everything that compiling starts from, so that a puzzle can be compiled again with other values.
struct Inputs {
  PuzzleText puzzle;
  CompileOptions options;
  std::vector<Override> overrides;  // the last for a name counts
  std::shared_ptr<const ParsedFile> file;
  std::map<std::string, std::shared_ptr<const ParsedFile>> modules;  // by full path, or standard name
  // The steps taken so far, by every Evaluator of this compile. Once it is over, each counts only its own.
  std::shared_ptr<std::int64_t> work;
};

struct Declarations {
  Inputs inputs;
  std::vector<std::shared_ptr<const void>> fragments;  // what was parsed from the options
  std::deque<Scope> scopes;                            // the first is the file's
  std::vector<std::filesystem::path> files;
  std::vector<std::pair<std::string, Value>> params;
  std::optional<std::string> title;

  std::vector<std::string> banks{"left", "right"};
  bool declares_banks = false;
  std::optional<std::vector<std::pair<std::uint32_t, std::uint32_t>>> routes;
  std::vector<Entity> entities;
  std::map<std::string_view, const syntax::Name*> attributes;  // each where it is first given
  std::vector<Boat> boats;
  std::vector<Deferred<syntax::Statement>> each_crossing;

  std::vector<Variable> variables;
  std::vector<Rule> rules;
  std::vector<GeneralMove> moves;
  bool has_move_statement = false;                  // even one with no bindings
  std::vector<Deferred<syntax::Statement>> starts;  // Starts and StartAfters
  std::vector<Deferred<syntax::Expr>> goals;
  std::vector<Deferred<syntax::Expr>> estimates;
  std::optional<Deferred<syntax::Expr>> show;
  std::vector<Deferred<syntax::Statement>> expectations;

  // The variables' cells come first; lowering adds those of the entities, and then of the boats.
  std::vector<Cell> cells;
  State start;
  // The Model's moves are these, and then `moves`.
  std::vector<Crossing> crossings;

  Closure end_of_file() const { return {&scopes.front(), kEndOfFile}; }
};

// The steps of work that finding one attribute of one entity can take.
inline std::int64_t attribute_work(const Declarations& puzzle) {
  return 1 + std::ssize(puzzle.attributes) / 4;
}

}  // namespace river::compiling
