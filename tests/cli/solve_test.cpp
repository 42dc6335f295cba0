#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {

TEST_CASE("solve counts and lists the best solutions") {
  const std::string puzzle = "puzzle \"Pair\"\nentities ann, bob\nboat holds 0..1";
  CHECK(transcript({"solve", "-", "--all"}, puzzle) == R"(
Pair: solved in 3 crossings, the fewest possible.
There are 2 best solutions.

Solution 1 of 2
                      left           | right
     start            ann bob (boat) |
  1. ann -> right         bob        | ann     (boat)
  2. nobody -> left       bob (boat) | ann
  3. bob -> right                    | ann bob (boat)

Solution 2 of 2
                      left           | right
     start            ann bob (boat) |
  1. bob -> right     ann            |     bob (boat)
  2. nobody -> left   ann     (boat) |     bob
  3. ann -> right                    | ann bob (boat)
[exit 0])");
  CHECK(transcript({"solve", "-", "--count", "--goal", "ann at right"}, puzzle) == R"(
Pair: solved in 1 crossing, the fewest possible.
There is 1 best solution.

                    left           | right
     start          ann bob (boat) |
  1. ann -> right       bob        | ann (boat)
[exit 0])");
}

TEST_CASE("a start that is a goal") {
  CHECK(transcript({"-", "--start", "RRRR"}, kClassic) == R"(
Classic: already solved. The start is a goal.

             left | right
     start        | farmer wolf goat cabbage
[exit 0])");
}

TEST_CASE("an unsolvable puzzle says what was searched, and gives the compiler's advice") {
  CHECK(transcript({"jugs", "-D", "size=2,6", "-D", "target=5"}) == R"(
Water jugs: no solution. All 8 reachable states were searched.
[exit 1])");
  CHECK(transcript({"-"}, "entities farmer, goat\nboat holds 1 rowed by farmer") == R"(
<stdin>: no solution. All 2 reachable states were searched.
It becomes solvable if the boat holds 2 (1 crossing).

The closest it gets to the goal:

                     left | right
  after 1 crossing   goat | farmer
[stderr]
hint: rowers take a seat, so the boat has no room for a passenger: for a rower and one more, write `holds 2`
[exit 1])");
  CHECK(transcript({"-", "--start", "LLLL", "--goal", "RLLL"}, kClassic) == R"(
Classic: no solution. The goal is unsafe: wolf eats goat on the left bank.
[exit 1])");
}

TEST_CASE("a mistake met in the search comes with the moves that lead to it") {
  const std::string puzzle = "var x: 0..2 = 0\nmove up { x += 1 }\ngoal x == 5";
  CHECK(transcript({"-"}, puzzle) == R"(
[stderr]
error: `x` cannot be 3
  --> <stdin>:2:11
   |
 2 | move up { x += 1 }
   |           ^^^^^^
help: its domain is 0..2

This happens after 2 moves, on trying `up`:

     start   x = 0
  1. up      x = 1
  2. up      x = 2
[exit 2])");
  CHECK(transcript({"rings", "-"}, puzzle) == transcript({"-"}, puzzle));
  CHECK(transcript({"-", "--json"}, puzzle) == R"(
{"result":"error","errors":[{"message":"`x` cannot be 3","file":"<stdin>","line":2,"column":11}],"start":{"x":0},"steps":[{"move":"up","cost":1,"state":{"x":1}},{"move":"up","cost":1,"state":{"x":2}}],"move":"up"}
[exit 2])");
}

TEST_CASE("so does a mistake in a picture or a label") {
  const std::string puzzle = "var x: 0..3 = 0\ngoal x == 3\nmove up if x < 3 ";
  const std::string bad_show = puzzle + "{ x += 1 }\nshow \"{6 / (2 - x)}\"";
  CHECK(transcript({"-"}, bad_show) == R"(
[stderr]
error: this divides by zero
  --> <stdin>:4:8
   |
 4 | show "{6 / (2 - x)}"
   |        ^^^^^^^^^^^

This happens after 2 moves:

     start   x = 0
  1. up      x = 1
  2. up      x = 2
[exit 2])");
  CHECK(transcript({"rings", "-"}, bad_show) == transcript({"-"}, bad_show));
  CHECK(transcript({"-"}, puzzle + "as \"{6 / x}\" { x += 1 }") == R"(
[stderr]
error: this divides by zero
  --> <stdin>:3:23
   |
 3 | move up if x < 3 as "{6 / x}" { x += 1 }
   |                       ^^^^^

This happens at the start, on trying `up`:

     start   x = 0
[exit 2])");
}

TEST_CASE("solve as JSON") {
  const std::string puzzle = "puzzle \"Été\"\nentities ann, 2 hens/hen\nboat holds 3 costs 4";
  CHECK(transcript({"-", "--json", "--count"}, puzzle) == R"(
{"result":"solved","title":"Été","cost":4,"moves":1,"proof":"complete","solutions":"1","start":{"ann":"left","hens":{"left":2,"right":0},"boat":"left"},"steps":[{"move":"ann, 2 hens -> right","cost":4,"state":{"ann":"right","hens":{"left":0,"right":2},"boat":"right"},"from":"left","to":"right","boat":"boat","load":{"ann":1,"hens":2}}],"search":{"strategy":"bfs","symmetry":false,"stored":6,"seconds":0}}
[exit 0])");
  CHECK(transcript({"-", "--json", "--goal", "RLLL"}, kClassic) == R"(
{"result":"unsolvable","title":"Classic","proof":"complete","reason":"the goal is unsafe: wolf eats goat on the left bank","hints":[],"start":{"farmer":"left","wolf":"left","goat":"left","cabbage":"left","boat":"left"},"search":{"strategy":"none","symmetry":false,"stored":0,"seconds":0}}
[exit 1])");
  CHECK(transcript({"-", "--json", "--all"}, "var x: 0..1 = 0\nmove set(i in 1..2) { x = 1 }\ngoal x == 1") ==
        R"x(
{"all":[
[{"move":"set(1)","cost":1,"state":{"x":1}}],
[{"move":"set(2)","cost":1,"state":{"x":1}}]
],"result":"solved","title":"<stdin>","cost":1,"moves":1,"proof":"complete","solutions":"2","start":{"x":0},"steps":[{"move":"set(1)","cost":1,"state":{"x":1}}],"search":{"strategy":"bfs","symmetry":false,"stored":2,"seconds":0}}
[exit 0])x");
}

}  // namespace river::testing
