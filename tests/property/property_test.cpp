// Invents puzzles, and checks that every way of searching them agrees with a naive search.
//
//   RIVER_SEED    the first seed; each puzzle has its own, so `RIVER_SEED=n RIVER_COUNT=1` repeats one
//   RIVER_COUNT   how many puzzles of each kind
//   RIVER_STATES  the most states that a puzzle may have
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "compiler/compile.h"
#include "runtime/search/search.h"
#include "tests/property/invented.h"
#include "tests/property/naive.h"
#include "tests/support/catch.h"

namespace river::property {
namespace {

constexpr std::uint64_t kMostListedSolutions = 100;
// A forced bitset takes a share of the memory limit, and clearing a large one is slow.
constexpr std::uint64_t kMemory = 1 << 30;

std::uint64_t setting(const char* name, std::uint64_t usual) {
  const char* text = std::getenv(name);
  return text ? std::stoull(text) : usual;
}

void flatten(const Datum& datum, Position& position) {
  if (const auto* items = std::get_if<std::vector<Datum>>(&datum.value)) {
    for (const Datum& each : *items) flatten(each, position);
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

// Every instruction set with both kinds of set. The other choices vary from puzzle to puzzle.
std::vector<SearchOptions> forced_options(Dice& dice) {
  std::vector<SearchOptions> all;
  for (const std::string& target : vector_targets()) {
    for (const SetKind set : {SetKind::kBitset, SetKind::kHash}) {
      SearchOptions options{.threads = static_cast<unsigned>(dice.between(1, 3)), .set = set};
      options.vector_target = target;
      options.as_if_large = !dice.one_in(4);
      options.bytes = kMemory;
      if (dice.one_in(2)) options.most_unrolled_loads = 0;
      all.push_back(options);
    }
  }
  return all;
}

std::string spell_options(const SearchOptions& options) {
  return fmt::format("{}, {}, {} threads{}, loads {}", options.vector_target,
                     options.set == SetKind::kHash ? "hash set" : "bitset", options.threads,
                     options.as_if_large ? ", as if large" : "",
                     options.most_unrolled_loads ? "never unrolled" : "as usual");
}

struct Trial {
  const Invented& puzzle;
  const Truth& truth;
  const Model& model;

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

  void check_best(const Path& path) const {
    Number cost = 0;
    for (const Step& step : path) cost += step.cost;
    REQUIRE(cost == truth.best->cost);
    REQUIRE(path.size() == truth.best->moves);
    REQUIRE(puzzle.is_goal(replay(path)));
  }

  void check_rings(const SearchOptions& options) const {
    std::vector<std::uint64_t> sizes;
    for (const auto& ring : truth.rings) sizes.push_back(ring.size());
    REQUIRE(rings(model, 0, options).sizes == sizes);
  }

  void check_members() const {
    const RingsResult found = rings(model, 500);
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
    REQUIRE_FALSE(found.limit);
    REQUIRE(found.path.has_value() == truth.best.has_value());
    if (!found.path) return {};
    REQUIRE(found.cost == truth.best->cost);
    if (count && truth.best->solutions) REQUIRE(found.solutions == std::to_string(*truth.best->solutions));
    check_best(*found.path);
    return actions_of(*found.path);
  }

  void check_listing() const {
    if (!truth.best) return;
    const std::uint64_t wanted =
        std::min(truth.best->solutions.value_or(kMostListedSolutions), kMostListedSolutions);
    std::set<std::vector<Action>> listed;
    solve(model, {.each_solution = [&](const Path& path) {
            check_best(path);
            REQUIRE(listed.insert(actions_of(path)).second);
            return listed.size() < kMostListedSolutions;
          }});
    REQUIRE(listed.size() == wanted);
  }

  void check_slip(const SearchOptions& options) const {
    try {
      rings(model, 0, options);
      FAIL("the mistake in this puzzle went unnoticed");
    } catch (const FaultError& error) {
      const Position end = replay(error.fault.path);
      REQUIRE_THROWS_AS(puzzle.options(end), Slip);
    }
  }

  void check(Dice& dice) const {
    REQUIRE(position_of(model, model.start) == puzzle.start);
    std::vector<Action> usual;
    if (!truth.slips) {
      check_rings({});
      check_members();
      usual = check_solve(false, {});
      check_listing();
    }
    for (const SearchOptions& options : forced_options(dice)) {
      INFO(spell_options(options));
      if (truth.slips) {
        check_slip(options);
        continue;
      }
      check_rings(options);
      const bool is_the_usual_solution = check_solve(dice.one_in(2), options) == usual;
      REQUIRE(is_the_usual_solution);
    }
  }
};

// Rolls until the puzzle is small enough for the naive search, and seldom trivial.
std::pair<Invented, Truth> worthy_puzzle(Invented (*invent)(Dice&), Dice& dice) {
  const std::uint64_t most_states = setting("RIVER_STATES", dice.one_in(20) ? 45'000 : 3'000);
  while (true) {
    Invented puzzle = invent(dice);
    if (!puzzle.safe_start) continue;
    std::optional<Truth> truth = search_naively(puzzle, most_states);
    if (!truth) continue;
    const bool dull = truth->rings.size() < 4 || !truth->best || truth->best->moves < 2;
    if (!dull || dice.one_in(6)) return {std::move(puzzle), std::move(*truth)};
  }
}

void check_invented(Invented (*invent)(Dice&), std::uint64_t usual_count) {
  const std::uint64_t first = setting("RIVER_SEED", 1);
  const std::uint64_t count = setting("RIVER_COUNT", usual_count);
  std::uint64_t refused = 0;
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    Dice dice(seed);
    const auto [puzzle, truth] = worthy_puzzle(invent, dice);
    INFO("RIVER_SEED=" << seed << "\n" << puzzle.text);
    const Compiled compiled = compile({"invented.river", puzzle.text});
    // A mistake that reads no state is found while compiling, even in a move that is never possible.
    if (puzzle.may_slip && !compiled.ok() && ++refused <= 2 + count / 5) continue;
    if (!compiled.ok()) FAIL(render(compiled.errors));
    Trial{puzzle, truth, compiled.model}.check(dice);
  }
}

TEST_CASE("crossings") { check_invented(invent_crossing, 100); }
TEST_CASE("arithmetic") { check_invented(invent_arithmetic, 150); }
TEST_CASE("shuffles") { check_invented(invent_shuffle, 40); }
TEST_CASE("sliding") { check_invented(invent_sliding, 15); }
TEST_CASE("dials") { check_invented(invent_dials, 40); }
TEST_CASE("counters") { check_invented(invent_counters, 30); }
TEST_CASE("pouring") { check_invented(invent_pouring, 25); }

}  // namespace
}  // namespace river::property
