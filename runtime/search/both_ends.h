// Searching from both ends. A second Explorer goes backwards from the goals until the two meet. From then on
// every state of a best path that the forward search has not met is one that the backward search has, so the
// forward search finishes within those, and paths are traced and counted as usual. It holds for any costs.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "runtime/search/explorer.h"

namespace river {

// The goal states to search back from, or why there can be no such search.
std::variant<std::vector<State>, std::string> goals_to_search_from(Engine& engine);

class BothEnds {
 public:
  enum class Outcome : std::uint8_t {
    kMet,          // the forward Explorer is confined, for as long as this lives
    kStartIsDone,  // it has met every state that the start can reach
    kGoalIsDone,   // the backward one has met every state that can reach a goal
    kCrowded,      // they fill so much of the space that one would do better alone
    kTooLarge,     // the next layer would pass the states allowed
  };

  // With `one_will_do`, the forward layers may leave out some best paths.
  BothEnds(Engine& engine, Explorer& forward, const std::vector<State>& goals, bool one_will_do);

  // The forward Explorer must have met no goal. Keeps `lower_bound` up to date.
  Outcome run(std::int64_t& lower_bound, std::uint64_t most_states);

  std::uint64_t stored() const { return backward_.stored(); }

 private:
  bool look_ahead();

  Engine& engine_;
  bool big_boat_;
  bool one_will_do_;
  Explorer& forward_;
  Explorer backward_;
};

}  // namespace river
