// Symmetry, the search from both ends and proofs without a search, as the command line shows them.
#include <string>

#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {
namespace {

constexpr const char* kTriplets = "entities child[3]\nboat holds 2\n";

void check_output_has(const std::string& text, const std::string& part, int exit = 0) {
  INFO(text);
  CHECK(text.find(part) != std::string::npos);
  CHECK(text.ends_with("[exit " + std::to_string(exit) + "]"));
}

TEST_CASE("a strategy that is asked for is used, or says why it cannot be") {
  for (const std::string strategy : {"bfs", "bidirectional"}) {
    const std::string json = transcript({"hanoi", "--strategy", strategy, "--json"});
    check_output_has(json, R"("cost":7,)");
    check_output_has(json, R"("strategy":")" + strategy);
  }
  const std::string squares =
      "var x: 0..1000000000000 = 2\nmove square { x = x * x % 1000003 }\ngoal x % 2 == 1\nexpect solvable";
  for (const char* command : {"solve", "test"}) {
    check_output_has(transcript({command, "-", "--strategy", "bidirectional"}, squares),
                     "cannot be searched from both ends", 2);
  }
}

TEST_CASE("an invariant is the reason, and no closest state is sought") {
  const std::string tiles = "tiles=1,2,3,4,5,6,7,8,9,10,11,12,13,15,14,0";
  const std::string text = transcript({"sliding", "-Drows=4", "-Dcolumns=4", "-D", tiles});
  check_output_has(text, "no solution. ", 1);
  CHECK(text.find("were searched") == std::string::npos);
  CHECK(text.find("closest") == std::string::npos);
  check_output_has(transcript({"sliding", "-Drows=4", "-Dcolumns=4", "-D", tiles, "--json"}), R"("reason":")",
                   1);
}

TEST_CASE("explain names symmetries, and --no-symmetry turns them off") {
  check_output_has(transcript({"explain", "-"}, kTriplets), "\nSymmetry: ");
  check_output_has(transcript({"explain", "-", "--no-symmetry", "--json"}, kTriplets),
                   R"("symmetry_use":"not used, as asked")");
}

TEST_CASE("a merged map counts the states that each stands for") {
  const std::string text = transcript({"map", "-", "--merge", "--text"}, kTriplets);
  check_output_has(text, "6 states, ");
  check_output_has(text, "Alike states are merged.");
  check_output_has(text, "× 3");
  check_output_has(transcript({"map", "-", "--merge"}, kTriplets), "× 3");
  check_output_has(transcript({"map", "-", "--merge", "--json"}, kTriplets), R"("alike":3)");
  check_output_has(transcript({"map", "-", "--merge"}, kEndless + std::string("never x == 4")),
                   "no two states are alike");
}

TEST_CASE("--merge refuses what it cannot go with") {
  for (const char* option : {"--unreachable", "--no-symmetry", "-opage.html"})
    check_output_has(transcript({"map", "hanoi", "--merge", option}), "`--merge` cannot go with", 2);
}

}  // namespace
}  // namespace river::testing
