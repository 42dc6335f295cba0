// Finds a map's states and moves.
#pragma once

#include <map>
#include <set>

#include "runtime/map/state_map.h"
#include "runtime/search/engine.h"
#include "runtime/store/state_index.h"

namespace river {

class StateMap::Builder {
 public:
  Builder(StateMap& map, const Model& model, const MapRequest& request, const SearchOptions& options);

  // Throws OutOfBudget, besides what the map does.
  void build();

 private:
  void add_reachable();
  void add_unreachable();
  bool is_safe(Stepper& stepper, std::uint32_t node) const;
  void add_part(const State& first, Stepper& stepper);
  std::vector<State> safe_positions(Stepper& stepper);
  std::pair<std::uint32_t, bool> add_node(const Batch& rows, std::size_t row, Node node);
  std::pair<std::uint32_t, bool> add_node(const State& state, Node node);
  void add_edge(const Edge& edge);
  std::uint32_t number_of(const Action& action);

  StateMap& map_;
  const MapRequest& request_;
  Model model_;
  Engine engine_;
  StateIndex index_;
  std::map<Action, std::uint32_t> action_numbers_;
  std::uint64_t most_states_;
  std::set<State> beyond_;  // every reachable state, if the map leaves some out
};

}  // namespace river
