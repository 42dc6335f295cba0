#include <set>
#include <unordered_set>

#include "river/river.h"
#include "tests/support/catch.h"

namespace {

constexpr const char* kClassic = R"(entities farmer, wolf, goat, cabbage
boat holds 2 rowed by farmer
wolf eats goat unless farmer
goat eats cabbage unless farmer
)";

river::Puzzle puzzle_of(const std::string& text, const river::CompileOptions& options = {}) {
  const river::Compiled compiled = river::compile(text, options);
  INFO((compiled.errors.empty() ? "" : compiled.errors[0].report));
  REQUIRE(compiled.puzzle);
  return *compiled.puzzle;
}

template <class Set>
std::size_t count_states(const river::Puzzle& puzzle) {
  Set seen{puzzle.start()};
  for (std::vector<river::State> open{puzzle.start()}; !open.empty();) {
    const std::vector<river::Step> steps = open.back().moves();
    open.pop_back();
    for (const river::Step& step : steps) {
      if (seen.insert(step.state).second) open.push_back(step.state);
    }
  }
  return seen.size();
}

std::vector<std::int64_t> numbers_in(const river::Value& list) {
  std::vector<std::int64_t> numbers;
  for (const river::Value& item : std::get<std::vector<river::Value>>(list.data)) {
    numbers.push_back(std::get<std::int64_t>(item.data));
  }
  return numbers;
}

}  // namespace

TEST_CASE("a solution is a chain of legal moves that ends in a goal") {
  const river::Puzzle puzzle = puzzle_of("use bridge-and-torch");
  const river::Result result = puzzle.solve();
  CHECK(result.outcome == river::Outcome::kSolved);
  CHECK(result.proof == river::Proof::kComplete);
  CHECK(result.lower_bound == result.cost);
  REQUIRE(result.steps.size() == 5);

  river::State state = puzzle.start();
  std::int64_t cost = 0;
  for (const river::Step& step : result.steps) {
    CHECK_FALSE(state.is_goal());
    int matches = 0;
    for (const river::Step& move : state.moves()) {
      matches += move.label == step.label && move.cost == step.cost && move.state == step.state ? 1 : 0;
    }
    CHECK(matches == 1);
    state = step.state;
    cost += step.cost;
  }
  CHECK(state.is_goal());
  CHECK(cost == result.cost);
}

TEST_CASE("params change the puzzle") {
  const std::string text = "param n = 3\nuse missionaries(n = n)";
  CHECK(puzzle_of(text).solve().cost == 11);
  const river::Result four = puzzle_of(text, {.params = {{"n", "4"}}}).solve();
  CHECK(four.outcome == river::Outcome::kNoSolution);
  CHECK(four.proof == river::Proof::kComplete);
  CHECK_FALSE(river::compile(text, {.params = {{"m", "4"}}}).puzzle);
}

TEST_CASE("a file is used from the given folder") {
  const river::Puzzle puzzle =
      puzzle_of("use \"wolf-goat-cabbage.river\"", {.folder = RIVER_SOURCE_DIR "/examples"});
  CHECK(puzzle.title() == "Wolf, goat and cabbage");
}

TEST_CASE("a mistake in the text is a value with its place") {
  const river::Compiled compiled =
      river::compile(std::string(kClassic) + "wolf eats gaot unless farmer", {.name = "typo.river"});
  CHECK_FALSE(compiled.puzzle);
  REQUIRE(compiled.errors.size() == 1);
  const river::Error& error = compiled.errors[0];
  CHECK(error.message == "nothing is called `gaot`");
  CHECK(error.file == "typo.river");
  CHECK(error.line == 5);
  CHECK(error.column == 11);
  CHECK(error.report.find("did you mean `goat`?") != std::string::npos);
}

TEST_CASE("a mistake in a move comes with the way there") {
  const river::Result result = puzzle_of("var x: 0..2 = 1\nmove up { x += 1 }\ngoal x == 0").solve();
  REQUIRE(result.outcome == river::Outcome::kMistake);
  CHECK(result.error->line == 2);
  REQUIRE(result.steps.size() == 1);
  CHECK_THROWS_AS(result.steps[0].state.moves(), river::PuzzleError);
}

TEST_CASE("a label or a picture may go wrong too") {
  const std::string counter = "var x: 0..2 = 0\ngoal x == 2\nmove up if x < 2 ";
  const river::Puzzle label = puzzle_of(counter + "as \"{1 / x}\" { x += 1 }");
  CHECK(label.solve().outcome == river::Outcome::kMistake);
  CHECK_THROWS_AS(label.start().moves(), river::PuzzleError);
  CHECK_THROWS_AS(puzzle_of(counter + "{ x += 1 }\nshow \"{1 / x}\"").start().text(), river::PuzzleError);
}

TEST_CASE("a puzzle with no goal can be walked, but not solved") {
  const river::Puzzle puzzle = puzzle_of("var on: bool = false\nmove flip { on = not on }");
  CHECK(count_states<std::set<river::State>>(puzzle) == 2);
  CHECK_FALSE(puzzle.start().is_goal());
  CHECK(puzzle.solve().outcome == river::Outcome::kMistake);
}

TEST_CASE("an unsafe goal has no solution") {
  const std::string goal = "goal farmer at right and wolf at left and goat at left and cabbage at left";
  CHECK(puzzle_of(kClassic + goal).solve().outcome == river::Outcome::kNoSolution);
}

TEST_CASE("a search that gives up says why") {
  const river::Puzzle puzzle = puzzle_of("use hanoi(discs = 30)");
  const std::atomic<bool> stop = true;
  const river::Result late = puzzle.solve({.seconds = 0.05});
  CHECK(late.outcome == river::Outcome::kGaveUp);
  CHECK(late.proof == river::Proof::kNone);
  CHECK(late.limit == river::Limit::kTime);
  CHECK(late.steps.empty());
  CHECK(puzzle.solve({.bytes = 1000}).limit == river::Limit::kMemory);
  CHECK(puzzle.solve({.stop = &stop}).limit == river::Limit::kStop);
}

TEST_CASE("states are keys of either kind of set") {
  const river::Puzzle puzzle = puzzle_of("use hanoi(discs = 4)");
  CHECK(count_states<std::set<river::State>>(puzzle) == 81);
  CHECK(count_states<std::unordered_set<river::State>>(puzzle) == 81);
  CHECK(puzzle.start() != puzzle_of("use hanoi(discs = 4)").start());
}

TEST_CASE("a state outlives its puzzle, and shows its variables") {
  const river::State classic = puzzle_of(kClassic).start().moves().at(0).state;
  CHECK(std::get<std::string>(classic.variables().at("goat").data) == "right");
  CHECK(std::get<std::string>(classic.variables().at("wolf").data) == "left");
  CHECK(std::get<std::string>(classic.variables().at("boat").data) == "right");
  CHECK(classic.text() == "left         | right\nwolf cabbage | farmer goat\n");

  const river::Puzzle monks = puzzle_of("banks near, far\nentities 3 monks\nboat holds 2");
  CHECK(monks.banks() == std::vector<std::string>{"near", "far"});
  CHECK(numbers_in(monks.start().variables().at("monks")) == std::vector<std::int64_t>{3, 0});

  const river::Puzzle hanoi = puzzle_of("use hanoi(discs = 2)");
  CHECK(hanoi.banks().empty());
  CHECK(numbers_in(hanoi.start().variables().at("peg")) == std::vector<std::int64_t>{1, 1});
  CHECK(hanoi.start().text() == "|2 1  |     |\n");
}
