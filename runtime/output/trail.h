// A mistake that shows only when the puzzle is run, with the moves that lead to it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "runtime/model/describer.h"
#include "runtime/model/stepper.h"
#include "runtime/search/search.h"

namespace river::output {

struct Overshoot {
  std::int64_t estimate = 0;
  std::int64_t cost_left = 0;
};

struct Trail {
  Mistake mistake;
  Path path;                           // from the start
  std::optional<Action> action;        // the move that goes wrong at the end of the path, if it is a move
  std::optional<Overshoot> overshoot;  // if the mistake is an estimate that is too high there
};

// What the writers of this folder throw where a `show` or an `as` goes wrong.
struct TrailError : std::exception {
  explicit TrailError(Trail found) : trail(std::move(found)) {}
  const char* what() const noexcept override { return trail.mistake.message.c_str(); }

  Trail trail;
};

Trail trail_of(const Model& model, const Fault& fault);
Trail trail_of(const Model& model, const EstimateError& error);

// The mistake, met after the first `steps` of the path.
TrailError mistake_on(const Path& path, std::size_t steps, const MistakeError& error);

// The label of each step. Throws TrailError.
std::vector<std::string> labels_of(const Model& model, const Path& path);

// The same for a trail, whose labels may hold mistakes themselves: there the move's name stands in. If the
// trail has an action, its label comes last.
std::vector<std::string> labels_of(const Model& model, const Trail& trail);

}  // namespace river::output
