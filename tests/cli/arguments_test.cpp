#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {

namespace {

std::string refusal(const std::string& message, const std::string& help = {}) {
  return "\n[stderr]\nerror: " + message + "\n" + (help.empty() ? "" : "help: " + help + "\n") + "[exit 2]";
}

}  // namespace

TEST_CASE("a misspelt word gets a suggestion") {
  const Scratch scratch;
  scratch.write("mine/ferry.river", kClassic);
  CHECK(transcript({"slove", "hanoi"}) ==
        refusal("there is no command, file or standard module called `slove`", "did you mean `solve`?"));
  CHECK(transcript({"rings", "hanio"}) ==
        refusal("there is no file or standard module called `hanio`", "did you mean `hanoi`?"));
  CHECK(transcript({"hanoi.river"}) ==
        refusal("there is no file called `hanoi.river`", "did you mean `hanoi`?"));
  CHECK(transcript({"mine/ferry"}) ==
        refusal("there is no file called `mine/ferry`", "did you mean `mine/ferry.river`?"));
  CHECK(transcript({"test", "mine/fery.river"}) ==
        refusal("there is no file called `mine/fery.river`", "did you mean `mine/ferry.river`?"));
  CHECK(transcript({"hanoi", "--cuont"}) ==
        refusal("there is no option `--cuont`", "did you mean `--count`?"));
  CHECK(transcript({"hanoi", "--discs=4"}) ==
        refusal("there is no option `--discs`", "to set a param, write `-D discs=4`"));
}

TEST_CASE("words that do not fit the command") {
  CHECK(transcript({"rings"}) == refusal("`river rings` needs a puzzle",
                                         "name a file or a standard module, as in `river rings hanoi`"));
  CHECK(transcript({"rings", "hanoi", "--all"}) ==
        refusal("`river rings` does not take `--all`", "`river solve` does"));
  CHECK(transcript({"hanoi", "discs=4"}) ==
        refusal("`river solve` takes one puzzle, but `discs=4` follows `hanoi`",
                "to set a param, write `-D discs=4`"));
  CHECK(transcript({"hanoi", "rings"}) ==
        refusal("`river solve` takes one puzzle, but `rings` follows `hanoi`",
                "the command comes first: `river rings hanoi`"));
  CHECK(transcript({"hanoi", "--timeout"}) ==
        refusal("`--timeout` needs a value", "for example, `--timeout 10`"));
  CHECK(transcript({"hanoi", "--count=3"}) == refusal("`--count` takes no value"));
  CHECK(transcript({"hanoi", "--goal", "a", "--goal", "b"}) == refusal("`--goal` is given more than once"));
}

TEST_CASE("values are checked") {
  const std::string number = GENERATE("0", "-1", "two", "nan", "inf", "1x", "1e999");
  CHECK(transcript({"hanoi", "--threads=" + number}) ==
        refusal("`--threads` takes a whole number from 1 to 1,024, not `" + number + "`",
                "for example, `--threads 2`"));
  CHECK(transcript({"hanoi", "--timeout=" + number}) ==
        refusal("`--timeout` takes a number of seconds above 0, not `" + number + "`",
                "for example, `--timeout 10`"));
  CHECK(transcript({"hanoi", "--max-memory=" + number}) ==
        refusal("`--max-memory` takes a size above 0, in K, M, G or T, not `" + number + "`",
                "for example, `--max-memory 4G`"));
  CHECK(
      transcript({"hanoi", "--strategy=" + number}) ==
      refusal("`--strategy` takes `auto`, `bfs`, `bidirectional`, `astar` or `idastar`, not `" + number + "`",
              "for example, `--strategy bfs`"));
  CHECK(transcript({"hanoi", "-D", "n" + number}) ==
        refusal("`-D` takes a name, `=` and a value, not `n" + number + "`", "for example, `-D n=4`"));
}

TEST_CASE("options go anywhere, and limits that are not reached change nothing") {
  CHECK(transcript({"-Ddiscs=2", "--threads", "1", "solve", "--strategy", "bfs", "--max-memory", "1.5GiB",
                    "--timeout=1e30", "--", "hanoi"}) == transcript({"hanoi", "-D", "discs=2"}));
}

TEST_CASE("a word is a command, then a file, then a module") {
  const Scratch scratch;
  scratch.write("rings", kClassic);
  scratch.write("hanoi", kClassic);
  scratch.write("jugs/notes.txt", "");
  scratch.write("folder/notes.txt", "");
  CHECK(transcript({"rings", "rings"}).starts_with("\nClassic: 10 states"));
  CHECK(transcript({"hanoi"}).starts_with("\nClassic: solved"));
  CHECK(transcript({"jugs"}).starts_with("\nWater jugs: solved"));
  CHECK(transcript({"folder"}) == refusal("`folder` is a folder, not a puzzle",
                                          "name a file in it, or check them all with `river test folder`"));
  CHECK(transcript({"test", "folder"}) == refusal("there are no .river files in `folder`"));
}

TEST_CASE("-D reads a value from a file as people save it") {
  const Scratch scratch;
  scratch.write("title.txt", "\uFEFFFerry\r\n");
  scratch.write("latin.txt", "ch\xE8vre");
  scratch.write("huge.txt", std::string(2'000'000, '1'));
  const std::string puzzle = "param name = \"\"\npuzzle \"<{name}>\"\nentities ann\nboat holds 1";
  CHECK(transcript({"-", "-D", "name=@title.txt"}, puzzle).starts_with("\n<Ferry>: solved in 1 crossing,"));
  CHECK(transcript({"-", "-D", "name=@latin.txt"}, puzzle) ==
        refusal("`latin.txt` is not UTF-8 text", "save it as UTF-8"));
  CHECK(transcript({"-", "-D", "name=@huge.txt"}, puzzle) ==
        refusal("`huge.txt` is too large: a value may have at most 1 MiB"));
  CHECK(transcript({"-", "-D", "name=@none.txt"}, puzzle) ==
        refusal("cannot read `none.txt`: no such file or directory"));
  CHECK(transcript({"-", "-D", "name=@."}, puzzle) == refusal("cannot read `.`: is a directory"));
}

TEST_CASE("with --json, errors are JSON") {
  CHECK(transcript({"--json", "hanoi", "--cuont"}) == R"(
{"result":"error","errors":[{"message":"there is no option `--cuont`","help":"did you mean `--count`?"}]}
[exit 2])");
  CHECK(transcript({"--json", "-"}, "entities wolf, goat\nboat holds 2\nwolf eats gaot unless wolf") == R"(
{"result":"error","errors":[{"message":"nothing is called `gaot`","file":"<stdin>","line":3,"column":11,"help":"did you mean `goat`?"}]}
[exit 2])");
}

TEST_CASE("help and version") {
  const std::string help = transcript({"--help"});
  CHECK(help.ends_with("[exit 0]"));
  CHECK(help.find(" hanoi,") != std::string::npos);
  CHECK(help.find("--count") != std::string::npos);
  CHECK(transcript({}) == transcript({"repl"}));
  CHECK(transcript({"help"}) == help);
  CHECK(transcript({"rings", "-h"}) == transcript({"help", "rings"}));
  CHECK(transcript({"rings", "-h"}).find("--count") == std::string::npos);
  CHECK(transcript({"--version"}).starts_with("\nriver 0."));
}

}  // namespace river::testing
