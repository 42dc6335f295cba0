#include <algorithm>
#include <filesystem>
#include <sstream>

#include "cli/session/files.h"
#include "runtime/model/stepper.h"
#include "runtime/solve/solve.h"
#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {
namespace {

void check_judged(const std::string& puzzle, const std::string& plan, const std::string& expected) {
  const std::string judged = transcript({"judge", puzzle, "-", "--json", "--timeout", "0.05"}, plan);
  CAPTURE(puzzle, plan, expected, judged);
  CHECK(judged.find(expected) != std::string::npos);
}

std::string example_file(const std::string& name) { return RIVER_SOURCE_DIR "/examples/" + name + ".river"; }

std::string results_of(const std::vector<std::string>& arguments) {
  const std::string all = transcript(arguments);
  return all.substr(0, all.rfind("[exit"));
}

constexpr const char* kAccepted = R"({"result":"solved")";

// The number of the first label that no legal move has.
std::optional<std::size_t> first_illegal(const Model& model, const std::vector<std::string>& labels) {
  Stepper stepper(model);
  State state = model.start;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const std::vector<Step> steps = stepper.steps(state);
    const auto step = std::ranges::find_if(
        steps, [&](const Step& one) { return model.describer->label(state, one.action) == labels[i]; });
    if (step == steps.end()) return i + 1;
    state = step->state;
  }
  return std::nullopt;
}

TEST_CASE("the judge accepts each example's solution, and finds a changed step") {
  for (const std::string& file : cli::puzzles_under(RIVER_SOURCE_DIR "/examples")) {
    std::istringstream nothing;
    const Compiled puzzle = compile(cli::read_puzzle(file, nothing));
    // The limit leaves out the one example that takes seconds.
    const std::optional<Path> path =
        solve(puzzle.model, {}, {.strategy = Strategy::kBfs, .bytes = 16 << 20}).path;
    if (!path) continue;
    check_judged(file, results_of({"solve", file}), kAccepted);
    check_judged(file, results_of({"solve", file, "--json"}), kAccepted);

    std::vector<std::string> labels;
    for (std::size_t i = 0; i < path->size(); ++i) {
      labels.push_back(puzzle.model.describer->label(i == 0 ? puzzle.model.start : (*path)[i - 1].state,
                                                     (*path)[i].action));
    }
    for (std::size_t changed = 0; changed < labels.size(); changed += 1 + labels.size() / 8) {
      std::vector<std::string> plan = labels;
      plan[changed] = labels[(changed + 2) % labels.size()];
      std::string text;
      for (const std::string& label : plan) text += label + "\n";
      const std::string judged = transcript({"judge", file, "-", "--json", "--timeout", "0.05"}, text);
      CAPTURE(file, text, judged);
      const auto has = [&](const std::string& part) { return judged.find(part) != std::string::npos; };
      if (const auto step = first_illegal(puzzle.model, plan)) {
        // A label that depends on the state may name no move at all there.
        const std::string number = std::to_string(*step);
        CHECK((has(R"("illegal","step":)" + number + ",") || has("cannot read step " + number + ":")));
      } else {
        CHECK((has(kAccepted) || has(R"({"result":"unfinished")")));
      }
    }
  }
}

TEST_CASE("the judge reads plans as people type them") {
  for (const char* plan : {
           "goat\nalone\nwolf\ngoat\ncabbage\nfarmer\ngoat",
           "\uFEFFMy solution\r\n\r\nGoat.\r\nalone\r\nWOLF\r\ngoat\r\ncabbage\r\nalone\r\ngoat\r\n",
           "goat; alone; wolf; goat; cabbage; alone; goat",
           "1. goat 2. alone 3. wolf 4. goat 5. cabbage 6. alone 7. goat",
           // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): one plan of several lines
           ("Here it is!\n```\n**Step 1:** goat and farmer → right\nStep 2: farmer <-\n3) wolf => right\n"
            "(4) left ← goat,\u00a0 farmer\n- cabbage -- right\n• farmer returns alone.\n"
            "7. The farmer takes the goat from the left bank to the right bank.\n```\nAll are safe."),
           R"(["goat", "alone", "wolf", "goat", "cabbage", "alone", {"move": "goat"}])",
       }) {
    check_judged(example_file("wolf-goat-cabbage"), plan, R"({"result":"solved","cost":7,"moves":7)");
  }
  check_judged("missionaries", "two cannibals\ncannibal\n2 cannibal", R"("moves":3)");
  check_judged("cube", "R U’ U R′", kAccepted);
  check_judged("sokoban", "dRRluR", kAccepted);
  check_judged("sokoban", results_of({"solve", "sokoban"}), kAccepted);
  check_judged("hanoi", "Disc 1 -> peg 3, disc 2 to peg 2", R"("moves":2)");
}

TEST_CASE("the judge names the first wrong step and its cause") {
  const std::string classic = example_file("wolf-goat-cabbage");
  check_judged(classic, "cabbage", R"("step":1,"reason":"wolf eats goat on the left bank")");
  check_judged(classic, "goat\nwolf", R"("step":2,"reason":"wolf is not on the right bank")");
  check_judged(classic, "farmer, wolf, goat", "the boat holds 2, not 3");
  check_judged(classic, "goat alone", "nobody aboard can row");
  check_judged(classic, "goat -> left", "the boat is not on the right bank");
  check_judged(classic, "goat", "unfinished");
  check_judged("missionaries", "9 cannibals", "there are only 3 cannibals");
  check_judged("hanoi", "disc 1 to peg 2\ndisc 2 to peg 2", "but peg[1] is 2");
  check_judged("sokoban", "rr", "box[10] is true");
  check_judged("sokoban", "u", "fits here");
}

TEST_CASE("the judge does not guess") {
  const std::string classic = example_file("wolf-goat-cabbage");
  check_judged(classic, "gaot\nalone", "did you mean `goat`?");
  check_judged(classic, "1. goat\nhmm\n2. wolf", R"("line":2)");
  check_judged(classic, "[\"goat\",\n}", R"("line":2)");
  check_judged(classic, "goat, alone, wolf", "more than one crossing");
  check_judged(classic, "l. goat\n2. alone", R"("line":1,"column")");
  check_judged("missionaries", "cannibals", "how many cannibals");
  check_judged("sokoban", "rule", "cannot read step 1");
}

TEST_CASE("the judge takes one position") {
  const auto judged = [](const std::string& state) {
    return transcript({"judge", "-", "--state", state}, kClassic);
  };
  CHECK(judged("RLRL") == "\nSafe.\n[exit 0]");
  CHECK(judged("RLLL") == "\nUnsafe: wolf eats goat on the left bank.\n[exit 1]");
  CHECK(judged("[farmer, wolf] at right") == "\nUnsafe: goat eats cabbage on the left bank.\n[exit 1]");
  CHECK(judged("RL").ends_with("[exit 2]"));
}

}  // namespace
}  // namespace river::testing
