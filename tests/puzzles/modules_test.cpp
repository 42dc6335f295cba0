// The standard modules say what is wrong with their params. `river test stdlib` checks their answers.
#include <string>
#include <vector>

#include "compiler/compile.h"
#include "stdlib/stdlib.h"
#include "tests/support/catch.h"

namespace river {
namespace {

// The messages of all the errors, a line each.
std::string refusal(const std::string& module, const std::vector<ParamSetting>& params) {
  const auto text = standard_module(module);
  REQUIRE(text);
  std::string messages;
  for (const Diagnostic& error : compile({module, std::string(*text)}, {.params = params}).errors) {
    messages += (messages.empty() ? "" : "\n") + error.message;
  }
  return messages;
}

TEST_CASE("every standard module compiles as it is embedded") {
  CHECK(standard_module_names().size() >= 11);
  for (const std::string_view name : standard_module_names()) CHECK(refusal(std::string(name), {}).empty());
  CHECK_FALSE(standard_module("hanoi.river"));
}

TEST_CASE("alcuin checks its graph") {
  CHECK(refusal("alcuin", {{"items", "0"}}) == "there must be at least one item");
  CHECK(refusal("alcuin", {{"room", "-1"}}) == "room is the seats beside the farmer, so it cannot be -1");
  CHECK(refusal("alcuin", {{"conflicts", "[[1, 4]]"}}) ==
        "a conflict names item 4, but the items are 1 to 3");
  CHECK(refusal("alcuin", {{"conflicts", "[[2, 2]]"}}) == "item 2 cannot be in conflict with itself");
  CHECK(refusal("alcuin", {{"conflicts", "[[1]]"}}) == "a conflict is between two items, but one lists 1");
}

TEST_CASE("the crossings check their cast and their boat") {
  CHECK(refusal("missionaries", {{"n", "0"}}) == "there must be at least one missionary and one cannibal");
  CHECK(refusal("missionaries", {{"room", "0"}}) == "the boat must hold at least one");
  CHECK(refusal("jealous-husbands", {{"couples", "0"}}) == "there must be at least one couple");
  CHECK(refusal("jealous-husbands", {{"room", "0"}}) == "the boat must hold at least one");
  CHECK(refusal("bridge-and-torch", {{"minutes", "[]"}}) == "there must be at least one walker");
  CHECK(refusal("bridge-and-torch", {{"minutes", "[1, -2]"}}) == "a walker cannot cross in -2 minutes");
  CHECK(refusal("bridge-and-torch", {{"room", "0"}}) == "the bridge must bear at least one walker");
}

TEST_CASE("cube checks its faces and its scramble") {
  CHECK(refusal("cube", {{"size", "4"}}) == "the size is 2 or 3");
  CHECK(refusal("cube", {{"metric", "slice"}}) == "the metric is half or quarter");
  CHECK(refusal("cube", {{"faces", R"(["U", "M"])"}}) == "M is no face: the faces are U R F D L B");
  CHECK(refusal("cube", {{"faces", R"(["U", "U"])"}}) == "face U is listed more than once");
  CHECK(refusal("cube", {{"scramble", "R U3"}}) ==
        "the scramble has U3, but a turn is written like R, R' or R2");
  CHECK(refusal("cube", {{"faces", R"(["U", "R"])"}, {"scramble", "R L'"}}) ==
        "the scramble has L', but the faces that turn are U R");
  CHECK(refusal("cube", {{"size", "2"}, {"scramble", "D, L’ B2'"}}).empty());
}

TEST_CASE("cube checks its facelets") {
  const auto of_faces = [](const std::string& urf) {
    return refusal("cube", {{"facelets", urf + " yyyyyyyyy ooooooooo\r\nbbbbbbbbb\r\n"}});
  };
  CHECK(of_faces("wwwwwwwww rrrrrrrrr ggggggggg").empty());
  CHECK(of_faces("wwwwwwwww rrrrrrrrr gggggggg") ==
        "facelets lists 53 stickers, but a cube of size 3 has 54");
  CHECK(of_faces("wwwwwwwww rrrrrrrrr ggggggggq") ==
        "facelets has 7 colours (w r g q y o b), but a cube has 6");
  CHECK(of_faces("wwwwwwwww rrrrwrrrr ggggggggg") == "facelets gives two centres the colour w");
  CHECK(of_faces("wwwwwwwww rrrrrrrrr gyggggggg") == "the edge at UF has the colours wy, which no piece has");
  CHECK(of_faces("wwwwwwwwr wrrrrrrrr ggggggggg") ==
        "the corner at URF has the colours rwg, which no piece has in that order");
  CHECK(of_faces("wwwwwwwww rgrrrrrrr ggggggggg") == "the edge with the colours wg is at both UR and UF");
  CHECK(refusal("cube", {{"size", "2"}, {"facelets", "wwww rrrr gggg yyyy ooyo bbbb"}}) ==
        "the corner at DBL has the colours yby, which do not fit the other corners");
}

TEST_CASE("hanoi and jugs check their sizes") {
  CHECK(refusal("hanoi", {{"discs", "0"}}) == "there must be at least one disc");
  CHECK(refusal("hanoi", {{"pegs", "1"}}) == "there must be at least two pegs");
  CHECK(refusal("jugs", {{"size", "[]"}}) == "there must be at least one jug");
  CHECK(refusal("jugs", {{"size", "3,0"}}) == "a jug holds 1 or more, not 0");
  CHECK(refusal("jugs", {{"target", "-1"}}) == "the target is an amount of water, so it cannot be -1");
}

TEST_CASE("pancakes checks its pile") {
  CHECK(refusal("pancakes", {{"pile", "[]"}}) == "there must be at least one pancake");
  CHECK(refusal("pancakes", {{"pile", "2,1,2"}}) == "pancake 2 is in the pile more than once");
  CHECK(refusal("pancakes", {{"pile", "1,5,2"}}) == "the pile has pancake 5, but its sizes must be 1 to 3");
}

TEST_CASE("rush-hour checks its board") {
  const auto of_board = [](const std::string& board) { return refusal("rush-hour", {{"board", board}}); };
  CHECK(of_board("AA.. ... ....") == "row 2 of the board, ..., has 3 squares, but row 1, AA.., has 4");
  CHECK(of_board("BB.. ....") == "the board has no car A, the one that must get out");
  CHECK(of_board("A... A...") == "car A must lie across the board, to leave by the right edge");
  CHECK(of_board("AA.. ...B") == "car B is one square long, so it faces no way");
  CHECK(of_board("AA.B B...") == "car B is not one straight piece (an empty square is a dot)");
  CHECK(of_board("AA.A ....") == "car A is not one straight piece (an empty square is a dot)");
}

TEST_CASE("sliding checks its tiles") {
  const auto of_tiles = [](const std::string& tiles) {
    return refusal("sliding", {{"rows", "2"}, {"columns", "2"}, {"tiles", tiles}});
  };
  CHECK(of_tiles("1,2,0") == "tiles lists 3 numbers, but a 2 by 2 board has 4 squares");
  CHECK(of_tiles("1,2,2,0") == "tiles lists 2 more than once");
  CHECK(of_tiles("1,2,3,4") == "tiles has no gap, which is written 0");
  CHECK(of_tiles("1,2,7,0") == "tiles has no tile 3: the tiles are 1 to 3");
  CHECK(of_tiles("[[1, 2], [0, 3]]").empty());
  CHECK(refusal("sliding", {{"rows", "0"}}) == "the board needs at least one row and one column");
}

TEST_CASE("sokoban checks its level") {
  const auto of_level = [](const std::string& level) { return refusal("sokoban", {{"level", level}}); };
  CHECK(of_level("# $.#") == "the level has no keeper, who is written @, or + on a goal");
  CHECK(of_level("#@$+#") == "the level has 2 keepers, and must have one");
  CHECK(of_level("#@$$.#") == "the level needs a goal for each box (boxes: 2, goals: 1)");
  CHECK(of_level("#@b.#") ==
        "line 1 has b, but a level's marks are # @ + $ * . and - or a space for the floor");
  CHECK(refusal("sokoban", {{"fewest", "steps"}}) == "fewest is moves or pushes");
  CHECK(of_level("A title alone") == "there is no level here: one is drawn with # @ + $ * and .");
  CHECK(refusal("sokoban", {{"number", "2"}}) == "there is no level 2: there is only one");
}

TEST_CASE("sokoban finds a level in a collection, and keeps only the squares within reach") {
  const std::string collection =
      "\xEF\xBB\xBF# My levels\r\n########\r\n\r\nLevel 1\r\n#@$.#\r\nTitle: $5 (a.k.a. *one*)\r\n"
      "; 2\r\n--####\t\r\n###_@#  ; the keeper\r\n#.$  ###  \r\n######*#\r\n\r\n";
  const auto start = [](const std::vector<ParamSetting>& params) {
    const Compiled compiled =
        compile({"sokoban", std::string(*standard_module("sokoban"))}, {.params = params});
    REQUIRE(compiled.ok());
    return compiled.model.start;
  };
  const State second = start({{"level", collection}, {"number", "2"}});
  CHECK(second == start({{"level", "######\n### @#\n#.$  #"}}));
  CHECK(second.size() == 1 + 6);
  CHECK(refusal("sokoban", {{"level", collection}, {"number", "3"}}) ==
        "there is no level 3: they are numbered 1 to 2");
}

}  // namespace
}  // namespace river
