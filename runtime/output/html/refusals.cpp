#include "runtime/output/html/refusals.h"

#include <algorithm>
#include <set>
#include <variant>

namespace river::output {
namespace {

using Load = std::vector<std::int64_t>;

// Every load of up to `heads` that takes no more of an entity than is `waiting`, smaller ones first.
std::vector<Load> loads_from(const Load& waiting, std::int64_t heads) {
  struct Growing {
    Load load;
    std::size_t last = 0;  // adding only from here on makes each load once
    std::int64_t heads = 0;
  };
  std::vector<Growing> found{{Load(waiting.size())}};
  std::vector<Load> loads;
  for (std::size_t next = 0; next < found.size(); ++next) {
    const Growing smaller = found[next];
    loads.push_back(smaller.load);
    if (smaller.heads == heads) continue;
    for (std::size_t who = smaller.last; who < waiting.size() && found.size() < kMostLoadsExplained; ++who) {
      if (smaller.load[who] == waiting[who]) continue;
      found.push_back({smaller.load, who, smaller.heads + 1});
      ++found.back().load[who];
    }
  }
  return loads;
}

}  // namespace

Refusals::Refusals(const Model& model, const StateMap& map) : model_(model), map_(map), explainer_(model) {
  for (std::uint32_t move = 0; move < model.moves.size(); ++move) {
    if (!model.describer->crossing(move) && model.moves[move].choices.empty()) plain_moves_.push_back({move});
  }
  if (plain_moves_.size() > kMostMovesExplained) plain_moves_.clear();
}

std::vector<Action> Refusals::tempting(const StateView& view) const {
  std::vector<Action> actions = plain_moves_;
  for (std::uint32_t move = 0; move < model_.moves.size(); ++move) {
    const std::optional<Crossing> crossing = model_.describer->crossing(move);
    if (!crossing || view.boat_banks[crossing->boat] != crossing->from) continue;
    Load waiting = model_.moves[move].choices;
    for (std::size_t who = 0; who < waiting.size(); ++who) {
      waiting[who] = std::min(waiting[who], view.present[who][crossing->from]);
    }
    for (Load& load : loads_from(waiting, model_.describer->scene().boats[crossing->boat].most)) {
      actions.push_back({move, std::move(load)});
    }
  }
  return actions;
}

std::vector<Refusal> Refusals::at(std::uint32_t node, const State& state, const StateView& view) {
  if (tried_ >= kMostPageReasons) return {};
  std::set<Action> mapped;
  for (const StateMap::Edge& edge : map_.edges_from(node)) mapped.insert(map_.actions[edge.action]);

  std::vector<Refusal> refusals;
  for (Action& action : tempting(view)) {
    if (mapped.contains(action)) continue;
    ++tried_;
    try {
      const std::variant<Step, std::string> outcome = explainer_.try_action(state, action);
      const std::string* reason = std::get_if<std::string>(&outcome);
      std::string label =
          model_.describer->crossing(action.move) ? "" : model_.describer->label(state, action);
      refusals.push_back({std::move(action),
                          reason != nullptr ? *reason : "the rules allow that, but it is left off this map",
                          std::move(label)});
    } catch (const MistakeError&) {
      continue;  // a label need only make sense where its move is legal
    } catch (const FaultError&) {
      continue;  // beyond the edge of a cut map
    }
  }
  return refusals;
}

}  // namespace river::output
