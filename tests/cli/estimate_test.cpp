// Results that trust an estimate or are not known to be best, as the command line shows them.
#include <sstream>
#include <string>

#include "cli/session/search_scope.h"
#include "compiler/compile.h"
#include "runtime/output/solution_text.h"
#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {
namespace {

constexpr const char* kWalk = R"(puzzle "Walk"
param far = 6
var x: 0..9 = 0
move on if x < 9 { x += 1 }
move back if x > 0 { x -= 1 }
goal x == far
)";

std::string walk_with(const std::string& lines) { return kWalk + lines + "\n"; }

void check_says(const std::string& text, const std::string& part) {
  INFO(text);
  CHECK(text.find(part) != std::string::npos);
}

std::string told(const Model& model, const SolveResult& result) {
  return output::render(output::solve_summary(model, result), {}) + output::solve_json(model, result, {});
}

TEST_CASE("A* and IDA* prove a best solution") {
  for (const std::string strategy : {"astar", "idastar"}) {
    const std::string json = transcript({"hanoi", "--strategy", strategy, "--json"});
    check_says(json, R"("cost":7,"moves":7,"proof":"complete")");
    check_says(json, R"("strategy":")" + strategy);
  }
}

TEST_CASE("every command says when it trusts an estimate") {
  const Scratch scratch;
  scratch.write("walk.river", walk_with("estimate abs(far - x)\nexpect moves == 6"));
  const std::string plan = "on; on; on; on; on; on";
  for (std::vector<std::string> words :
       std::vector<std::vector<std::string>>{{"solve", "walk.river"},
                                             {"test", "walk.river"},
                                             {"judge", "walk.river", "-"},
                                             {"least", "walk.river", "far", "--range=3..5"}}) {
    words.emplace_back("--strategy=astar");
    check_says(transcript(words, plan), ", trusting the puzzle's estimate");
    words.emplace_back("--json");
    check_says(transcript(words, plan),
               words[0] == "test" ? R"("trusts_estimate":["walk.river"])" : R"("proof":"trusts-estimate")");
  }
  check_says(transcript({"repl", "walk.river", "--strategy=astar"}, ":hint"),
             "away, trusting the puzzle's estimate.");
  check_says(transcript({"walk.river", "--strategy=bfs", "--json"}), R"("proof":"complete")");
}

TEST_CASE("a bound and a failure say what they rest on") {
  const Compiled puzzle = compile({"walk", walk_with("estimate abs(far - x)")});
  const std::string none = told(puzzle.model, {.proof = Proof::kTrustsEstimate});
  check_says(none, "no solution, trusting the puzzle's estimate.");
  check_says(none, R"("proof":"trusts-estimate")");
  const std::string bound =
      told(puzzle.model, {.limit = Limit::kTime, .cost = 4, .proof = Proof::kTrustsEstimate});
  check_says(bound, "at least 4 moves, trusting the puzzle's estimate.");
  check_says(bound, R"("proof":"trusts-estimate","limit":"time","lower_bound":4)");
}

TEST_CASE("a solution that is not known to be best comes with the lower bound") {
  const Compiled puzzle = compile({"walk", kWalk});
  SolveResult result = solve(puzzle.model);
  result.proof = Proof::kNone;
  result.lower_bound = 4;
  const std::string text = told(puzzle.model, result);
  check_says(text, "solved in 6 moves, not known to be the fewest.\nAny solution takes at least 4 moves.\n");
  check_says(text, R"("proof":"none","lower_bound":4,"start")");
}

TEST_CASE("an estimate that overshoots is an error that shows the state") {
  const std::string puzzle = walk_with("estimate if x == 4 then 7 else 0\nexpect moves == 6");
  for (const char* command : {"solve", "test"}) {
    const std::string text = transcript({command, "-", "--strategy=astar"}, puzzle);
    check_says(text, "error: the `estimate` is too high: it says 7 where the cost left is 2");
    check_says(text, "estimate if x == 4 then 7 else 0\n");
    check_says(text, "4. on      x = 4\n");
    CHECK(text.ends_with("[exit 2]"));
  }
  check_says(transcript({"-", "--strategy=astar", "--json"}, puzzle), R"("estimate":7,"cost_left":2})");

  check_says(transcript({"-", "--strategy=idastar"}, walk_with("estimate if x == 0 then 9 else 0")),
             "it says 9 where the cost left is 6");

  const Scratch scratch;
  scratch.write("plan", "on; on; on; on; on; on");
  const std::string verdict = transcript({"judge", "-", "plan", "--strategy=astar"}, puzzle);
  check_says(verdict, "It reaches the goal in 6 moves.\n[stderr]\nhint: the puzzle's `estimate` is too high");
}

TEST_CASE("an exact estimate leads straight across a plateau") {
  const std::string switches = R"(var on[40]: bool = false
move flip(i in 1..40) costs i { on[i] = not on[i] }
goal all(on)
estimate sum(if on[i] then 0 else i for i in 1..40)
)";
  check_says(transcript({"-", "--json", "--max-memory", "200M"}, switches), R"("cost":820,"moves":40)");
}

TEST_CASE("--quick solves, but neither counts nor lists") {
  check_says(transcript({"hanoi", "--quick"}), "solved in 7 moves");
  check_says(transcript({"repl", "hanoi"}, ":solve quick"), "solved in 7 moves");
  check_says(transcript({"repl", "hanoi"}, ":solve fast"), "`:solve` takes only `quick`");
  for (const std::string option : {"--count", "--all"})
    check_says(transcript({"hanoi", "--quick", option}), "`--quick` cannot go with `" + option);
}

TEST_CASE("a search that runs long or gives up offers --quick") {
  check_says(transcript({"-", "--timeout", "0.02"}, kEndless), "hint: --quick looks for any solution");
  CHECK(transcript({"-", "--timeout", "0.02", "--count"}, kEndless).find("--quick") == std::string::npos);

  std::ostringstream out;
  const cli::Console console({out, {}}, {out, {.terminal = true, .width = 80}});
  cli::SearchScope scope({}, console);
  scope.show_bound("--quick");
  scope.options().progress({.cost = 42, .states = 123'456'789, .bytes = 200 << 20, .seconds = 3});
  CHECK(out.str().ends_with("best is 42 or more, 123,456,789 states, 200 MiB; --quick takes any solution"));
}

}  // namespace
}  // namespace river::testing
