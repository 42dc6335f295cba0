// The Model: all that passes from the compiler to the runtime.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runtime/model/encoding.h"
#include "runtime/model/graph.h"
#include "runtime/model/invariants.h"
#include "runtime/model/symmetry.h"

namespace river {

class Describer;

// One part of a state: a number from 0 to size - 1. What it stands for is the Describer's business.
struct Field {
  std::string name;  // `goat`, `monks at left`, `board[1, 2]`
  std::int64_t size = 1;
  std::uint32_t variable = 0;  // the same for the cells of one array
};

// The value of each field. Searches keep states packed; this form is for the few that are shown.
using State = std::vector<std::int64_t>;

struct Write {
  std::uint32_t field = 0;
  Node value{};
};

// Every node of a move reads the state before it, and the move's choices.
struct Move {
  Node guard = Node::kTrue;
  std::vector<Write> writes;  // at most one for a field; within its size unless the move faults
  Node cost = Node::kTrue;    // 0 or more unless the move faults
  Node fault = Node::kFalse;  // trying the move is a mistake in the puzzle, whatever the guard says

  // The greatest value of each choice. The move stands for every assignment of its choices, of which the
  // guard picks the legal ones: a crossing has one choice for each entity, how many of it are aboard.
  // Assignments are found by backtracking on ranges, so guards that are sums and conjunctions prune well.
  std::vector<std::int64_t> choices;
};

// A move with its choices made.
struct Action {
  std::uint32_t move = 0;
  std::vector<std::int64_t> choices;

  auto operator<=>(const Action&) const = default;
};

// The order in which actions are listed: by move, then smaller loads, then loads of earlier entities.
bool comes_before(const Action& a, const Action& b);

// A test of one state.
struct Condition {
  Node holds = Node::kTrue;
  Node fault = Node::kFalse;  // testing it in this state is a mistake in the puzzle
};

struct Model {
  std::string title;
  Graph graph;
  std::vector<Field> fields;
  State start;
  std::vector<Move> moves;
  Condition safe;                 // tested on the state that a move leads to
  std::optional<Condition> goal;  // tested on safe states
  std::optional<Node> estimate;   // the puzzle's own lower bound on the cost left
  Encoding encoding;
  Invariants invariants;
  // The compiler's proof of symmetry. It is run on demand, as small searches are quicker without.
  Symmetry (*find_symmetry)(const Model& model, Keeping keeping) = nullptr;
  std::shared_ptr<const Describer> describer;
};

// One line of a solution.
struct Step {
  Action action;
  std::int64_t cost = 0;
  State state;  // after the move
};

using Path = std::vector<Step>;

}  // namespace river
