#include <string>

#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {
namespace {

constexpr const char* kFourMonks = R"(entities 4 monks/monk, 4 ogres/ogre
boat holds 2
ogres eat monks if count(ogres) > count(monks)
)";

bool says(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

TEST_CASE("an unsolvable puzzle shows the changes that help, and the closest state") {
  const std::string text = transcript({"-"}, kFourMonks);
  INFO(text);
  CHECK(says(text, "It becomes solvable if the boat holds 3 (9 crossings).\n"));
  CHECK(says(text, "Or if `ogres eat monks if count(ogres) > count(monks)` is dropped (13 crossings).\n"));
  CHECK(says(text, "The closest it gets to the goal:"));
  CHECK(text.ends_with("[exit 1]"));
}

TEST_CASE("the least boat by weight is found") {
  CHECK(says(transcript({"-"}, "entities ann(kg = 70), bob(kg = 95)\nboat holds 60 by kg"),
             "It becomes solvable if the boat holds 165 by kg (1 crossing)."));
}

TEST_CASE("another rower is tried") {
  CHECK(
      says(transcript({"-"}, "entities ann, bob, cat\nboat holds 2 rowed by ann\nnever aboard: ann and cat"),
           "if bob can row too (3 crossings)"));
}

TEST_CASE("another rower is tried from a start in letters") {
  CHECK(says(transcript({"-", "--start", "LLL"},
                        "entities ann, bob, cat\nboat holds 2 rowed by ann\nnever aboard: ann and cat"),
             "if bob can row too (3 crossings)"));
}

TEST_CASE("a rule in a loop is dropped as one") {
  const std::string puzzle =
      "var x: 0..5 = 0\nmove up if x < 5 { x += 1 }\nfor i in 2..3 { never x == i }\ngoal x == 5";
  CHECK(says(transcript({"-"}, puzzle), "It becomes solvable if `never x == i` is dropped (5 moves)."));
}

TEST_CASE("changes are called useless only where that is proved") {
  const std::string steps = "var x: 0..4 = 0\nnever x == 2\ngoal x == 3\n";
  CHECK(says(transcript({"-"}, steps + "move up if x < 4 { x += 2 }"),
             "It stays unsolvable without any one rule."));
  // Without its rule, this one runs out of the domain.
  const std::string broken = transcript({"-"}, steps + "move up { x += 2 }");
  CHECK(broken.ends_with("[exit 1]"));
  CHECK_FALSE(says(broken, "solvable"));

  const std::string endless = transcript({"-", "--timeout", "0.2"}, std::string(kEndless) + "never x == 2");
  CHECK(says(endless, "Time ran out with 1 of 1 single change not settled."));
  CHECK_FALSE(says(endless, "solvable"));
}

TEST_CASE("JSON looks for changes only when asked") {
  CHECK_FALSE(says(transcript({"-", "--json"}, kFourMonks), R"("why")"));
  CHECK(says(transcript({"-", "--json", "--why"}, kFourMonks),
             R"("why":{"solvable_if":[{"change":"the boat holds 3","cost":9,"moves":9},)"));
}

}  // namespace
}  // namespace river::testing
