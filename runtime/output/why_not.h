// What was learnt about a puzzle after it was proved unsolvable.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/model/model.h"

namespace river::output {

// A single change that makes the puzzle solvable, with the best solution that it then has.
struct Remedy {
  std::string change;  // "the boat holds 3"
  std::int64_t cost = 0;
  std::uint64_t moves = 0;
  bool smaller_may_do = false;  // a boat whose least size was not found
};

struct WhyNot {
  bool closest_sought = true;
  std::optional<Path> closest;  // empty if the start is as close as any; nothing if time ran out
  std::vector<Remedy> remedies;
  std::vector<std::string> useless;  // kinds of change of which none helps: "with a larger boat"
  std::uint64_t changes = 0;
  std::uint64_t unsettled = 0;  // those of them for which there was no time
};

}  // namespace river::output
