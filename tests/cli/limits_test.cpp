#include <csignal>
#include <fstream>
#include <sstream>

#include "cli/commands/commands.h"
#include "cli/session/run.h"
#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {

TEST_CASE("a search that runs out says what it proved") {
  const std::string solved = transcript({"-", "--timeout", "0.05"}, kEndless);
  CHECK(solved.starts_with("\nEndless: no answer. The search ran out of time after "));
  CHECK(solved.ends_with("\nhint: a longer --timeout lets the search go further\n[exit 3]"));

  const std::string json = transcript({"-", "--max-memory", "4M", "--json"}, kEndless);
  CHECK(json.starts_with(R"(
{"result":"limit","title":"Endless","proof":"none","limit":"memory","lower_bound":)"));
  CHECK(json.ends_with("[exit 3]"));

  const std::string rings = transcript({"rings", "-", "--timeout", "0.05"}, kEndless);
  CHECK(rings.starts_with("\nEndless: unfinished. The search ran out of time after "));
  CHECK(rings.ends_with("[exit 3]"));
}

TEST_CASE("Ctrl-C ends the search, not the program") {
  std::ostringstream out;
  cli::Console console({out, {}}, {out, {}});
  cli::Options options;
  options.search.progress = [](const Progress& progress) {
    if (progress.cost > 1) std::raise(SIGINT);
  };
  CHECK(cli::solve_command(compile({"endless", kEndless}), options, console) == cli::Exit::kUnknown);
  CHECK(out.str().starts_with("Endless: no answer. The search was interrupted after "));
  CHECK(out.str().find("\nAny solution takes at least ") != std::string::npos);
  CHECK(transcript({"-"}, kClassic).ends_with("[exit 0]"));
}

TEST_CASE("a full disk is an error, and ends a list of solutions") {
  std::istringstream in("var lit[14]: bool = false\nmove light(i in 1..14) { lit[i] = true }\ngoal all(lit)");
  std::ofstream full("/dev/full");
  std::ostringstream err;
  cli::Console console({full, {}}, {err, {}});
  CHECK(cli::run({"-", "--all"}, in, console) == cli::Exit::kMistake);
  CHECK(err.str() == "error: cannot write the results: no space left on device\n");
}

TEST_CASE("RIVER_VECTOR chooses the vector code") {
  const auto explain = [](const std::string& target) {
    std::istringstream in;
    std::ostringstream out;
    cli::Console console({out, {}}, {out, {}});
    cli::run({"explain", "hanoi"}, in, console, target);
    return out.str();
  };
  for (const std::string& target : vector_targets())
    CHECK(explain(target).ends_with("vector code  " + target + "\n"));
  CHECK(explain("abacus").starts_with("error: RIVER_VECTOR is `abacus`, which this machine cannot run\n"));
}

}  // namespace river::testing
