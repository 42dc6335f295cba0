// Invents an `estimate` that never overshoots.
#pragma once

#include <string>

#include "tests/property/naive.h"

namespace river::property {

// The statement, or nothing if the puzzle does not name its values.
std::string right_estimate(const Invented& puzzle, const Truth& truth, Dice& dice);

}  // namespace river::property
