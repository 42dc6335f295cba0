// The search for the least value of a param that makes a puzzle solvable.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/output/screen/line.h"
#include "runtime/solve/solve.h"

namespace river::output {

struct Least {
  // A run of values that the puzzle refuses.
  struct Skipped {
    Range values;
    std::string reason;  // for the first of them
  };

  std::string param;
  Range range;
  std::int64_t value = 0;  // the last that was tried; none before it is solvable
  SolveResult result;      // for that value
  std::vector<Skipped> skipped;
  bool trusts_estimate = false;  // in finding some value unsolvable
};

// What was proved, and the solution if there is one. Throws TrailError.
Lines least_lines(const Model& model, const Least& least, const Screen& screen);

}  // namespace river::output
