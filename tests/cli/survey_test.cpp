#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {

namespace {

constexpr const char* kChain = R"(puzzle "Chain"
param last = 2
var x: 0..last = 0
move up if x < last { x += 1 }
)";

}  // namespace

TEST_CASE("rings lists the states of a small puzzle") {
  CHECK(transcript({"rings", "-"}, kClassic) == R"(
Classic: 10 states in 8 rings, up to 7 crossings from the start.

  ring  states
     0       1
     1       1
     2       1
     3       2
     4       2
     5       1
     6       1
     7       1

                 left                     | right
  ring 0         farmer wolf goat cabbage |
  ring 1                wolf      cabbage | farmer      goat
  ring 2         farmer wolf      cabbage |             goat
  ring 3                wolf              | farmer      goat cabbage
                                  cabbage | farmer wolf goat
  ring 4         farmer wolf goat         |                  cabbage
                 farmer      goat cabbage |        wolf
  ring 5                     goat         | farmer wolf      cabbage
  ring 6         farmer      goat         |        wolf      cabbage
  ring 7  goal                            | farmer wolf goat cabbage
[exit 0])");
  CHECK(transcript({"rings", "-", "-D", "last=1"}, std::string(kChain) + "show \"{x}\\n=\"\ngoal x == 1") ==
        R"(
Chain: 2 states in 2 rings, up to 1 move from the start.

  ring  states
     0       1
     1       1

  ring 0: 1 state
    0
    =

  ring 1: 1 state
    1
    =
    goal
[exit 0])");
}

TEST_CASE("rings draws bars on a terminal") {
  CHECK(transcript({"rings", "pancakes", "-D", "pile=5,4,3,2,1"}, "", {.terminal = true, .width = 40}) == R"(
Pancakes: 120 states in 6 rings, up to 5 moves from the start.

  ring  states
     0       1  ▌
     1       4  ██
     2      12  ██████
     3      35  █████████████████▌
     4      48  ████████████████████████
     5      20  ██████████
[exit 0])");
}

TEST_CASE("thousands of rings are added up in groups") {
  const std::string text = transcript({"rings", "-", "-D", "last=10000"}, kChain);
  CHECK(text.starts_with(R"(
Chain: 10,001 states in 10,001 rings, up to 10,000 moves from the start.

           rings  states
        0 to 199     200
)"));
  CHECK(text.ends_with(R"(
  9,800 to 9,999     200
          10,000       1

A row adds up 200 rings. --json lists every ring.
[exit 0])"));
}

TEST_CASE("rings as JSON") {
  CHECK(transcript({"rings", "-", "--json"}, kChain) == R"(
{"result":"complete","title":"Chain","states":3,"rings":[1,1,1],"members":[[{"x":0}],[{"x":1}],[{"x":2}]],"farthest":{"x":2},"search":{"strategy":"bfs","symmetry":false,"stored":3,"seconds":0}}
[exit 0])");
}

TEST_CASE("explain") {
  const auto before_search = [](const std::string& text) { return text.substr(0, text.find("\nSearch\n")); };
  CHECK(before_search(transcript({"explain", "-"}, kClassic)) == R"(
Classic

State: 4 bits, 16 possible states
  field    values  bits
  farmer        2     1
  wolf          2     1
  goat          2     1
  cabbage       2     1
  `boat` needs no field: it is always with `farmer`.

Rules
  wolf eats goat unless farmer
  goat eats cabbage unless farmer

Moves: each costs 1
  boat  2 routes

Symmetry: not used, as the search is small
  wolf and cabbage are interchangeable
)");
  CHECK(before_search(transcript({"explain", "-"}, std::string(kChain) + R"(var wall: 0..9 = 0
var lamp[100]: bool = false
move flip(i in 1..100) costs i { lamp[i] = not lamp[i] })")) == R"(
Chain

Params
  last = 2

State: 102 bits, about 3.8 × 10^30 possible states
  field                values  bits
  x                         3     2
  wall                      1     0  never changes
  lamp[1] … lamp[100]       2     1  each of 100

Rules: none

Moves: with costs
  up    1 move
  flip  100 moves
)");
  CHECK(transcript({"explain", "-"}, kClassic).find("\n  strategy     bfs: every move costs 1") !=
        std::string::npos);

  const std::string json = transcript({"explain", "-", "--json"}, kChain);
  CHECK(json.substr(0, json.find("\"reason\"")) == R"(
{"title":"Chain","params":{"last":2},"bits":2,"possible_states":3,"fields":[{"name":"x","values":3,"bits":2}],"rules":[],"moves":[{"name":"up","count":1}],"proved":[],"search":{"strategy":"bfs",)");
}

}  // namespace river::testing
