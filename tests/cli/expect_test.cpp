#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {

TEST_CASE("test checks files, folders and modules") {
  const Scratch scratch;
  scratch.write("all/b.river",
                std::string(kClassic) + "expect moves == 7\nexpect solutions == 2 and states == 10");
  scratch.write("all/deep/a.river", "use jugs\nexpect solvable");
  scratch.write("all/empty.river", kClassic);
  scratch.write("all/notes.txt", "not a puzzle");
  scratch.write("all/.hidden.river", "not a puzzle");
  CHECK(transcript({"test", "all"}) == R"(
ok    all/b.river  2 of 2
ok    all/deep/a.river  1 of 1
ok    all/empty.river  no `expect` lines
3 expectations passed in 3 files.
[exit 0])");
  CHECK(transcript({"test", "jugs", "hanoi"}).ends_with(" passed in 2 files.\n[exit 0]"));
}

TEST_CASE("a failure shows the place and what was found") {
  const std::string puzzle =
      "param n = 2\nentities n hens\nboat holds 2\nexpect moves == 1\nexpect moves == 1 with n = 3";
  CHECK(transcript({"test", "-"}, puzzle) == R"(
FAIL  -  1 of 2

error: this expectation fails
  --> <stdin>:5:1
   |
 5 | expect moves == 1 with n = 3
   | ^^^^^^^^^^^^^^^^^^^^^^^^^^^^ moves is 3

1 expectation passed, 1 failed in 1 file.
[exit 1])");
  CHECK(transcript({"test", "-", "--json"}, puzzle) == R"(
{"result":"failed","files":1,"passed":1,"failed":1,"failures":[{"message":"this expectation fails","file":"<stdin>","line":5,"column":1,"expect":"expect moves == 1 with n = 3","found":"moves is 3"}],"unknown":[],"errors":[]}
[exit 1])");
}

TEST_CASE("a broken file does not stop the others") {
  const Scratch scratch;
  scratch.write("a.river", "var x: 0..1 = 0\nmove set { x = 1 }\nexpect states == 2\nexpect solvable");
  scratch.write("b.river", "var x: 0..1 = 0\nmove up { x += 1 }\nexpect states == 2");
  scratch.write("c.river", std::string(kClassic) + "expect solvable");
  CHECK(transcript({"test", "a.river", "b.river", "c.river"}) == R"(
ERROR a.river  1 of 2
ERROR b.river  0 of 1
ok    c.river  1 of 1
2 expectations passed in 3 files, with 2 errors.
[stderr]

error: this line is about solutions, but the puzzle has no goal
  --> a.river:4:1
   |
 4 | expect solvable
   | ^^^^^^^^^^^^^^^
help: add a `goal` line, or expect only `states` and `rings`


error: `x` cannot be 2
  --> b.river:2:11
   |
 2 | move up { x += 1 }
   |           ^^^^^^
help: its domain is 0..1

This happens after 1 move, on trying `up`:

     start   x = 0
  1. up      x = 1

[exit 2])");
}

TEST_CASE("test computes only what a line mentions") {
  const std::string near = "var x: 0..1000000000000 = 0\nmove up { x += 1 }\ngoal x == 2\n";
  CHECK(transcript({"test", "-"}, near + "expect moves == 2") == R"(
ok    -  1 of 1
1 expectation passed in 1 file.
[exit 0])");
  CHECK(transcript({"test", "-", "--timeout", "0.01"}, near + "expect states == 1") == R"(
?     -  0 of 1

error: this expectation could not be checked
  --> <stdin>:4:1
   |
 4 | expect states == 1
   | ^^^^^^^^^^^^^^^^^^ the search ran out of time

0 expectations passed, 1 could not be checked in 1 file.
[exit 3])");
}

}  // namespace river::testing
