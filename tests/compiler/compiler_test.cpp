#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

#include "compiler/compile.h"
#include "runtime/model/letters.h"
#include "runtime/model/stepper.h"
#include "tests/support/catch.h"

namespace river {
namespace {

namespace fs = std::filesystem;

const std::string kClassic = R"(
entities farmer, wolf, goat, cabbage
boat holds 2 rowed by farmer
wolf eats goat unless farmer
goat eats cabbage unless farmer
)";

const std::string kMonks = R"(
param n = 3
entities n monks/monk, n ogres/ogre
boat holds 2
ogres eat monks if count(ogres) > count(monks)
)";

std::string contents(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

std::vector<fs::path> puzzles_in(const std::string& folder) {
  std::vector<fs::path> paths;
  for (const auto& entry : fs::directory_iterator(fs::path(RIVER_SOURCE_DIR) / folder)) {
    if (entry.path().extension() == ".river") paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  REQUIRE(!paths.empty());
  return paths;
}

Compiled compile_file(const fs::path& path) {
  return compile({path.filename().string(), contents(path), path.parent_path()});
}

Compiled valid(const std::string& text, const CompileOptions& options = {}) {
  Compiled compiled = compile({"test.river", text}, options);
  INFO(render(compiled.errors));
  REQUIRE(compiled.ok());
  return compiled;
}

std::string first_error(const std::string& text, const CompileOptions& options = {}) {
  const Compiled compiled = compile({"test.river", text}, options);
  return compiled.ok() ? "no error" : compiled.errors.front().message;
}

std::string why_not(const Compiled& puzzle, const Action& action) {
  return puzzle.model.describer->why_not(puzzle.model.start, action).value_or("possible");
}

std::string start_letters(const Compiled& puzzle) {
  const Describer& describer = *puzzle.model.describer;
  return state_letters(describer.scene(), describer.view(puzzle.model.start)).value_or("none");
}

// Each general move, and each crossing with up to two aboard.
std::vector<Action> some_actions(const Model& model) {
  std::vector<Action> actions;
  for (std::uint32_t move = 0; move < model.moves.size(); ++move) {
    const std::size_t entities = model.moves[move].choices.size();
    for (std::size_t first = 0; first <= entities; ++first) {
      for (std::size_t second = first; second <= entities; ++second) {
        Action& action = actions.emplace_back(Action{move, std::vector<std::int64_t>(entities)});
        if (first < entities) ++action.choices[first];
        if (second < entities) ++action.choices[second];
      }
    }
  }
  return actions;
}

TEST_CASE("each mistaken puzzle gives the whole report that is beside it") {
  for (const fs::path& path : puzzles_in("tests/compiler/errors")) {
    std::string report = render(compile_file(path).errors);
    const std::string folder = path.parent_path().string() + "/";
    for (auto at = report.find(folder); at != std::string::npos; at = report.find(folder)) {
      report.erase(at, folder.size());
    }
    const fs::path expected = fs::path(path).replace_extension(".txt");
    if (std::getenv("RIVER_REWRITE_ERRORS") != nullptr) std::ofstream(expected) << report;
    INFO(path);
    CHECK(!report.empty());
    CHECK(report == contents(expected));
  }
}

TEST_CASE("the Describer and the Model agree on what is possible and what is safe") {
  constexpr std::size_t kStates = 20;
  for (const std::string folder : {"tests/puzzles/language", "tests/puzzles/classic", "examples", "stdlib"}) {
    for (const fs::path& path : puzzles_in(folder)) {
      const Compiled puzzle = compile_file(path);
      INFO(path << "\n" << render(puzzle.errors));
      REQUIRE(puzzle.ok());
      const Describer& describer = *puzzle.model.describer;
      Stepper stepper(puzzle.model);
      const std::vector<Action> actions = some_actions(puzzle.model);
      std::vector<State> states{puzzle.model.start};
      int disagreements = 0;
      for (std::size_t next = 0; next < std::min(states.size(), kStates); ++next) {
        const State state = states[next];
        describer.show(state);
        for (const Action& action : actions) {
          const std::optional<Step> step = stepper.attempt(state, action);
          if (!step) {
            const bool may_change_nothing = !describer.crossing(action.move);
            if (!describer.why_not(state, action) && !may_change_nothing) ++disagreements;
            continue;
          }
          const bool safe = stepper.is_safe(step->state);
          if (describer.why_not(state, action) || describer.label(state, action).empty()) ++disagreements;
          if (describer.why_unsafe(step->state).has_value() == safe) ++disagreements;
          if (safe && std::ranges::count(states, step->state) == 0) states.push_back(step->state);
        }
      }
      CHECK(disagreements == 0);
    }
  }
}

TEST_CASE("the crossing layer takes few fields and one move for each route") {
  const Compiled classic = valid(kClassic);
  CHECK(classic.model.encoding.bits == 4);
  CHECK(classic.model.moves.size() == 2);
  CHECK(classic.model.title == "test");
  const Compiled monks = valid(kMonks);
  CHECK(monks.model.encoding.possible_states() == 32);
  CHECK(monks.model.moves[0].choices == std::vector<std::int64_t>{2, 2});
}

TEST_CASE("a crossing is labelled, and refused, in the puzzle's words") {
  const Compiled classic = valid(kClassic);
  CHECK(classic.model.describer->label(classic.model.start, {0, {1, 0, 1, 0}}) == "farmer, goat -> right");
  CHECK(why_not(classic, {0, {1, 0, 1, 0}}) == "possible");
  CHECK(why_not(classic, {0, {0, 0, 1, 0}}) == "nobody aboard can row");
  CHECK(why_not(classic, {0, {1, 1, 1, 0}}) == "the boat holds 2, not 3");
  CHECK(why_not(classic, {1, {1, 0, 0, 0}}) == "the boat is not on the right bank");
  CHECK(why_not(valid(kClassic, {.start = "LLRL"}), {0, {1, 0, 1, 0}}) == "goat is not on the left bank");
  CHECK(classic.model.describer->why_unsafe({1, 0, 0, 1}) == "wolf eats goat on the left bank");

  const Compiled monks =
      valid("entities 3 monks/monk, 3 ogres/ogre\nboat holds 3\nogres eat monks aboard if true");
  CHECK(monks.model.describer->label(monks.model.start, {0, {1, 2}}) == "1 monk, 2 ogres -> right");
  CHECK(why_not(monks, {0, {1, 2}}) == "ogres eat monks in the boat");
  CHECK(why_not(monks, {0, {0, 0}}) == "the boat cannot cross empty");
  CHECK(why_not(monks, {0, {4, 0}}) == "there are only 3 monks on the left bank");

  const Compiled heavy = valid("entities a(weight = 2), b(weight = 2)\nboat raft holds 3 by weight");
  CHECK(why_not(heavy, {0, {1, 1}}) == "the raft holds 3 by weight, not 4");
}

TEST_CASE("a move is refused by the part that fails, with its values") {
  const Compiled puzzle = valid(R"(
var peg[2]: 1..3 = 1
def clear(p, disc) = all(peg[smaller] != p for smaller in 1..disc - 1)
move lift(disc in 2..2) if peg[disc] == 1 and clear(1, disc) { peg[disc] = 2 }
move spend { let left = peg[1] - 1; require left > 0; peg[1] = left }
goal peg[2] == 2)");
  CHECK(puzzle.model.describer->label(puzzle.model.start, {0}) == "lift(2)");
  CHECK(why_not(puzzle, {0}) == "it needs peg[1] != 1, but peg[1] is 1");
  CHECK(why_not(puzzle, {1}) == "it needs left > 0, but left is 0");
}

TEST_CASE("a run-time mistake is a fault, which the Describer puts in words") {
  const auto [action, message] = GENERATE(table<std::string, std::string>({
      {"{ x -= 2 }", "`x` cannot be -1"},
      {"if x == 1 { x = 9 }", "`x` cannot be 9"},
      {"{ x = [1, 2][x - 1] }", "`[1, 2]` has no item 0"},
      {"{ a[x + 2] = true }", "`a` has no item 3"},
      {"{ x = 1 % (x - 1) }", "this divides by zero"},
      {"if x + 9223372036854775807 > 0 { x = 0 }", "this number is too large"},
      {"costs x - 2 { x = 0 }", "a cost is 0 or more, but this is -1"},
  }));
  const Compiled puzzle = valid("var x: 0..3 = 1\nvar a[2]: bool = false\ngoal x == 3\nmove m " + action);
  CHECK_THROWS_AS(Stepper(puzzle.model).steps(puzzle.model.start), FaultError);
  const Mistake mistake = puzzle.model.describer->mistake(puzzle.model.start, Action{0});
  CHECK(mistake.message == message);
  CHECK(mistake.line == 4);
}

TEST_CASE("variables are drawn as rows and grids") {
  const Compiled puzzle = valid(R"(
var turn: ["white", "black"] = "white"
var board[2, 2]: 0..15 = [1, 12, 13, 0]
var lit[["a", "b"]]: bool = [true, false]
goal lit["b"])");
  CHECK(puzzle.model.describer->draw_variables(puzzle.model.start) ==
        "turn = white\nboard =  1 12\n        13  0\nlit = a:# b:.");
  CHECK(evaluate(puzzle, "[turn, board[2]]", puzzle.model.start).spelling == R"(["white", [13, 0]])");
  CHECK(evaluate(puzzle, "bored", puzzle.model.start).errors.size() == 1);
}

TEST_CASE("-D reads its text by the type of the default") {
  const std::string text = "param n = 1\nparam s = \"a\"\nparam l = [1]\ndef twice(x) = 2 * x\ngoal true";
  const auto [name, typed, spelling] = GENERATE(table<std::string, std::string, std::string>({
      {"n", "2 + 3", "5"},
      {"n", "twice(4)", "8"},
      {"s", "R U' {x}", R"("R U' \{x}")"},
      {"s", "a\r\nb", R"("a\nb")"},
      {"l", "1,2,3", "[1, 2, 3]"},
      {"l", "1 -2 3", "[1, -2, 3]"},
      {"l", "7", "[7]"},
      {"l", "[n, 4]", "[1, 4]"},
  }));
  const Compiled puzzle = valid(text, {.params = {{name, typed}}});
  CHECK(std::ranges::find(puzzle.params, name, &ParamValue::name)->spelling == spelling);
}

TEST_CASE("-D reaches a module's param, and refuses what is not one") {
  CHECK(valid("use hanoi(discs = 2)", {.params = {{"discs", "4"}}}).model.fields.size() == 4);
  CHECK(first_error(kMonks, {.params = {{"m", "4"}}}) == "this puzzle has no param called `m`");
  CHECK(first_error(kMonks, {.params = {{"n", "true"}}}) ==
        "`n` should be a number, but this is true or false");
}

TEST_CASE("--start and --goal take statements or letters") {
  CHECK(start_letters(valid(kClassic, {.start = "RLRL"})) == "RLRL");
  CHECK(start_letters(valid(kClassic, {.start = "goat at right"})) == "LLRL");
  CHECK(start_letters(valid(kClassic, {.start = "boat at right"})) == "LLLLR");
  CHECK(start_letters(valid(kMonks)) == "none");
  CHECK(valid(kClassic, {.start = "LLLL", .goal = "RLLL"}).unsafe_goal == "wolf eats goat on the left bank");
  CHECK(!valid(kClassic, {.goal = "RLRL"}).unsafe_goal);
  const Compiled at_once = valid(kClassic, {.goal = "goat at left"});
  CHECK(Stepper(at_once.model).is_goal(at_once.model.start));
  CHECK(first_error(kClassic, {.start = "RLLL"}) == "the start is unsafe: wolf eats goat on the left bank");
  CHECK(first_error(kClassic, {.goal = "RLR"}) == "a state has 4 letters, but this has 3");
  CHECK(first_error(kClassic, {.goal = "RLXL"}) == "no bank begins with `X`");
  CHECK(first_error(kMonks, {.goal = "RR"}) == "the states of this puzzle have no letters");
}

TEST_CASE("a boat with no seat for a passenger gets a hint") {
  CHECK(valid(kClassic).hints.empty());
  CHECK(valid("entities farmer, goat\nboat holds 1 rowed by farmer")
            .hints.at(0)
            .starts_with("rowers take a seat"));
}

TEST_CASE("a module's estimate is kept only for its own moves and goal") {
  const fs::path folder = fs::path(RIVER_SOURCE_DIR) / "tests/puzzles/language/modules";
  const auto has_estimate = [&](const std::string& more) {
    return compile({"test.river", "use \"counter.river\"\n" + more, folder}).model.estimate.has_value();
  };
  CHECK(has_estimate("never x == 2"));
  CHECK(!has_estimate("move jump { x = top }"));
  CHECK(!has_estimate("goal x == 1"));
}

TEST_CASE("an expect line is checked against answers") {
  const Compiled puzzle = valid(kMonks + R"(
expect moves == 2 * n + 1 and solutions > 5 with n = n + 1
expect cost >= 0
expect not solvable or 10 / cost == 1)");
  REQUIRE(puzzle.expectations.size() == 3);
  const Expectation::Mentions mentions = puzzle.expectations[0].mentions;
  CHECK((mentions.moves && mentions.solutions && !mentions.states && !mentions.cost));
  const Compiled subject = compile_expectation(puzzle, 0);
  CHECK(subject.params.at(0).spelling == "4");
  CHECK(check_expectation(puzzle, 0, subject, {.moves = 9, .solutions = "99999999999999999999999"}).holds);
  const Verdict wrong = check_expectation(puzzle, 0, subject, {.moves = 9, .solutions = "5"});
  CHECK(!wrong.holds);
  CHECK(wrong.found == "moves is 9, solutions is 5");
  CHECK(!check_expectation(puzzle, 1, puzzle, {.solvable = false}).holds);
  CHECK(check_expectation(puzzle, 2, puzzle, {.solvable = false}).holds);
}

TEST_CASE("a function that nothing calls is checked for unknown names") {
  CHECK(first_error(kClassic + "def lonely() = gaot at left") == "nothing is called `gaot`");
  CHECK(first_error(kClassic + "def size(list) = lenn(list)") == "no function is called `lenn`");
  CHECK(first_error(kClassic + "def f(n) = sum(i + n for [i, j] in [[1, 2]] if here == left)") == "no error");
}

}  // namespace
}  // namespace river
