// Any bytes as a plan, read and played against puzzles of both layers.
#include "cli/play/plan.h"

#include <sstream>
#include <string>
#include <vector>

#include "cli/play/replay.h"
#include "cli/session/console.h"
#include "compiler/compile.h"
#include "tests/fuzz/fuzz.h"

namespace river::fuzzing {
namespace {

// Between them: names, counts, families, several boats and banks, and labels of every shape.
std::vector<Compiled> compile_puzzles() {
  std::vector<Compiled> puzzles;
  for (const char* text : {
           R"(puzzle "Wolf, goat and cabbage"
              entities farmer, wolf, goat, cabbage
              boat holds 2 rowed by farmer
              wolf eats goat unless farmer
              goat eats cabbage unless farmer)",
           R"(banks near, island, far
              entities 3 monks/monk, wife[2], Zoë
              boat raft holds 2
              boat canoe holds 0..1
              var lit: bool = false
              move light { lit = not lit })",
           "use jugs",
           R"(var x: 0..9 = 0
              move step(d in ["R", "R'", "R2", "go up"]) as d { x = (x + len(d)) % 10 }
              move jump(to in 0..3) if x % 2 == 0 costs to as "{x} -> {to}" { x = to }
              goal x == 3)",
       }) {
    puzzles.push_back(compile({"puzzle", text}));
    require(puzzles.back().ok(), render(puzzles.back().errors));
  }
  return puzzles;
}

void try_plan(const Model& model, const std::string& text) {
  std::istringstream in(text);
  try {
    const output::Judgement judgement = cli::replay(model, cli::read_plan("-", in, model.title));
    require_printable(output::render(output::judgement_lines(model, judgement, {}), {}));
    output::judgement_json(judgement);
  } catch (const cli::UsageError& error) {
    require_printable(render(error.diagnostic));
  }
}

}  // namespace
}  // namespace river::fuzzing

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const std::vector<river::Compiled> puzzles = river::fuzzing::compile_puzzles();
  for (const river::Compiled& puzzle : puzzles) river::fuzzing::try_plan(puzzle.model, {data, data + size});
  return 0;
}
