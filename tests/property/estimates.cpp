#include "tests/property/estimates.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>

namespace river::property {

std::string right_estimate(const Invented& puzzle, const Truth& truth, Dice& dice) {
  if (puzzle.names.empty() || truth.cost_left.empty()) return "";
  std::vector<std::string> terms;

  // The least that is left of all positions that have one value in common.
  const Number read = dice.between(0, std::ssize(puzzle.names) - 1);
  std::map<Number, Number> least;
  for (const auto& [position, left] : truth.cost_left) {
    Number& known = least.try_emplace(position[read], left).first->second;
    known = std::min(known, left);
  }
  terms.reserve(terms.size() + least.size());
  for (const auto& [value, left] : least) {
    terms.push_back(fmt::format("if {} == {} then {} else 0", puzzle.names[read], value, left));
  }

  // Exact values for a few positions, so that one move may lower the estimate by more than it costs.
  for (Number n = dice.between(0, 8); n > 0; --n) {
    const auto& [position, left] =
        *std::next(truth.cost_left.begin(), dice.between(0, std::ssize(truth.cost_left) - 1));
    terms.push_back(
        fmt::format("if [{}] == {} then {} else 0", fmt::join(puzzle.names, ", "), position, left));
  }
  return fmt::format("estimate max([{}])\n", fmt::join(terms, ",\n  "));
}

}  // namespace river::property
