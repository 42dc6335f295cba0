// The state graph, whole and in a fixed order, for every kind of map to draw from.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "runtime/model/model.h"
#include "runtime/search/search.h"

namespace river {

class Budget;

struct MapRequest {
  bool unsafe = false;                 // adds the states that a move would reach but a rule forbids
  bool unreachable = false;            // adds the safe positions that the start cannot reach
  bool merge = false;                  // keeps one state for all that differ only by a symmetry
  bool solutions = false;              // keeps only what lies on a best solution
  std::optional<std::uint64_t> depth;  // keeps rings 0 to this

  // A larger map is refused, in no longer than it takes to meet this many states.
  std::uint64_t most_states = 0;
};

// Why there is no map.
struct MapRefused {
  enum class Reason : std::uint8_t {
    kStates,     // more than `most_states`
    kMoves,      // more than kMostMapMoves
    kPositions,  // `unreachable`, with more than kMostMapPositions to try
    kLimit,      // time, memory or an interrupt
  };

  Reason reason = Reason::kStates;
  std::optional<std::uint64_t> depth_that_fits;  // the last ring that would do, where known
  std::optional<Limit> limit;
};

// About a gigabyte of moves.
inline constexpr std::uint64_t kMostMapMoves = 40'000'000;
// Positions are tried one at a time, about a million a second.
inline constexpr std::uint64_t kMostMapPositions = 1 << 22;

class StateMap {
 public:
  enum class Kind : std::uint8_t { kReachable, kUnsafe, kUnreachable };

  // The start is node 0. Reachable and unsafe states follow ring by ring, in the order that moves first
  // lead to them, and then the unreachable ones, a connected part at a time.
  struct Node {
    Kind kind = Kind::kReachable;
    bool goal = false;
    bool best = false;  // on a best solution
    bool cut = false;   // some of its moves are left out, by `depth` or `solutions`
    // An unsafe state is one ring past the first state that leads to it. An unreachable one counts from the
    // first state of its part.
    std::uint32_t ring = 0;
    std::uint64_t alike = 1;  // with `merge`, how many states it stands for
  };

  // One move, in one direction. They are sorted by `from`, and then in the order of the puzzle's moves.
  struct Edge {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    std::uint32_t action = 0;  // in `actions`
    bool best = false;         // a step of a best solution
    std::int64_t cost = 0;
  };

  // The best way on from a state, within the map.
  struct Onward {
    std::int64_t cost = 0;
    std::uint32_t moves = 0;
    std::size_t edge = 0;  // the first step, unless `moves` is 0
  };

  struct Positions {
    std::uint64_t all = 0;
    std::uint64_t safe = 0;
    std::uint64_t reachable = 0;
  };

  // Throws MapRefused, and FaultError where the puzzle goes wrong.
  StateMap(const Model& model, const MapRequest& request, const SearchOptions& options = {});

  // Writing a map can take longer than finding it, so the options' time limit and interrupt hold for that
  // too: this and `ways_to_goal` throw OutOfBudget.
  State state(std::uint32_t node) const;
  std::span<const Edge> edges_from(std::uint32_t node) const;

  // For each node; nothing where no goal of the map can be reached.
  std::vector<std::optional<Onward>> ways_to_goal() const;

  std::vector<Node> nodes;
  std::vector<Edge> edges;
  std::vector<Action> actions;
  bool costs_vary = false;             // some move does not cost 1
  bool whole = true;                   // every reachable state is here, so "no goal" means "no solution"
  std::optional<Positions> positions;  // with `unreachable`

 private:
  class Builder;

  void mark_best();
  void keep_best();

  std::shared_ptr<const Budget> clock_;
  Encoding encoding_;
  std::vector<Word> states_;
};

}  // namespace river
