// The slow and plain search that the real ones must agree with.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "tests/property/invented.h"

namespace river::property {

struct Best {
  Number cost = 0;
  std::size_t moves = 0;
  std::optional<std::uint64_t> solutions;  // none if there are 2^64 or more
};

struct Truth {
  bool slips = false;  // a reachable position has a mistake; then nothing else is set
  std::vector<std::vector<Position>> rings;
  std::optional<Best> best;
  std::map<Position, Number> cost_left;  // of each position from which a goal can be reached
};

// Nothing if more than `most_states` are reachable.
std::optional<Truth> search_naively(const Invented& puzzle, std::size_t most_states);

}  // namespace river::property
