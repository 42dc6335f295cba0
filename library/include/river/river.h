// river as a library: compile a puzzle's text, solve it, and walk its states. It needs C++17.
// Nothing here prints or exits. A puzzle and its states serve one thread at a time.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <variant>
#include <vector>

// Write `river::State`. This namespace only keeps these names apart from the library's internal ones.
namespace river_api {

// A mistake in a puzzle or its params.
struct Error {
  std::string message;  // "nothing is called `gaot`"
  std::string file;
  int line = 0;        // from 1; 0 if the mistake has no one place
  int column = 0;      // in characters, from 1
  std::string report;  // all of it as the `river` program prints it, safe for a terminal
};

// Thrown by a State's functions at a mistake that shows only there, such as a division by zero.
struct PuzzleError : std::runtime_error {
  explicit PuzzleError(Error found) : std::runtime_error(found.message), error(std::move(found)) {}

  Error error;
};

// A number, a truth, a text or a list. An entity or a bank is its name.
struct Value {
  std::variant<std::int64_t, bool, std::string, std::vector<Value>> data;
};

struct Step;
class Core;

// Where everything in a puzzle is. It keeps its puzzle alive, and can be the key of a set or a map.
class State {
 public:
  bool is_goal() const;

  // The legal moves, in the order of the puzzle's text.
  std::vector<Step> moves() const;

  // Each variable by name. An entity or a boat has its bank; a counted entity has a count for each bank.
  std::map<std::string, Value> variables() const;

  // The puzzle's `show`, or else its banks and variables. Each line ends in a line end.
  std::string text() const;

  std::size_t hash() const noexcept;

  // States from two calls of `compile` are never equal.
  friend bool operator==(const State& a, const State& b) {
    return a.core_ == b.core_ && a.fields_ == b.fields_;
  }
  friend bool operator!=(const State& a, const State& b) { return !(a == b); }
  friend bool operator<(const State& a, const State& b) {
    return a.core_ == b.core_ ? a.fields_ < b.fields_ : a.core_ < b.core_;
  }

 private:
  friend class Core;
  State(std::shared_ptr<Core> core, std::vector<std::int64_t> fields)
      : core_(std::move(core)), fields_(std::move(fields)) {}

  std::shared_ptr<Core> core_;
  std::vector<std::int64_t> fields_;
};

struct Step {
  std::string label;  // "farmer, goat -> right"
  std::int64_t cost = 0;
  State state;  // after the move
};

struct SolveOptions {
  std::optional<double> seconds;            // default: no limit
  std::optional<std::uint64_t> bytes;       // for states and tables; default: 3/4 of what is available
  unsigned threads = 0;                     // at most this many; 0: one for each processor
  bool quick = false;                       // any solution will do, if a best one is not found soon
  const std::atomic<bool>* stop = nullptr;  // another thread sets it to end the search
};

enum class Outcome : std::uint8_t {
  kSolved,
  kNoSolution,  // proved
  kGaveUp,      // the answer is unknown
  kMistake,     // the puzzle has no goal, or goes wrong in a state that the search met
};

// What is known about whether a solution is a best one, or that there is none.
enum class Proof : std::uint8_t {
  kComplete,
  kTrustsEstimate,  // it holds if the puzzle's `estimate` is never too high
  kNone,
};

enum class Limit : std::uint8_t { kTime, kMemory, kStop };

struct Result {
  Outcome outcome = Outcome::kGaveUp;
  Proof proof = Proof::kNone;
  std::vector<Step> steps;  // the solution; with kMistake, the moves that lead to the mistake
  std::int64_t cost = 0;    // of the solution
  std::int64_t lower_bound =
      0;                       // with kSolved and kGaveUp: no solution costs less, if any `estimate` is right
  std::optional<Limit> limit;  // with kGaveUp
  std::optional<Error> error;  // with kMistake
};

// A compiled puzzle. Its copies are cheap, and are the same puzzle.
class Puzzle {
 public:
  const std::string& title() const;

  // In the order declared. A puzzle with no entities has none.
  std::vector<std::string> banks() const;

  State start() const;

  // Looks for a solution of the least cost.
  Result solve(const SolveOptions& options = {}) const;

 private:
  friend class Core;
  explicit Puzzle(std::shared_ptr<Core> core) : core_(std::move(core)) {}

  std::shared_ptr<Core> core_;
};

struct CompileOptions {
  std::map<std::string, std::string> params;  // each as after `-D name=`: {{"discs", "5"}}
  std::string name = "puzzle";                // as errors show it; also the default title
  std::string folder;                         // what `use "file.river"` starts from; default: the current one
};

// Either a puzzle or at least one error.
struct Compiled {
  std::optional<Puzzle> puzzle;
  std::vector<Error> errors;
};

// `compile("use hanoi(discs = 5)")` gives a standard module.
Compiled compile(const std::string& text, const CompileOptions& options = {});

}  // namespace river_api

namespace river {
using namespace river_api;  // NOLINT(google-build-using-namespace): these are river's public names
}

template <>
struct std::hash<river_api::State> {
  std::size_t operator()(const river_api::State& state) const noexcept { return state.hash(); }
};
