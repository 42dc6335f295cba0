// The names that statements declare. Rules and moves are evaluated after the whole file is read, and
// again for each state that is described, so scopes are kept, and every name has the time of its declaration.
#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/values/value.h"
#include "lang/syntax.h"

namespace river::compiling {

using Time = std::uint32_t;
inline constexpr Time kEndOfFile = std::numeric_limits<Time>::max();

struct Scope;

// The names that are visible at one place in a file: those declared before `time`.
struct Closure {
  const Scope* scope = nullptr;
  Time time = kEndOfFile;
};

struct Entry {
  enum class Kind : std::uint8_t {
    kConstant,
    kBinding,   // of a `for` or a move
    kVariable,  // its value is its shape: a cell, or arrays of cells
    kBroken,    // its declaration had an error, so its uses report nothing more
  };

  std::string_view name;
  Span span;
  Kind kind = Kind::kConstant;
  Value value;
  const syntax::Def* function = nullptr;
  Closure declared;
};

class Names {
 public:
  const Entry* find(std::string_view name) const;
  void add(Entry entry);
  std::span<const Entry> entries() const { return entries_; }

 private:
  std::vector<Entry> entries_;
  std::unique_ptr<std::unordered_map<std::string_view, std::size_t>> positions_;  // once there are many
};

struct Scope {
  enum class Kind : std::uint8_t { kFile, kFor, kMove };

  Kind kind = Kind::kFile;
  const Scope* outer = nullptr;  // a file does not see the names of the scope that uses it
  Span origin;                   // the `use`, or the binders
  std::span<const syntax::Statement> body;
  Names values;
  Names functions;
  std::vector<const Scope*> modules;
};

using Namespace = Names Scope::*;

struct Found {
  const Entry* entry = nullptr;
  const Entry* rival = nullptr;  // where two modules have the name
  std::int64_t scopes = 0;       // how many were searched
};

Found find_name(Closure closure, Namespace space, std::string_view name);

// The names that a statement would declare in its own scope.
std::vector<const syntax::Name*> names_declared(const syntax::Statement& statement, Namespace space);

// A declaration of the name among the statements of the enclosing scopes, whether or not it has run.
const syntax::Name* find_declaration(const Scope& scope, Namespace space, std::string_view name);

// Every name that is visible, the nearest first.
std::vector<std::string> visible_names(Closure closure, Namespace space);

}  // namespace river::compiling
