// What the files of this folder share: the statement that is running, and how it declares a name.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler/evaluate/evaluate.h"

namespace river::compiling {

// Parsing takes up to this many steps of work for each byte.
inline constexpr std::int64_t kParsingWork = 10;

// What a file's own statements replace in the modules that it uses.
struct Replaceable {
  std::optional<std::string> title;
  std::optional<Deferred<syntax::Expr>> show;
  std::vector<Deferred<syntax::Expr>> goals;
  std::vector<Deferred<syntax::Expr>> estimates;
};

// A file that is being run.
struct File {
  File* user = nullptr;
  const ParsedFile* parsed = nullptr;
  std::string key;
  std::filesystem::path folder;
  std::vector<Override> arguments;
  std::vector<const syntax::Name*> params;  // in any branch of an `if`

  Replaceable own;
  Replaceable inherited;
  Span title_span;
  bool adds_moves = false;  // which may make a module's estimate too high
};

class Declarer {
 public:
  Declarer(Declarations& declared, Errors& found) : puzzle(declared), errors(found), in(declared) {}

  Declarations& puzzle;
  Errors& errors;
  Evaluator in;
  File* file = nullptr;
  Scope* scope = nullptr;
  bool is_second_pass = !puzzle.entities.empty();  // which knows every entity from the beginning
  std::size_t entities_declared = 0;

  Closure now() const { return {scope, clock_}; }
  void run(std::span<const syntax::Statement> statements);

  // Runs a file in a new scope.
  Replaceable run_file(File& next, Span use);

  void declare(const syntax::Name& name, Value value, Entry::Kind kind = Entry::Kind::kConstant);
  void declare_function(const syntax::Def& def);
  // So that its uses report nothing more.
  void declare_broken(const syntax::Name& name, Namespace space = &Scope::values);

  // A scope for each binding that passes the filter.
  std::vector<Scope*> scopes_for(const syntax::Binders& binders, Scope::Kind kind);

  // Nested arrays of what `leaf` gives for each index. It is told how the index is written: `[1, 2]`.
  Value over_dimensions(std::span<const syntax::Dimension> dimensions,
                        Callback<Value(const std::string&)> leaf, const std::string& written = "");

  // A list as a domain, or as indexes.
  ListPtr set_of(const Value& list, Span span);

 private:
  void add_entry(Namespace space, Entry entry);
  void break_names(const syntax::Statement& statement);
  ListPtr indexes_of(const syntax::Expr& expr);

  Time clock_ = 0;
};

// statements.cpp
void run_statement(Declarer& declarer, const syntax::Statement& statement);

// modules.cpp
void use_module(Declarer& declarer, const syntax::Use& use, Span span);

// params.cpp
std::vector<const syntax::Name*> params_in(std::span<const syntax::Statement> statements);
void declare_param(Declarer& declarer, const syntax::Param& param);
Diagnostic unknown_param(std::string_view owner, const std::string& name, Span span,
                         const std::vector<std::string>& params);

// variables.cpp
void declare_variable(Declarer& declarer, const syntax::Var& variable);

// crossing.cpp
void declare_banks(Declarer& declarer, const syntax::Banks& banks, Span span);
void declare_routes(Declarer& declarer, const syntax::Routes& routes);
void declare_entities(Declarer& declarer, const syntax::Entities& entities);
void declare_boat(Declarer& declarer, const syntax::Boat& boat, Span span);

}  // namespace river::compiling
