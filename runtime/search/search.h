// What every search is told, and what a search for a solution gives back.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/model/model.h"
#include "runtime/model/stepper.h"
#include "runtime/store/limit.h"

namespace river {

enum class SetKind : std::uint8_t { kBitset, kHash };

enum class Strategy : std::uint8_t { kAuto, kBfs, kBidirectional, kAstar, kIdastar };

// What is known about whether a path is a best one.
enum class Proof : std::uint8_t { kComplete, kTrustsEstimate, kNone };

// The strategy that was asked for cannot serve this puzzle.
struct StrategyError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The puzzle's `estimate` is more than the cost that is really left from the end of this path.
struct EstimateError : std::runtime_error {
  EstimateError(Path way, std::int64_t said, std::int64_t real)
      : std::runtime_error("the estimate is too high"),
        path(std::move(way)),
        estimate(said),
        cost_left(real) {}

  Path path;
  std::int64_t estimate;
  std::int64_t cost_left;
};

// Keeps tables between runs. A key says all that its table depends on, and may be long.
class TableCache {
 public:
  virtual ~TableCache() = default;

  // Fills the table, or returns false and leaves anything in it.
  virtual bool load(std::string_view key, std::span<std::uint8_t> table) = 0;
  virtual void store(std::string_view key, std::span<const std::uint8_t> table) = 0;
};

struct Progress {
  std::uint64_t ring = 0;
  std::int64_t cost = 0;  // nothing cheaper is a solution
  std::uint64_t states = 0;
  std::optional<double> most_states;  // where a bound is known
  std::uint64_t bytes = 0;
  double seconds = 0;
};

struct SearchOptions {
  Strategy strategy = Strategy::kAuto;  // for `solve`
  bool symmetry = true;
  TableCache* cache = nullptr;
  unsigned threads = 0;                           // 0: all that the process may use
  std::optional<double> seconds;                  // time limit
  std::optional<std::uint64_t> bytes;             // default: three quarters of what the process may use
  const std::atomic<bool>* interrupt{};           // stops the search once true
  std::function<void(const Progress&)> progress;  // called often, on the calling thread

  // The rest is chosen by the search unless a test or a benchmark forces it.
  std::optional<SetKind> set;
  std::string vector_target;  // one of vector_targets()
  std::optional<std::size_t> most_unrolled_loads;
  bool as_if_large = false;  // uses the methods for large searches, however small this one is
};

struct SearchStats {
  std::string strategy;
  std::uint64_t stored = 0;  // IDA* stores none, and counts those that it expands
  double seconds = 0;
  bool symmetry = false;  // whether one state was stored for all that are alike
};

struct SolveRequest {
  bool count = false;
  bool quick = false;  // any solution will do, if a best one is not found soon
  // Receives every best solution, in the order of their moves, until it returns false. It implies `count`.
  std::function<bool(const Path&)> each_solution;
  // Receives the result, complete with its count, just before the first of them.
  std::function<void(const struct SolveResult&)> before_solutions;
};

struct SolveResult {
  std::optional<Path> path;    // least cost, then fewest moves; none if unsolvable or given up
  std::optional<Limit> limit;  // set if it gave up
  std::int64_t cost = 0;       // of the path; after giving up, no solution costs less
  std::string solutions;       // in decimal, when counted
  std::string reason;          // why it is unsolvable, unless that is that all reachable states were searched
  Proof proof = Proof::kComplete;
  std::int64_t lower_bound = 0;  // with Proof::kNone, no solution costs less
  SearchStats stats;
};

}  // namespace river
