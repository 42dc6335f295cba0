// Invents puzzles, and checks that every way of searching them agrees with a naive search.
//
//   RIVER_SEED    the first seed; each puzzle has its own, so `RIVER_SEED=n RIVER_COUNT=1` repeats one
//   RIVER_COUNT   how many puzzles of each kind
//   RIVER_STATES  the most states that a puzzle may have
//   RIVER_TALLY   1 prints how many puzzles each method was really used on
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>

#include "compiler/compile.h"
#include "runtime/estimate/estimator.h"
#include "runtime/solve/solve.h"
#include "tests/property/estimates.h"
#include "tests/property/invented.h"
#include "tests/property/naive.h"
#include "tests/support/catch.h"

namespace river::property {
namespace {

constexpr std::uint64_t kMostListedSolutions = 100;
// A forced bitset takes a share of the memory limit, and clearing a large one is slow.
constexpr std::uint64_t kMemory = 1 << 28;
// IDA* keeps no states, so it may take for ever on a small puzzle.
constexpr double kIdastarSeconds = 0.03;
// Fewer puzzles than this say nothing about how often a method is used.
constexpr std::uint64_t kFewestForShares = 15;

std::uint64_t setting(const char* name, std::uint64_t usual) {
  const char* text = std::getenv(name);
  return text ? std::stoull(text) : usual;
}

void flatten(const Datum& datum, Position& position) {
  if (const auto* items = std::get_if<std::vector<Datum>>(&datum.value)) {
    for (const Datum& each : *items) flatten(each, position);
  } else if (const auto* truth = std::get_if<bool>(&datum.value)) {
    position.push_back(*truth ? 1 : 0);
  } else {
    position.push_back(std::get<std::int64_t>(datum.value));
  }
}

Position position_of(const Model& model, const State& state) {
  const StateView view = model.describer->view(state);
  Position position;
  for (const auto& counts : view.present) position.insert(position.end(), counts.begin(), counts.end());
  position.insert(position.end(), view.boat_banks.begin(), view.boat_banks.end());
  for (const auto& variable : view.variables) flatten(variable.value, position);
  return position;
}

std::vector<Action> actions_of(const Path& path) {
  std::vector<Action> actions;
  for (const Step& step : path) actions.push_back(step.action);
  return actions;
}

// Every strategy, with and without symmetry. The other choices vary from puzzle to puzzle.
std::vector<SearchOptions> methods(Dice& dice) {
  std::vector<SearchOptions> all;
  for (const Strategy strategy : {Strategy::kAuto, Strategy::kBfs, Strategy::kBidirectional}) {
    for (const bool symmetry : {true, false}) {
      SearchOptions options{.strategy = strategy, .symmetry = symmetry, .bytes = kMemory};
      options.as_if_large = (symmetry && strategy != Strategy::kBidirectional) || !dice.one_in(4);
      if (dice.one_in(2)) options.most_unrolled_loads = 0;
      all.push_back(options);
    }
  }
  return all;
}

// The searches that are led by a bound.
SearchOptions informed(Strategy strategy, Dice& dice) {
  SearchOptions options{.strategy = strategy, .symmetry = !dice.one_in(3), .bytes = kMemory};
  options.as_if_large = !dice.one_in(4);
  if (strategy == Strategy::kIdastar) options.seconds = kIdastarSeconds;
  return options;
}

// These choices may not even change which solution is printed.
SearchOptions on_any_machine(SearchOptions options, SetKind set, Dice& dice) {
  options.set = set;
  options.threads = static_cast<unsigned>(dice.pick<Number>({1, 1, 2, 3}));
  options.vector_target = dice.pick(vector_targets());
  return options;
}

std::string spell_options(const SearchOptions& options) {
  const std::map<Strategy, const char*> strategies{{Strategy::kAuto, "auto"},
                                                   {Strategy::kBfs, "bfs"},
                                                   {Strategy::kBidirectional, "bidirectional"},
                                                   {Strategy::kAstar, "astar"},
                                                   {Strategy::kIdastar, "idastar"}};
  return fmt::format("{}, symmetry {}, {}, {}, {} threads{}, loads {}", strategies.at(options.strategy),
                     options.symmetry ? "on" : "off", options.vector_target,
                     options.set == SetKind::kHash ? "hash set" : "bitset", options.threads,
                     options.as_if_large ? ", as if large" : "",
                     options.most_unrolled_loads ? "never unrolled" : "as usual");
}

// The strategies that really ran on a puzzle, and the aids that served them, such as "symmetry" or "tables".
using Used = std::set<std::string>;

// These prove the least cost, but not the fewest moves at that cost.
bool is_informed(const SearchStats& stats) {
  return stats.strategy == "astar" || stats.strategy == "idastar";
}

struct Trial {
  const Invented& puzzle;
  const Truth& truth;
  const Model& model;
  Used& used;

  void note(const SearchStats& stats, const SearchOptions& options) const {
    REQUIRE((options.symmetry || !stats.symmetry));
    if (stats.symmetry) used.insert("symmetry");
    used.insert(stats.strategy);
  }

  // Replays the path by the puzzle's own rules, and returns where it ends.
  Position replay(const Path& path) const {
    State before = model.start;
    Position position = puzzle.start;
    for (const Step& step : path) {
      const Option taken{model.describer->label(before, step.action), step.cost,
                         position_of(model, step.state)};
      CAPTURE(position, taken.label, taken.cost, taken.next);
      REQUIRE(taken.next != position);
      REQUIRE(std::ranges::any_of(puzzle.options(position), [&](const Option& legal) {
        return legal.next == taken.next && legal.cost == taken.cost &&
               (legal.label.empty() || legal.label == taken.label);
      }));
      before = step.state;
      position = taken.next;
    }
    return position;
  }

  // Returns what it costs.
  Number check_legal(const Path& path) const {
    REQUIRE(puzzle.is_goal(replay(path)));
    Number cost = 0;
    for (const Step& step : path) cost += step.cost;
    return cost;
  }

  void check_best(const Path& path) const {
    REQUIRE(check_legal(path) == truth.best->cost);
    REQUIRE(path.size() == truth.best->moves);
  }

  void check_rings(const SearchOptions& options) const {
    std::vector<std::uint64_t> sizes;
    for (const auto& ring : truth.rings) sizes.push_back(ring.size());
    const RingsResult found = rings(model, 0, options);
    note(found.stats, options);
    REQUIRE(found.sizes == sizes);
    REQUIRE(found.states == std::reduce(sizes.begin(), sizes.end()));
    if (found.farthest) {
      REQUIRE(std::ranges::count(truth.rings.back(), position_of(model, *found.farthest)) == 1);
    }
  }

  void check_members(const SearchOptions& options) const {
    const RingsResult found = rings(model, 500, options);
    for (std::size_t depth = 0; depth < found.members.size(); ++depth) {
      std::set<Position> members;
      for (const State& state : found.members[depth]) members.insert(position_of(model, state));
      REQUIRE(members == std::set<Position>(truth.rings[depth].begin(), truth.rings[depth].end()));
    }
  }

  // Returns the moves of the solution.
  std::vector<Action> check_solve(bool count, const SearchOptions& options) const {
    CAPTURE(count);
    const SolveResult found = solve(model, {.count = count}, options);
    note(found.stats, options);
    CAPTURE(found.stats.strategy, found.stats.symmetry, found.reason);
    REQUIRE_FALSE(found.limit);
    REQUIRE(found.path.has_value() == truth.best.has_value());
    if (!found.path) return {};
    REQUIRE(found.cost == truth.best->cost);
    REQUIRE(found.proof != Proof::kNone);
    if (!count && is_informed(found.stats)) {
      REQUIRE(check_legal(*found.path) == found.cost);
      return actions_of(*found.path);
    }
    if (count && truth.best->solutions) REQUIRE(found.solutions == std::to_string(*truth.best->solutions));
    check_best(*found.path);
    return actions_of(*found.path);
  }

  void check_listing(const SearchOptions& options) const {
    if (!truth.best) return;
    const std::uint64_t wanted =
        std::min(truth.best->solutions.value_or(kMostListedSolutions), kMostListedSolutions);
    std::set<std::vector<Action>> listed;
    solve(model,
          {.each_solution =
               [&](const Path& path) {
                 check_best(path);
                 REQUIRE(listed.insert(actions_of(path)).second);
                 return listed.size() < kMostListedSolutions;
               }},
          options);
    REQUIRE(listed.size() == wanted);
  }

  // Returns whether the search met a mistake, which must be a real one at the end of a real path.
  bool meets_slip(const std::function<void()>& search) const {
    try {
      search();
      return false;
    } catch (const FaultError& error) {
      const Position end = replay(error.fault.path);
      REQUIRE_THROWS_AS(puzzle.options(end), Slip);
      return true;
    }
  }

  void check_method(const SearchOptions& method, Dice& dice) const {
    const bool count = dice.one_in(2);
    const SetKind thorough_set = dice.one_in(2) ? SetKind::kBitset : SetKind::kHash;
    std::set<std::vector<Action>> printed;
    for (const SetKind set : {SetKind::kBitset, SetKind::kHash}) {
      const SearchOptions options = on_any_machine(method, set, dice);
      INFO(spell_options(options));
      const bool explores = options.strategy == Strategy::kBfs;
      if (truth.slips) {
        if (explores) REQUIRE(meets_slip([&] { rings(model, 0, options); }));
        meets_slip([&] { solve(model, {}, options); });
        continue;
      }
      if (explores) check_rings(options);
      printed.insert(check_solve(count, options));
      REQUIRE(printed.size() == 1);
      if (set != thorough_set) continue;
      if (explores) check_members(options);
      check_solve(!count, options);
      if (dice.one_in(3)) check_listing(options);
    }
  }

  // For a search that may give up, or settle for any solution. Returns its moves if it did neither.
  std::optional<std::vector<Action>> check_bounded(bool quick, const SearchOptions& options) const {
    const SolveResult found = solve(model, {.quick = quick}, options);
    CAPTURE(quick, found.stats.strategy, found.reason);
    if (found.limit) {
      REQUIRE(options.seconds);
      if (truth.best) REQUIRE(found.cost <= truth.best->cost);
      return std::nullopt;
    }
    note(found.stats, options);
    REQUIRE(found.path.has_value() == truth.best.has_value());
    if (!found.path) return std::vector<Action>();
    REQUIRE(check_legal(*found.path) == found.cost);
    if (found.proof == Proof::kTrustsEstimate) used.insert("estimate");
    REQUIRE(found.lower_bound <= truth.best->cost);
    if (found.proof == Proof::kNone) {
      REQUIRE(quick);
      REQUIRE(found.cost >= truth.best->cost);
      return std::nullopt;
    }
    REQUIRE(found.cost == truth.best->cost);
    return actions_of(*found.path);
  }

  void check_informed(Dice& dice) const {
    for (const Strategy strategy : {Strategy::kAstar, Strategy::kIdastar, Strategy::kAuto}) {
      const bool quick = strategy == Strategy::kAuto;
      const SearchOptions method = informed(strategy, dice);
      const SearchOptions one = on_any_machine(method, SetKind::kHash, dice);
      const SearchOptions other = on_any_machine(method, SetKind::kBitset, dice);
      INFO(spell_options(one));
      try {
        if (truth.slips) {
          meets_slip([&] { solve(model, {.quick = quick}, one); });
          continue;
        }
        const auto moves = check_bounded(quick, one);
        if (!moves || quick) continue;
        INFO("and then " << spell_options(other));
        if (const auto again = check_bounded(quick, other)) REQUIRE(*again == *moves);
        if (strategy == Strategy::kAstar && dice.one_in(3)) check_solve(true, one);
      } catch (const StrategyError&) {
        REQUIRE_FALSE(quick);
      }
    }
  }

  // No table may overshoot, or call a state dead from which a goal can be reached.
  void check_tables(Dice& dice) const {
    std::vector<State> states;
    for (const auto& ring : rings(model, UINT32_MAX, {.symmetry = false}).members) {
      states.insert(states.end(), ring.begin(), ring.end());
    }
    const SearchOptions options = on_any_machine(informed(Strategy::kAstar, dice), SetKind::kHash, dice);
    INFO("tables: " << spell_options(options));
    const auto bounds = table_estimates(model, states, options);
    if (bounds.empty()) return;
    REQUIRE(bounds.size() == states.size());
    for (std::size_t i = 0; i < states.size(); ++i) {
      if (!bounds[i]) used.insert("dead states");
      if (bounds[i] > 0) used.insert("tables");
      const Position position = position_of(model, states[i]);
      const auto left = truth.cost_left.find(position);
      if (left == truth.cost_left.end() || (bounds[i] && *bounds[i] <= left->second)) continue;
      FAIL(fmt::format("{} is {} from a goal, but the tables say {}", position, left->second,
                       bounds[i] ? std::to_string(*bounds[i]) : "that it is dead"));
    }
  }

  void check(Dice& dice) const {
    REQUIRE(position_of(model, model.start) == puzzle.start);
    if (!truth.slips) {
      check_rings({});
      check_solve(false, {});
      check_listing({});
    }
    for (const SearchOptions& method : methods(dice)) {
      if (!method.symmetry && dice.one_in(2)) continue;  // on most puzzles it is the same search again
      try {
        check_method(method, dice);
      } catch (const StrategyError&) {
        REQUIRE(method.strategy == Strategy::kBidirectional);
      }
    }
    if (!truth.slips) check_tables(dice);
    check_informed(dice);
  }
};

// Rolls until the puzzle is small enough for the naive search, and seldom trivial.
std::pair<Invented, Truth> worthy_puzzle(Invented (*invent)(Dice&), Dice& dice, bool unsolvable) {
  const std::uint64_t most_states = setting("RIVER_STATES", dice.one_in(40) ? 45'000 : 2'000);
  while (true) {
    Invented puzzle = invent(dice);
    if (!puzzle.safe_start) continue;
    std::optional<Truth> truth = search_naively(puzzle, most_states);
    if (!truth) continue;
    if (unsolvable && truth->best) continue;
    const bool dull = truth->rings.size() < 4 || (!unsolvable && (!truth->best || truth->best->moves < 2));
    if (!dull || dice.one_in(6)) return {std::move(puzzle), std::move(*truth)};
  }
}

// A method that was never used would pass every check, so each of `wanted` must serve a fair share.
void check_invented(Invented (*invent)(Dice&), std::uint64_t usual_count, const Used& wanted = {}) {
  const std::uint64_t first = setting("RIVER_SEED", 1);
  const std::uint64_t count = setting("RIVER_COUNT", usual_count);
  std::uint64_t refused = 0;
  std::uint64_t symmetric = 0;
  std::map<std::string, std::uint64_t> uses;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    Dice dice(seed);
    auto [puzzle, truth] = worthy_puzzle(invent, dice, wanted.contains("invariant") && seed % 3 == 0);
    if (seed % 4 == 1) puzzle.text += right_estimate(puzzle, truth, dice);
    INFO("RIVER_SEED=" << seed << "\n" << puzzle.text);
    const Compiled compiled = compile({"invented.river", puzzle.text});
    // A mistake that reads no state is found while compiling, even in a move that is never possible.
    if (puzzle.may_slip && !compiled.ok() && ++refused <= 2 + count / 5) continue;
    if (!compiled.ok()) FAIL(render(compiled.errors));
    Used used;
    Trial{puzzle, truth, compiled.model, used}.check(dice);
    puzzle.symmetric ? ++symmetric : used.erase("symmetry");
    for (const std::string& method : used) ++uses[method];
  }
  const std::string tally = fmt::format("{} puzzles, {} symmetric; used: {}", count, symmetric, uses);
  if (setting("RIVER_TALLY", 0) != 0) WARN(tally);
  // A cap on the states favours puzzles that are too small for some methods.
  if (count < kFewestForShares || setting("RIVER_STATES", 0) != 0) return;
  for (const std::string& method : wanted) {
    CAPTURE(tally, method);
    CHECK(uses[method] > (method == "symmetry" ? symmetric / 4 : count / 10));
  }
}

TEST_CASE("crossings") { check_invented(invent_crossing, 40); }
TEST_CASE("arithmetic") { check_invented(invent_arithmetic, 60); }
TEST_CASE("shuffles") { check_invented(invent_shuffle, 20, {"bidirectional", "astar", "idastar", "tables"}); }
TEST_CASE("twists") {
  check_invented(invent_twists, 20, {"bidirectional", "astar", "idastar", "beam", "tables", "estimate"});
}
TEST_CASE("sliding") {
  check_invented(invent_sliding, 18, {"bidirectional", "invariant", "astar", "idastar", "tables"});
}
TEST_CASE("warehouses") { check_invented(invent_warehouse, 20, {"astar", "tables", "dead states"}); }
TEST_CASE("dials") { check_invented(invent_dials, 30, {"bidirectional", "invariant"}); }
TEST_CASE("counters") { check_invented(invent_counters, 20, {"bidirectional"}); }
TEST_CASE("pouring") { check_invented(invent_pouring, 20); }
TEST_CASE("teams") { check_invented(invent_teams, 36, {"symmetry"}); }
TEST_CASE("tubes") { check_invented(invent_tubes, 15, {"symmetry"}); }
TEST_CASE("robots") { check_invented(invent_robots, 20, {"symmetry"}); }
TEST_CASE("towers") { check_invented(invent_towers, 20, {"symmetry", "bidirectional"}); }
TEST_CASE("boards") { check_invented(invent_board, 30, {"symmetry", "bidirectional"}); }
TEST_CASE("orbits") { check_invented(invent_orbits, 60, {"symmetry"}); }

}  // namespace
}  // namespace river::property
