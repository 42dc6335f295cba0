// How the states of a solution are laid out.
#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {

TEST_CASE("a crossing puzzle is a table of banks") {
  CHECK(transcript({"-"}, kClassic) == R"(
Classic: solved in 7 crossings, the fewest possible.

                                left                     | right
     start                      farmer wolf goat cabbage |
  1. farmer, goat -> right             wolf      cabbage | farmer      goat
  2. farmer -> left             farmer wolf      cabbage |             goat
  3. farmer, wolf -> right                       cabbage | farmer wolf goat
  4. farmer, goat -> left       farmer      goat cabbage |        wolf
  5. farmer, cabbage -> right               goat         | farmer wolf      cabbage
  6. farmer -> left             farmer      goat         |        wolf      cabbage
  7. farmer, goat -> right                               | farmer wolf goat cabbage
[exit 0])");
}

TEST_CASE("margins give way so that the classic fits 80 columns") {
  CHECK(transcript({"-"}, kClassic, {.width = 80})
            .find("\n5. farmer, cabbage -> right              goat         | farmer wolf      cabbage\n") !=
        std::string::npos);
}

TEST_CASE("a grid that is the whole state is drawn without its name") {
  const std::string puzzle =
      "var lit[2, 2]: bool = false\nmove light(i in 1..2) costs i { lit[i, i] = true }\ngoal lit[1, 1] and "
      "lit[2, 2]";
  CHECK(transcript({"-"}, puzzle) == R"(
<stdin>: solved at a cost of 3, the least possible, in 2 moves.

  start              1. light(1)        2. light(2)
                     cost 1, total 1    cost 2, total 3
  . .                # .                # .
  . .                . .                . #
[exit 0])");
}

TEST_CASE("on a terminal, those who have just crossed stand out") {
  CHECK(transcript({"-", "--goal", "RLRL"}, kClassic, {.terminal = true, .colour = true}) == R"(
‹1:Classic:› ‹1;32:solved in 1 crossing›, the fewest possible.

                             ‹1:left›                     ‹2:|› ‹1:right›
     ‹2:start›                   farmer wolf goat cabbage ‹2:|›
  ‹2:1. ›farmer, goat -> right          wolf      cabbage ‹2:|› ‹1;35:farmer› ‹1;35:goat›
[exit 0])");
}

TEST_CASE("counted entities are singular or plural, and the boat is shown") {
  const std::string puzzle = "entities 2 monks/monk, 1 ogres/ogre\nboat holds 2";
  CHECK(transcript({"-"}, puzzle) == R"(
<stdin>: solved in 3 crossings, the fewest possible.

                               left                  | right
     start                     2 monks 1 ogre (boat) |
  1. 2 monks -> right                  1 ogre        | 2 monks        (boat)
  2. 1 monk -> left            1 monk  1 ogre (boat) | 1 monk
  3. 1 monk, 1 ogre -> right                         | 2 monks 1 ogre (boat)
[exit 0])");
}

TEST_CASE("a table that is too wide shortens families, then goes under its labels, then becomes lists") {
  const std::string puzzle = "entities husband[2], wife[5]\nboat holds 7";
  CHECK(transcript({"-", "--goal", "wife[1] at right"}, puzzle) == R"(
<stdin>: solved in 1 crossing, the fewest possible.

                        left                                                                 | right
     start              husband[1] husband[2] wife[1] wife[2] wife[3] wife[4] wife[5] (boat) |
  1. wife[1] -> right   husband[1] husband[2]         wife[2] wife[3] wife[4] wife[5]        | wife[1] (boat)
[exit 0])");
  CHECK(transcript({"-", "--goal", "wife[1] at right"}, puzzle, {.width = 82}) == R"(
<stdin>: solved in 1 crossing, the fewest possible.

                     left                                | right
   start             husband[1 2] wife[1 2 3 4 5] (boat) |
1. wife[1] -> right  husband[1 2] wife[  2 3 4 5]        | wife[1        ] (boat)
[exit 0])");
  CHECK(transcript({"-", "--goal", "wife[1] at right"}, puzzle, {.width = 72}) == R"(
<stdin>: solved in 1 crossing, the fewest possible.

     start
        left                                | right
        husband[1 2] wife[1 2 3 4 5] (boat) |
  1. wife[1] -> right
        husband[1 2] wife[  2 3 4 5]        | wife[1        ] (boat)
[exit 0])");
  CHECK(transcript({"-", "--goal", "wife[1] at right"}, puzzle, {.width = 64}) == R"(
<stdin>: solved in 1 crossing, the fewest possible.

     start              left:  husband[1 2] wife[1..5] (boat)

  1. wife[1] -> right   left:  husband[1 2] wife[2..5]
                        right: wife[1] (boat)
[exit 0])");
  CHECK(transcript({"-", "--goal", "wife[1] at right"}, puzzle, {.width = 36}) == R"(
<stdin>: solved in 1 crossing, the fewest possible.

     start
        left:  husband[1 2]
               wife[1..5] (boat)

  1. wife[1] -> right
        left:  husband[1 2]
               wife[2..5]
        right: wife[1] (boat)
[exit 0])");
}

TEST_CASE("costs, several banks and boats, and variables") {
  const std::string puzzle = R"(banks a, b, c
routes a <-> b <-> c
entities ann
boat raft holds 1 costs 900
boat canoe holds 1 costs 1000
start canoe at b
var trips: 0..2 = 0
each crossing { require trips < 2; trips += 1 })";
  CHECK(transcript({"-"}, puzzle) == R"(
<stdin>: solved at a cost of 1,800, the least possible, in 2 crossings.

                       cost  total   a          | b                  | c
     start                           ann (raft) |            (canoe) |              trips = 0
  1. ann -> b by raft   900    900              | ann (raft) (canoe) |              trips = 1
  2. ann -> c by raft   900  1,800              |            (canoe) | ann (raft)   trips = 2
[exit 0])");
}

TEST_CASE("columns line up by width on screen") {
  CHECK(transcript({"-"}, "banks 左, 右\nentities 狼, chèvre, बाख्रा\nboat holds 2 rowed by 狼") == R"(
<stdin>: solved in 3 crossings, the fewest possible.

                        左              | 右
     start              狼 chèvre बाख्रा |
  1. 狼, chèvre -> 右             बाख्रा | 狼 chèvre
  2. 狼 -> 左           狼        बाख्रा |    chèvre
  3. 狼, बाख्रा -> 右                    | 狼 chèvre बाख्रा
[exit 0])");
}

TEST_CASE("pictures of one line are a table") {
  const std::string puzzle = R"(var x: 8..10 = 8
var odd: bool = false
move step if x < 10 { x += 1; odd = not odd }
goal x == 10)";
  CHECK(transcript({"-"}, puzzle) == R"(
<stdin>: solved in 2 moves, the fewest possible.

     start   x = 8   odd = false
  1. step    x = 9   odd = true
  2. step    x = 10  odd = false
[exit 0])");
  CHECK(transcript({"-"}, puzzle + "\nshow \"{x} of 10\"", {.colour = true}) == R"(
‹1:<stdin>:› ‹1;32:solved in 2 moves›, the fewest possible.

     ‹2:start›   8 of 10
  ‹2:1. ›step    ‹1;35:9› of 10
  ‹2:2. ›step    ‹1;35:10› of 10
[exit 0])");
}

TEST_CASE("taller pictures stand side by side, wrapped to the width") {
  const std::string puzzle = R"(var x: 1..4 = 1
move go if x < 4 { x += 1 }
goal x == 4
show join([if i == x then "o" else "." for i in 1..4], "") + "\n====")";
  CHECK(transcript({"-"}, puzzle, {.width = 26}) == R"(
<stdin>: solved in 3 moves, the fewest possible.

  start    1. go    2. go
  o...     .o..     ..o.
  ====     ====     ====

  3. go
  ...o
  ====
[exit 0])");
  CHECK(transcript({"-", "--goal", "x == 2"}, puzzle, {.colour = true}) == R"(
‹1:<stdin>:› ‹1;32:solved in 1 move›, the fewest possible.

  ‹1:start›    ‹1:1. go›
  o...     ‹1;35:.o›..
  ====     ====
[exit 0])");
}

TEST_CASE("control characters in a puzzle never reach the terminal") {
  const std::string puzzle = R"(param mark = ""
puzzle "A{mark}"
var x: 0..1 = 0
move go as "go{mark}" { x = 1 }
never x == 2 because "{mark}"
goal x == 1
show "{x}{mark}")";
  const std::string command = GENERATE("solve", "rings", "explain");
  const std::string form = GENERATE("--json", "--threads=1");
  const std::string text = transcript({command, form, "-", "-D", "mark=\x1b[2J\a\u009b\u202e\u202c"}, puzzle);
  CHECK(text.ends_with("[exit 0]"));
  for (const char* control : {"\x1b", "\a", "\u009b", "\u202e\u202c"})
    CHECK(text.find(control) == std::string::npos);
}

}  // namespace river::testing
