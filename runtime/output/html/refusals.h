// The moves that a player may try in vain, with their reasons, worked out ahead because the page has no
// rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "runtime/map/state_map.h"
#include "runtime/model/describer.h"
#include "runtime/model/explainer.h"

namespace river::output {

// About two megabytes of page. States nearest the start are served first; past this the page still refuses an
// illegal move, but cannot say why.
inline constexpr std::size_t kMostPageReasons = 200'000;
// For one crossing from one state, smaller loads first: enough for any four of a dozen.
inline constexpr std::size_t kMostLoadsExplained = 1'000;
// Refused moves are offered as buttons, and more than this would bury the legal ones.
inline constexpr std::size_t kMostMovesExplained = 40;

struct Refusal {
  Action action;
  std::string reason;
  std::string label;  // empty for a crossing, which is picked by its load
};

class Refusals {
 public:
  // The arguments must outlive this object.
  Refusals(const Model& model, const StateMap& map);

  std::vector<Refusal> at(std::uint32_t node, const State& state, const StateView& view);

 private:
  std::vector<Action> tempting(const StateView& view) const;

  const Model& model_;
  const StateMap& map_;
  Explainer explainer_;
  std::vector<Action> plain_moves_;
  std::size_t tried_ = 0;
};

}  // namespace river::output
