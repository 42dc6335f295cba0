#include <string>

#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {
namespace {

// Its one solution plays the first two labels in turn.
std::string zigzag(const std::string& labels, int moves = 8) {
  return "const names = words(\"" + labels + "\")\nvar x: 0..20 = 0\n" +
         "move go(i in 1..len(names)) as names[i] if x < 20 and x % 2 == i - 1 { x += 1 }\ngoal x == " +
         std::to_string(moves);
}

TEST_CASE("many short labels also print on one line, which the judge reads back") {
  const Scratch scratch;
  for (const auto& [labels, line] : {std::pair<std::string, std::string>{"u R", "uRuRuRuR"},
                                     {"R U2", "R U2 R U2 R U2 R U2"},
                                     {"R U RU", "R U R U R U R U"},
                                     {"1 12", "1 12 1 12 1 12 1 12"},
                                     {"A+1 F'", "A+1 F' A+1 F' A+1 F' A+1 F'"}}) {
    scratch.write("zigzag.river", zigzag(labels));
    const std::string whole = transcript({"zigzag.river"});
    INFO(whole);
    CHECK(whole.ends_with("\n\n" + line + "\n[exit 0]"));
    for (const std::string& plan : {line, whole.substr(0, whole.rfind("[exit"))}) {
      CHECK(transcript({"judge", "zigzag.river", "-"}, plan) ==
            "\nzigzag: the plan is right. It reaches the goal in 8 moves, the fewest possible.\n[exit 0]");
    }
  }
}

TEST_CASE("few steps, long labels and signs get no such line") {
  CHECK(transcript({"-"}, zigzag("u R", 7)).ends_with("x = 7\n[exit 0]"));
  CHECK(transcript({"-"}, zigzag("u right")).ends_with("x = 8\n[exit 0]"));
  CHECK(transcript({"-"}, zigzag("u #")).ends_with("x = 8\n[exit 0]"));
}

}  // namespace
}  // namespace river::testing
