// Runs river's command line in this process.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runtime/output/screen/line.h"

namespace river::testing {

inline constexpr const char* kClassic = R"(puzzle "Classic"
entities farmer, wolf, goat, cabbage
boat holds 2 rowed by farmer
wolf eats goat unless farmer
goat eats cabbage unless farmer
)";

// Far too many states and goals to search from either end, and no solution among them.
inline constexpr const char* kEndless = R"(puzzle "Endless"
var x: 0..1000000000000 = 0
move up if x < 1000000000000 { x += 2 }
goal x % 2 == 1
)";

// All that a user would see: a line end, the results, then "[stderr]" and the errors if there are any, then
// "[exit N]". Colour shows as ‹1;35:text›, and a search's seconds as 0. `input` serves the puzzle `-`.
std::string transcript(const std::vector<std::string>& arguments, const std::string& input = {},
                       const output::Screen& screen = {});

// The working folder while it lives.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  void write(const std::filesystem::path& name, const std::string& text) const;

 private:
  std::filesystem::path previous_;
  std::filesystem::path folder_;
};

}  // namespace river::testing
