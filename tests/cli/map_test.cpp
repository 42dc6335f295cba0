#include <cstdlib>
#include <fstream>
#include <iterator>

#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {
namespace {

std::size_t times_in(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

std::string saved_map(const std::string& name) {
  std::ifstream in(name, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

constexpr const char* kRoundabout = R"(puzzle "Roundabout"
var x: 0..2 = 0
move on costs x + 1 as "on from {x}" { x = (x + 1) % 3 }
goal x == 2
)";

}  // namespace

TEST_CASE("the classic's map as lists") {
  CHECK(transcript({"map", "-", "--text"}, kClassic) == R"(
Classic: 10 states, 10 lines. A best solution takes 7 crossings.

Positions
LLLL  ring 0  start, best
RLRL  ring 1  best
LLRL  ring 2  best
RRRL  ring 3  best
RLRR  ring 3  best
LRLL  ring 4  best
LLLR  ring 4  best
RRLR  ring 5  best
LRLR  ring 6  best
RRRR  ring 7  goal, best

Lines
LLLL - RLRL  goat
RLRL - LLRL  alone
LLRL - RRRL  wolf
LLRL - RLRR  cabbage
RRRL - LRLL  goat
RLRR - LLLR  goat
LRLL - RRLR  cabbage
LLLR - RRLR  wolf
RRLR - LRLR  alone
LRLR - RRRR  goat
[exit 0])");
}

TEST_CASE("options choose what a map holds") {
  const auto holds = [](std::vector<std::string> words, const std::string& part) {
    words.insert(words.begin(), "map");
    const std::string text = transcript(words, kClassic);
    INFO(text);
    CHECK(times_in(text, part) > 0);
  };
  holds({"-", "--text", "--unsafe"}, "RLLL  ring 1  unsafe: wolf eats goat on the left bank");
  holds({"-", "--text", "--unreachable"}, "10 of 16 positions are safe");
  holds({"missionaries", "--unreachable"}, "20 of 32 positions are safe, 16 reachable");
  holds({"-", "--text", "--depth", "2"}, "3 states, 2 lines");
  holds({"hanoi", "--text", "--solutions"}, "8 states, 7 lines");
  holds({"-", "--letters"}, ">RLRL<");
  holds({"hanoi", "--letters"}, "have no letters");
  holds({"-", "--depth", "x"}, "`--depth` takes a whole number");
  holds({"-", "-o", "map.bmp"}, "`-o` takes a file that ends in .svg");
  holds({"-", "--text", "--json"}, "different kinds of map");
}

TEST_CASE("one-way moves have arrows, and their own labels and costs") {
  CHECK(transcript({"map", "-", "--text"}, kRoundabout)
            .ends_with("0 -> 1  on from 0 (1)\n1 -> 2  on from 1 (2)\n2 -> 0  on from 2 (3)\n[exit 0]"));
  const std::string dot = transcript({"map", "-"}, kRoundabout);
  CHECK(times_in(dot, "0 -> 1 [dir=forward") == 1);
  CHECK(times_in(dot, "0 -> 2 [dir=back") == 1);
  CHECK(transcript({"map", "-", "--json"}, kRoundabout) == R"(
{"title":"Roundabout","whole":true,"states":[
{"id":0,"ring":0,"goal":false,"best":true,"state":{"x":0}},
{"id":1,"ring":1,"goal":false,"best":true,"state":{"x":1}},
{"id":2,"ring":2,"goal":true,"best":true,"state":{"x":2}}
],"moves":[
{"from":0,"to":1,"move":"on from 0","cost":1,"best":true},
{"from":1,"to":2,"move":"on from 1","cost":2,"best":true},
{"from":2,"to":0,"move":"on from 2","cost":3}
]}
[exit 0])");
}

TEST_CASE("size decides a map's style, and threads change no byte") {
  const auto hanoi = [](const std::string& discs, const std::string& threads = "1") {
    return transcript({"map", "hanoi", "-D", "discs=" + discs, "--threads", threads});
  };
  CHECK(times_in(hanoi("3"), "shape=box") == 1);
  CHECK(times_in(hanoi("5"), "shape=point") > 0);
  CHECK(times_in(hanoi("5"), "rank=same") == 32);
  CHECK(times_in(hanoi("7"), "layout=sfdp") == 1);
  for (const char* discs : {"3", "5", "8"}) CHECK(hanoi(discs) == hanoi(discs, "3"));
}

TEST_CASE("Graphviz draws the classic as 10 cards and 10 lines") {
  const Scratch scratch;
  for (const char* file : {"a.svg", "b.svg", "a.png", "a.PDF"})
    REQUIRE(transcript({"map", "-", "-o", file}, kClassic) == "\n[exit 0]");
  CHECK(times_in(saved_map("a.svg"), R"(class="node")") == 10);
  CHECK(times_in(saved_map("a.svg"), R"(class="edge")") == 10);
  CHECK(saved_map("a.svg") == saved_map("b.svg"));
  CHECK(saved_map("a.png").starts_with("\x89PNG"));
  CHECK(saved_map("a.PDF").starts_with("%PDF"));
}

TEST_CASE("Graphviz draws every example") {
  const Scratch scratch;
  for (const auto& entry : std::filesystem::directory_iterator(RIVER_SOURCE_DIR "/examples")) {
    if (entry.path().extension() != ".river") continue;
    INFO(entry.path());
    CHECK(transcript({"map", entry.path(), "--depth", "2", "--unsafe", "-o", "map.svg"}) == "\n[exit 0]");
    const std::string whole = transcript({"map", entry.path(), "-o", "map.svg"});
    CHECK((whole == "\n[exit 0]" || times_in(whole, "the map is too large") == 1));
  }
}

TEST_CASE("a puzzle's text stays text on a map") {
  const Scratch scratch;
  const std::string puzzle = R"(param text = ""
var x: 0..2 = 0
move up if x < 2 as text { x += 1 }
never x == 2 because "{text}!"
show text
)";
  const auto drawn = [&](const std::string& text) {
    REQUIRE(transcript({"map", "-", "--unsafe", "-D", "text=" + text, "-o", "map.svg"}, puzzle) ==
            "\n[exit 0]");
    return saved_map("map.svg");
  };
  CHECK(times_in(drawn(R"(<b>&amp;"\N]]>)"), R"(&lt;b&gt;&amp;amp;&quot;\N]]&gt;)") == 6);
  CHECK(times_in(drawn(std::string(20'000, 'w')), "w…") >= 6);
  CHECK(times_in(drawn(" "), R"(class="node")") == 3);
  CHECK(times_in(transcript({"map", "-", "--json", "-D", R"(text=a"\)"}, puzzle), R"("move":"a\"\\")") == 1);
}

TEST_CASE("a map that fails leaves the old file alone") {
  const Scratch scratch;
  const auto fails = [&](const std::string& file, const std::string& puzzle, const std::string& message) {
    scratch.write(file, "old");
    const std::string text = transcript({"map", "-", "-o", file}, puzzle);
    INFO(text);
    CHECK(times_in(text, message) == 1);
    CHECK(text.ends_with("[exit 2]"));
    CHECK(saved_map(file) == "old");
    std::filesystem::remove(file);
    CHECK(std::filesystem::is_empty("."));
  };
  fails("map.svg", kEndless, "`--depth");
  fails("map.dot", "var x: 0..1 = 0\nmove up { x = 1 }\nshow \"{1 / (1 - x)}\"\n", "error:");

  const char* found = std::getenv("PATH");
  const std::string path = found == nullptr ? "" : found;
  setenv("PATH", std::filesystem::current_path().c_str(), 1);
  fails("map.png", kClassic, "apt install graphviz");
  CHECK(transcript({"map", "-"}, kClassic).ends_with("}\n[exit 0]"));
  setenv("PATH", path.c_str(), 1);

  CHECK(times_in(transcript({"map", "-", "-o", "absent/map.dot"}, kClassic),
                 "cannot write `absent/map.dot`") == 1);
}

}  // namespace river::testing
