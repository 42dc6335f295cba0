// What a puzzle compiled to, and how it would be searched.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runtime/model/describer.h"
#include "runtime/output/screen/line.h"
#include "runtime/solve/solve.h"

namespace river::output {

// A double holds every whole number up to here.
inline constexpr double kMostExactStates = 9e15;

struct Param {
  std::string name;
  std::string spelling;  // as it would be written in a file
  Datum value;
};

// The moves that share a name, or the crossings of one boat.
struct MoveGroup {
  std::string name;
  std::uint64_t moves = 0;
  bool crossings = false;
};

std::vector<MoveGroup> move_groups(const Model& model);
std::uint32_t bits_of(const Placement& field);

Lines explanation_lines(const Model& model, const std::vector<Param>& params, const SearchPlan& plan);

}  // namespace river::output
