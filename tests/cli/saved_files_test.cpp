// Puzzles, plans and values as editors, spreadsheets, chats and web pages leave them.
#include <string>
#include <string_view>
#include <vector>

#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {
namespace {

using namespace std::string_literals;

const std::string kSteps = "1. goat\n2. alone\n3. wolf\n4. goat\n5. cabbage\n6. alone\n7. goat\n";
constexpr const char* kSeven = R"({"result":"solved","cost":7,"moves":7)";

void check_has(const std::string& said, const std::string& expected) {
  CAPTURE(said, expected);
  CHECK(said.find(expected) != std::string::npos);
}

std::string replaced(std::string text, std::string_view old, std::string_view with) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size())
    text.replace(at, old.size(), with);
  return text;
}

std::vector<std::string> resaved(const std::string& text) {
  return {replaced(text, "\n", "\r\n"),
          replaced(text, "\n", "\r"),
          "\uFEFF" + text,
          text.substr(0, text.size() - 1),
          replaced(text, " ", "\u00A0"),
          replaced(text, "\n", " \u200B\t\n"),
          "\n\n" + replaced(text, "\n", "\n\n"),
          "    " + replaced(text, "\n", "\n    ")};
}

void check_plan(const std::string& plan, const std::string& expected,
                const std::string& puzzle = RIVER_SOURCE_DIR "/examples/wolf-goat-cabbage.river") {
  CAPTURE(plan);
  check_has(transcript({"judge", puzzle, "-", "--json", "--timeout", "0.05"}, plan), expected);
}

void check_value(const std::string& module, const std::string& param, const std::string& value,
                 const std::string& expected) {
  const Scratch scratch;
  scratch.write("value.txt", value);
  CAPTURE(value);
  check_has(transcript({module, "-D", param + "=@value.txt"}), expected);
}

TEST_CASE("line ends, odd spaces and indentation change nothing") {
  for (const std::string& puzzle : resaved(kClassic)) {
    CHECK(transcript({"-"}, puzzle) == transcript({"-"}, kClassic));
    const Scratch scratch;
    scratch.write("rules.river", puzzle);
    check_has(transcript({"-"}, "use \"rules.river\""), "solved in 7 crossings");
  }
  for (const std::string& plan : resaved(kSteps)) check_plan(plan, kSeven);
  for (const std::string& plan : resaved(transcript({"-"}, kClassic))) check_plan(plan, kSeven);
  for (const std::string& level : resaved("#####\n#@  #\n# $.#\n#####\n"))
    check_value("sokoban", "level", level, "solved in 2 moves");
  for (const std::string& board : resaved("..B.\nAAB.\n...C\n...C\n"))
    check_value("rush-hour", "board", board, "solved in 2 moves");
  for (const std::string& tiles : resaved("1 2 3\n4 5 6\n0 7 8\n"))
    check_value("sliding", "tiles", tiles, "solved in 2 moves");
}

TEST_CASE("numbers keep the shape that they were typed in") {
  check_value("sliding", "tiles", "1 2 3 4 5 6 7 0\n9 10 11 12 13 14 15 8\n", "solved in 1 move");
  check_value("sliding", "tiles", "1;2;3\n4;5;6\n0;7;8\n", "solved in 2 moves");
  check_value("sliding", "tiles", "1 0; 3 2; 5 4", "solved in 2 moves");
  check_value("sliding", "tiles", "My board\n1 2\n3 0\n", "and no title or other signs");
  check_value("pancakes", "pile", "2 1\n3 4\n", "solved in 1 move");
  check_value("alcuin", "conflicts", "1 2\n2 3\n", "solved in 7 crossings");
}

TEST_CASE("a pasted puzzle is told what came with it") {
  const auto check = [](const std::string& puzzle, const std::string& message) {
    check_has(transcript({"-"}, puzzle), "error: " + message);
  };
  check("```river\n"s + kClassic + "```\n", "a Markdown code fence is not part of a puzzle");
  check("{\\rtf1\\ansi\nentities a\\par\n}", "this file is RTF, not plain text");
  check("<!DOCTYPE html>\n<pre>entities a</pre>", "this file is HTML, not plain text");
  check_has(transcript({"-"}, "My puzzle:\n"s + kClassic), "write `puzzle \"My puzzle:\"`");
  check("1. entities a\n2. boat holds 1", "a statement takes no number before it");
  check("entities a\n- boat holds 1", "a statement takes no bullet");
  check("• entities a", "a statement takes no bullet");
  check("**entities** a", "Markdown bold");
  check("goal 1 &lt; 2", "`&lt;` is an HTML escape");
  check(kClassic + "Hope this helps!\n"s, "a statement does not end with `!`");
}

TEST_CASE("a file that is not plain text is refused") {
  check_plan("\xFF\xFEg\0o\0"s, "is not UTF-8 text");
  check_plan("goat\r\nch\xE8vre", "is not UTF-8 text, at line 2");
  check_plan("{\\rtf1\\ansi\n1. goat\\par\n}", "is RTF, not plain text");
  check_value("sokoban", "level", "<html><pre>\n#@$.#\n</pre>", "is HTML, not plain text");
  check_value("sliding", "tiles", "\r\n", "`value.txt` is empty");
}

TEST_CASE("the judge reads tables") {
  const std::string rows = "1|goat|→\n2|alone|←\n3|wolf|→\n4|goat|←\n5|cabbage|→\n6|—|←\n7|goat|→\n";
  check_plan(
      "Here you go:\n\n| Step | **Move** | Direction | Left bank |\n|--:|---|:-:|---|\n| 0 | Start | | all "
      "|\n|" +
          replaced(rows, "\n", "| wolf, goat |\n|") + " | | | |\n\nFarmer, wolf, goat and cabbage cross.",
      kSeven);
  for (const char* separator : {"\t", ",", ";"})
    check_plan(replaced("Step|Passenger|Direction\n" + rows, "|", separator), kSeven);
  check_plan("Step,Move\n1,\"farmer, goat\"\n2,farmer", R"("moves":2)");
  check_plan("Move | Who | From | To\n-|-|-|-\n1 | 2 cannibals | left | right\n2 | 1 cannibal | right | left",
             R"("moves":2)", "missionaries");
  check_plan("|Move|Direction|\n|-|-|\n|goat|→|\n|goat|→|", R"("line":4)");

  check_plan("|Step|Action|Item|\n|-|-|-|\n|1|cross|goat|", "could be under `Action` or `Item`");
  check_plan("|Left bank|Right bank|\n|-|-|\n|wolf|goat|", "no column of this table");
  check_plan("Step,Move\n1,farmer, goat", "more cells than there are headings");
  check_plan("Step,Move\n1,goat\n2,\n3,wolf", "step 2 of this table names no move");
  check_plan(kSteps + "\n|Left bank|Right bank|\n|-|-|\n|wolf|goat|", kSeven);
}

TEST_CASE("the judge tells moves from the talk around them") {
  const std::string bare = "goat\nalone\nwolf\ngoat\ncabbage\nalone\ngoat\n";
  for (
      const std::string& plan : {
          "Farmer, Wolf, Goat and Cabbage\n" + kSteps,
          "Characters:\n- Farmer\n- Goat\n\n" + kSteps,
          "Wolf, Goat and Cabbage\n" + bare,
          "Move\n" + bare,
          bare + "\nHope this helps!",
          kSteps + "\n### Why it works\n1. The goat is never left with the wolf.\n2. Goat\n- It is short.",
          replaced(kSteps, "\n", " (left: wolf, goat)\n"),
          replaced(kSteps, "\n", "\n   - Left bank: wolf, goat\n"),
          replaced(kSteps, ". ", " "),
          replaced(kSteps, ". ", "\t"),
          replaced(kSteps, ". ", "\\. "),
          "> " + replaced(kSteps, "\n", "\n> "),
          "\uF0B7\t" + replaced(bare, "\n", "\n\uF0B7\t"),
          "Step 1:\ngoat\nStep 2 — *alone*\n3. Next, wolf \uF0E0 right\n1. goat\n2. cabbage\n3. alone\n4. goat"s,
          "Sure:\n```json\n[\n\"goat\",\"alone\",\"wolf\",\"goat\",\"cabbage\",\"alone\",\"goat\"]\n```\nEnjoy!"s,
      }) {
    check_plan(plan, kSeven);
  }
  check_plan("1 cannibal\n1 cannibal\n2 cannibals", R"("moves":3)", "missionaries");
  check_plan(kSteps + "alone", R"("step":8)");
  check_plan(kSteps + "\nOr:\n" + kSteps, "a second solution begins here");
  check_plan("1. goat\n2. farmer returns (goat on the right)", "cannot read step 2");
  check_plan("[“goat”]", "JSON needs straight quotes");
}

TEST_CASE("the judge reads river's output, or says how it was spoilt") {
  const std::string solution = transcript({"-"}, kClassic);
  check_plan("> " + replaced(solution, "\n", "\n> "), kSeven);
  check_plan(replaced(solution, "    ", "\t"), kSeven);
  check_plan("Classic: solved in 7 crossings.\n start farmer goat |\n 1. goat -> right | goat",
             "lost the spaces");
  check_plan("  start   1. R   2.\nU", "this step has no move beside it", "cube");
  check_plan("start  (all on the left):\n- goat\n- alone", R"("moves":2)");
}

TEST_CASE("a Sokoban level that lost its shape is not solved") {
  const auto check = [](const std::string& level, const std::string& expected) {
    check_value("sokoban", "level", level, expected);
  };
  check("Try this:\n```text\n########\n#@$$$…#\n########\n```\n", "no solution");
  check("#####\n#@$.#\n\n# $.#\n#####", "line 3 is empty, which cuts the level in two");
  check("#####\n#@$.#\n#   # here\n# $.#\n#####", "line 3 has h");
  check("#######\n#@$. #\n# #\n#######", "leaves a gap in the outer wall");
  check("#####\n#@$.#\n#\t#\n#####", "line 3 has a tab");
}

TEST_CASE("boards, scrambles and piles are read as they are pasted") {
  for (const char* board :
       {"Level 1\n..B.\nAAB.\n…C\n…C\n\nGood luck!", ".,.,B,.\nA,A,B,.\n.,.,.,C\n.,.,.,C",
        ".\t.\tB\t.\nA\tA\tB\t.\n.\t.\t.\tC\n.\t.\t.\tC", "ooooooooBoooAABooooooooooooooooooooo"}) {
    check_value("rush-hour", "board", board, "solved in 2 moves");
  }
  check_value("rush-hour", "board", "##B.\nAAB.", "the board has #");
  for (const char* scramble : {"Scramble: R‘ U²", "1. R´, U2’", "```\nR' U2\n```"})
    check_value("cube", "scramble", scramble, "solved in 2 moves");
  check_value("cube", "facelets", "UUFUUFUUF,RRRRRRRRR,FFDFFDFFD,DDBDDBDDB,LLLLLLLLL,UBBUBBUBB",
              "solved in 1 move");
  check_value("pancakes", "pile", "Here it is:\n```\n1, 3, 2\n```\nEnjoy!", "solved in 3 moves");
  check_value("alcuin", "conflicts", "```json\r\n[[1, 2],\r\n [2, 3]]\r\n```", "solved in 7 crossings");
}

}  // namespace
}  // namespace river::testing
