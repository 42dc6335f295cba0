#include <string>

#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {
namespace {

// Solvable where the stride divides 35, so a larger one is not easier.
constexpr const char* kStrides = R"(puzzle "Strides"
param stride = 0
param name = "x"
never stride < 1 because "a stride of {stride} goes nowhere"
var x: 0..35 = 0
move go if x + stride <= 35 { x += stride }
goal x == 35
)";

std::string least_stride(const std::string& range, const std::string& puzzle = kStrides) {
  return transcript({"least", "-", "stride", "--range", range}, puzzle);
}

void check_shows(const std::string& text, const std::string& part, int exit) {
  INFO(text);
  CHECK(text.find(part) != std::string::npos);
  CHECK(text.ends_with("[exit " + std::to_string(exit) + "]"));
}

TEST_CASE("least tries each value in order") {
  CHECK(least_stride("8..64") == R"(
Strides: stride = 35 is the least in 8..64 that is solvable.
It is solved in 1 move, the fewest possible.

     start   x = 0
  1. go      x = 35
[exit 0])");
  check_shows(least_stride("2..64"), "stride = 5 is the least in 2..64", 0);
  check_shows(least_stride("8..34"), "Strides: no solution for any stride in 8..34.\n", 1);
  check_shows(transcript({"least", "-", "stride"}, kStrides), "stride = 1 is the least in 1..64", 0);
}

TEST_CASE("least skips the values that the puzzle refuses") {
  check_shows(least_stride("-2..9"), "\nSkipped -2..0; at -2: a stride of -2 goes nowhere.\n", 0);
  const std::string unsafe = std::string(kStrides) + "never x == 0 and stride == 5 because \"unlucky\"\n";
  check_shows(least_stride("2..9", unsafe), "stride = 7 is the least", 0);
  check_shows(least_stride("2..9", unsafe), "\nSkipped 5: the start is unsafe: unlucky.\n", 0);
  check_shows(least_stride("-2..0"), "every `stride` in -2..0 is refused", 2);
}

TEST_CASE("any other mistake ends least, and names the value") {
  check_shows(least_stride("2..9", std::string(kStrides) + "const k = 6 / (stride - 3)"),
              "this is with `stride = 3`", 2);
  check_shows(least_stride("2..9", std::string(kStrides) + "move on if stride == 4 { x += 40 }"),
              "this is with `stride = 4`", 2);
}

TEST_CASE("least says what it proved before giving up") {
  const std::string puzzle =
      "param n = 1\nvar x: 0..1000000000000 = 0\nmove up if n > 5 and x < 1000000000000 { x += 1 }\n"
      "goal x == 1000000000000";
  check_shows(transcript({"least", "-", "n", "--timeout", "1"}, puzzle),
              "ran out of time at n = 6.\nNone of 1..5 is solvable.\n", 3);
  // The limit is on the whole, however quick each value is.
  check_shows(transcript({"least", "-", "stride", "--range", "36..1000000000", "--timeout", "0.05", "--json"},
                         kStrides),
              R"("limit":"time","lower_bound":)", 3);
}

TEST_CASE("least as JSON") {
  check_shows(
      transcript({"least", "-", "stride", "--range=0..9", "--json"}, kStrides),
      R"({"result":"found","title":"Strides","param":"stride","range":[0,9],"value":1,"cost":35,)"
      R"("moves":35,"skipped":[{"from":0,"to":0,"reason":"a stride of 0 goes nowhere"}],"proof":"complete",)",
      0);
  check_shows(transcript({"least", "-", "stride", "--range", "2..4", "--json"}, kStrides),
              R"({"result":"unsolvable",)", 1);
}

TEST_CASE("least needs a param that is a number, and a range") {
  check_shows(transcript({"least", "missionaries", "rom"}), "did you mean `room`?", 2);
  check_shows(transcript({"least", "-", "name"}, kStrides), "`name` is not a number\nhelp: try `stride`", 2);
  check_shows(transcript({"least", "missionaries"}), "needs a puzzle and one of its params", 2);
  check_shows(transcript({"least", "missionaries", "room", "1..4"}), "write `--range 1..4`", 2);
  for (const char* range : {"9..2", "5", "1..", "a..b", "1..99999999999999999999"})
    check_shows(least_stride(range), "`--range` takes a range of whole numbers", 2);
}

}  // namespace
}  // namespace river::testing
