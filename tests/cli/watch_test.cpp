#include "cli/session/watch.h"

#include <chrono>
#include <fstream>
#include <future>
#include <sstream>

#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {
namespace {

// Runs each step as one run of a watch on `file`, and returns how many runs there were. A save that is missed
// is made up for after a long wait, and fails the test.
int runs_watching(const std::filesystem::path& file, const std::vector<std::function<void()>>& steps) {
  std::ostringstream out;
  std::ostringstream err;
  cli::Console console({out, {}}, {err, {}});
  std::size_t runs = 0;
  auto watching = std::async(std::launch::async, [&] {
    return cli::watch(
        [&] {
          if (runs < steps.size()) steps[runs]();
          if (runs++ == steps.size()) out.setstate(std::ios::badbit);
          return std::vector{file};
        },
        console);
  });
  while (watching.wait_for(std::chrono::seconds(10)) == std::future_status::timeout) {
    FAIL_CHECK("a save was missed");
    std::ofstream(file) << "saved";
  }
  CHECK(watching.get() == cli::Exit::kMistake);
  CHECK(out.str().empty());
  return static_cast<int>(runs);
}

TEST_CASE("a watch misses no save that is made during a run") {
  const Scratch scratch;
  scratch.write("a.river", "");
  const auto in_place = [&] { scratch.write("a.river", "goal true"); };
  const auto by_rename = [&] {
    scratch.write("draft", "goal false");
    std::filesystem::rename("draft", "a.river");
  };
  CHECK(runs_watching("a.river", {in_place, by_rename, in_place}) == 4);
}

TEST_CASE("a watch follows a link") {
  const Scratch scratch;
  scratch.write("far/a.river", "");
  std::filesystem::create_symlink("far/a.river", "link.river");
  const auto save = [&] { scratch.write("far/a.river", "goal true"); };
  CHECK(runs_watching("link.river", {save, save}) == 3);
}

}  // namespace
}  // namespace river::testing
