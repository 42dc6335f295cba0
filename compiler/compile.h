// From a puzzle's text to its Model. These functions report mistakes in their result, and print nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lang/diagnostic.h"
#include "runtime/model/describer.h"
#include "runtime/model/model.h"

namespace river {

struct PuzzleText {
  std::string name;  // as errors show it; its stem is the default title
  std::string text;
  std::filesystem::path folder;  // what `use "file"` is relative to
};

// `-D name=text`. The text is an expression; it is taken as typed if the param's default is text, and
// `1,2,3` and `1 2 3` serve for a list of numbers.
struct ParamSetting {
  std::string name;
  std::string text;
};

struct CompileOptions {
  std::vector<ParamSetting> params;
  std::optional<std::string> start;  // what follows the word `start`, or a state's letters
  std::optional<std::string> goal;   // a condition or a state's letters; it replaces the file's goal
  bool needs_goal = true;            // whether it is an error to have no goal and no entities
  bool unfinished = false;           // checks on the puzzle as a whole go to `lacks`, and are no errors
};

struct ParamValue {
  std::string name;
  std::string spelling;  // as it would be written in a file
  Datum value;
};

// One `expect` line.
struct Expectation {
  struct Mentions {
    bool solvable = false;
    bool cost = false;
    bool moves = false;
    bool solutions = false;
    bool states = false;
    bool rings = false;
  };

  std::string text;  // the whole statement
  Excerpt place;
  Mentions mentions;
  bool has_with = false;  // without it, the line is about the puzzle as it was compiled
};

// What the searches found. Only what an Expectation mentions need be there; an unsolvable puzzle has no
// `cost` and no `moves`, and "0" solutions.
struct Answers {
  std::optional<bool> solvable;
  std::optional<std::int64_t> cost;
  std::optional<std::int64_t> moves;
  std::optional<std::string> solutions;  // in decimal, as it can pass 2^64
  std::optional<std::int64_t> states;
  std::optional<std::vector<std::int64_t>> rings;
};

struct Verdict {
  bool holds = false;
  std::string found;               // the answers that the line mentions: "moves is 9, states is 16"
  std::vector<Diagnostic> errors;  // the line itself is a mistake
};

namespace compiling {
struct Declarations;
}

struct Compiled {
  // Analysed, and with its Describer. It is empty unless ok().
  Model model;
  std::vector<Diagnostic> errors;
  // With `unfinished`, what would have been errors: entities with no boat, no goal, an unsafe start.
  // The Model can still be shown and evaluated, but a search of it proves nothing.
  std::vector<Diagnostic> lacks;

  // The files that `use` read, also where there are errors.
  std::vector<std::filesystem::path> files;
  std::vector<ParamValue> params;

  // Set where the goal is one state and that state is unsafe: "goat eats cabbage on the left bank".
  std::optional<std::string> unsafe_goal;
  // Worth printing if the puzzle turns out to be unsolvable.
  std::vector<std::string> hints;

  std::vector<Expectation> expectations;
  std::shared_ptr<const compiling::Declarations> declarations;  // for the functions below

  bool ok() const { return errors.empty(); }
};

Compiled compile(const PuzzleText& puzzle, const CompileOptions& options = {});

// The same puzzle with the `with` values of `puzzle.expectations[expectation]`.
Compiled compile_expectation(const Compiled& puzzle, std::size_t expectation);

// Tests `puzzle.expectations[expectation]` on the answers for `subject`, which is the result of
// compile_expectation, or `puzzle` itself where the line has no `with`.
Verdict check_expectation(const Compiled& puzzle, std::size_t expectation, const Compiled& subject,
                          const Answers& answers);

// The value of an expression in one state, as it would be written in a file.
struct Evaluated {
  std::string spelling;
  std::vector<Diagnostic> errors;
};
Evaluated evaluate(const Compiled& puzzle, const std::string& expression, const State& state);

}  // namespace river
