#include "runtime/output/html/page_data.h"

#include <map>
#include <nlohmann/json.hpp>

#include "runtime/output/html/refusals.h"
#include "runtime/output/screen/words.h"

namespace river::output {
namespace {

// More numbers than this read better as a table than as gauges.
constexpr std::size_t kMostGauges = 8;

class PageData {
 public:
  using Value = nlohmann::json;

  PageData(const Model& model, const StateMap& map)
      : model_(model),
        map_(map),
        describer_(*model.describer),
        refusals_(model, map),
        ways_(map.ways_to_goal()) {}

  Value puzzle() {
    Value states = Value::array();
    for (std::uint32_t node = 0; node < map_.nodes.size(); ++node) states.push_back(state_at(node));
    Value page = cast();
    page["title"] = model_.title;
    page["noun"] = move_noun(model_);
    page["hasGoal"] = model_.goal.has_value();
    page["whole"] = map_.whole;
    page["costs"] = map_.costs_vary;
    page["states"] = std::move(states);
    page["texts"] = std::move(texts_);
    page["crossings"] = std::move(crossings_);
    return page;
  }

 private:
  Value cast() const {
    const Scene& scene = describer_.scene();
    Value page{{"banks", scene.banks},
               {"entities", Value::array()},
               {"boats", Value::array()},
               {"routes", Value::array()}};
    for (const Scene::Entity& entity : scene.entities) {
      page["entities"].push_back(
          {{"name", entity.name}, {"singular", entity.singular}, {"count", entity.count}});
    }
    for (const Scene::Boat& boat : scene.boats)
      page["boats"].push_back({{"name", boat.name}, {"most", boat.most}});
    for (std::uint32_t move = 0; move < model_.moves.size(); ++move) {
      if (const std::optional<Crossing> route = describer_.crossing(move)) {
        page["routes"].push_back({{"boat", route->boat}, {"from", route->from}, {"to", route->to}});
      }
    }
    return page;
  }

  Value state_at(std::uint32_t node) {
    const StateMap::Node& facts = map_.nodes[node];
    const State state = map_.state(node);
    const StateView view = describer_.view(state);
    Value entry{{"ring", facts.ring}, {"moves", Value::array()}, {"refused", Value::array()}};
    if (facts.goal) entry["goal"] = true;
    if (facts.cut) entry["cut"] = true;
    if (facts.kind == StateMap::Kind::kUnreachable) entry["unreachable"] = true;
    if (facts.kind == StateMap::Kind::kUnsafe)
      entry["unsafe"] = describer_.why_unsafe(state).value_or("unsafe");
    depict(entry, state, view);

    for (const StateMap::Edge& edge : map_.edges_from(node)) {
      const Action& action = map_.actions[edge.action];
      entry["moves"].push_back({crossing_id(action), text_id(describer_.label(state, action)), edge.to,
                                edge.cost, edge.best ? 1 : 0});
    }
    if (facts.kind != StateMap::Kind::kUnsafe) {
      for (const Refusal& refusal : refusals_.at(node, state, view)) {
        entry["refused"].push_back(
            {crossing_id(refusal.action), text_id(refusal.label), text_id(refusal.reason)});
      }
    }
    if (const std::optional<StateMap::Onward>& way = ways_[node]; way && way->moves > 0) {
      const std::ptrdiff_t first = &map_.edges[way->edge] - map_.edges_from(node).data();
      entry["way"] = {first, way->moves, way->cost};
    }
    return entry;
  }

  void depict(Value& entry, const State& state, const StateView& view) const {
    if (!view.present.empty()) {
      entry["present"] = view.present;
      entry["boats"] = view.boat_banks;
    }
    if (const std::optional<std::string> picture = describer_.show(state)) {
      entry["show"] = *picture;
    } else if (!view.variables.empty()) {
      entry["variables"] = describer_.draw_variables(state);
      if (view.present.empty()) entry["gauges"] = gauges(view);
    }
  }

  // Each number with its name, if the state is just a few numbers.
  static Value gauges(const StateView& view) {
    Value found = Value::array();
    for (const StateView::Variable& variable : view.variables) {
      const auto* list = std::get_if<std::vector<Datum>>(&variable.value.value);
      const std::span<const Datum> cells = list != nullptr ? std::span(*list) : std::span(&variable.value, 1);
      for (std::size_t cell = 0; cell < cells.size(); ++cell) {
        const auto* number = std::get_if<std::int64_t>(&cells[cell].value);
        if (number == nullptr || found.size() == kMostGauges) return Value::array();
        const std::string index = list != nullptr ? "[" + std::to_string(cell + 1) + "]" : "";
        found.push_back(Value::array({variable.name + index, *number}));
      }
    }
    return found;
  }

  std::size_t text_id(const std::string& text) {
    const auto [place, added] = text_ids_.try_emplace(text, texts_.size());
    if (added) texts_.push_back(text);
    return place->second;
  }

  // -1 for any other move.
  std::int64_t crossing_id(const Action& action) {
    const std::optional<Crossing> crossing = describer_.crossing(action.move);
    if (!crossing) return -1;
    const auto [place, added] = crossing_ids_.try_emplace(action, std::ssize(crossing_ids_));
    if (added)
      crossings_.push_back({{"boat", crossing->boat}, {"to", crossing->to}, {"load", action.choices}});
    return place->second;
  }

  const Model& model_;
  const StateMap& map_;
  const Describer& describer_;
  Refusals refusals_;
  std::vector<std::optional<StateMap::Onward>> ways_;
  Value texts_ = Value::array();
  Value crossings_ = Value::array();
  std::map<std::string, std::size_t> text_ids_;
  std::map<Action, std::int64_t> crossing_ids_;
};

}  // namespace

std::string page_json(const Model& model, const StateMap& map) {
  return PageData(model, map).puzzle().dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace river::output
