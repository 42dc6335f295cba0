// Words and pictures for single states and moves. The compiler implements this by running the puzzle's
// own statements on one concrete state, so none of it is on a search's hot path.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "runtime/model/model.h"

namespace river {

// The cast of the crossing layer, in the order declared. It has no entities in other puzzles.
struct Scene {
  struct Entity {
    std::string name;      // `goat`, `wife[1]`, `monks`
    std::string singular;  // `monk`; the name where none is given
    std::int64_t count = 1;
    bool counted = false;
  };
  struct Boat {
    std::string name;
    std::int64_t fewest = 1;  // heads aboard
    std::int64_t most = 1;
    std::optional<std::uint32_t> sole_rower;  // the entity that it is always with, if it has no field
  };

  std::vector<std::string> banks;
  std::vector<Entity> entities;
  std::vector<Boat> boats;
};

// A variable's value: a number, a truth, a text or name, or a list of these.
struct Datum {
  std::variant<std::int64_t, bool, std::string, std::vector<Datum>> value;
};

struct StateView {
  struct Variable {
    std::string name;
    Datum value;
  };

  std::vector<std::vector<std::int64_t>> present;  // [entity][bank]: how many are there
  std::vector<std::uint32_t> boat_banks;
  std::vector<Variable> variables;
};

// A move of a boat. Its choices are the load: how many of each of the Scene's entities are aboard.
struct Crossing {
  std::uint32_t boat = 0;
  std::uint32_t from = 0;
  std::uint32_t to = 0;
};

// A mistake in the puzzle that shows only when it is run.
struct Mistake {
  std::string message;
  std::string file;
  std::int64_t line = 0;
  std::int64_t column = 0;
  std::string plain;     // the whole report, with the line and a caret
  std::string coloured;  // the same for a terminal
};

// Thrown by a Describer whose `show`, `as` or `because` goes wrong in the state that it is given.
struct MistakeError : std::exception {
  explicit MistakeError(Mistake found) : mistake(std::move(found)) {}
  const char* what() const noexcept override { return mistake.message.c_str(); }

  Mistake mistake;
};

class Describer {
 public:
  virtual ~Describer() = default;

  virtual const Scene& scene() const = 0;
  virtual StateView view(const State& state) const = 0;
  virtual std::optional<Crossing> crossing(std::uint32_t move) const = 0;

  // `farmer, goat -> right`, `pour(1, 2)` or the move's own `as`, seen from the state before it.
  virtual std::string label(const State& before, const Action& action) const = 0;

  // The puzzle's `show`, if it has one.
  virtual std::optional<std::string> show(const State& state) const = 0;

  // The variables as text: `x = 3`, and arrays as rows and grids whose columns line up in every state.
  virtual std::string draw_variables(const State& state) const = 0;

  // The first rule that the state breaks: "wolf eats goat on the left bank".
  virtual std::optional<std::string> why_unsafe(const State& state) const = 0;

  // Why the Model's guard forbids the action, or nothing if it does not: "nobody aboard can row".
  virtual std::optional<std::string> why_not(const State& before, const Action& action) const = 0;

  // The mistake behind a fault of this action, or without one a fault of the rules or the goal.
  virtual Mistake mistake(const State& state, const std::optional<Action>& action) const = 0;

  // The mistake of an `estimate` that says `bound` in a state from which only `cost_left` is left.
  virtual Mistake overshoot(const State& state, std::int64_t bound, std::int64_t cost_left) const = 0;

  // Each rule as one line, for `river explain`.
  virtual std::vector<std::string> rules() const = 0;

  // `pour`, or for a crossing the boat's name, so that `river explain` can group the moves.
  virtual std::string move_name(std::uint32_t move) const = 0;
};

}  // namespace river
