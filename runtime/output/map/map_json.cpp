// Written piece by piece: a document of a million states would take gigabytes and most of a minute.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "runtime/model/describer.h"
#include "runtime/output/map/sink.h"
#include "runtime/output/map/writers.h"
#include "runtime/output/page/line.h"

namespace river::output {
namespace {

// Names stay readable, unless the text holds something that a terminal must not get.
std::string json_string(const std::string& text) {
  const auto plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
  if (std::ranges::all_of(text, plain)) return '"' + text + '"';
  return nlohmann::json(text).dump(-1, ' ', Line(text).text() != text,
                                   nlohmann::json::error_handler_t::replace);
}

std::string_view json_truth(bool truth) { return truth ? "true" : "false"; }

class MapJson {
 public:
  MapJson(std::ostream& out, const Model& model, const StateMap& map)
      : sink_(out), model_(model), describer_(*model.describer), scene_(describer_.scene()), map_(map) {
    for (const std::string& bank : scene_.banks) banks_.push_back(json_string(bank));
    const auto add_key = [&](const std::string& name) {
      keys_.push_back((keys_.empty() ? "" : ",") + json_string(name) + ":");
    };
    for (const Scene::Entity& entity : scene_.entities) add_key(entity.name);
    for (const Scene::Boat& boat : scene_.boats) add_key(boat.name);
    for (const StateView::Variable& variable : describer_.view(model.start).variables) add_key(variable.name);
  }

  void write() {
    sink_.add(R"({"title":)", json_string(model_.title), R"(,"whole":)", json_truth(map_.whole));
    if (const auto& positions = map_.positions) {
      sink_.add(R"(,"positions":{"all":)", positions->all, R"(,"safe":)", positions->safe, R"(,"reachable":)",
                positions->reachable, "}");
    }
    sink_.add(R"(,"states":[)");
    for (std::uint32_t id = 0; id < map_.nodes.size(); ++id) add_node(id);
    sink_.add("\n", R"(],"moves":[)");
    add_moves();
    sink_.add("\n]}\n");
    sink_.flush();
  }

 private:
  void add_node(std::uint32_t id) {
    const StateMap::Node& node = map_.nodes[id];
    const State state = map_.state(id);
    sink_.add(id == 0 ? "\n" : ",\n", R"({"id":)", id, R"(,"ring":)");
    if (node.kind == StateMap::Kind::kUnreachable) {
      sink_.add(R"(null,"unreachable":true)");
    } else {
      sink_.add(node.ring);
    }
    sink_.add(R"(,"goal":)", json_truth(node.goal));
    if (node.best) sink_.add(R"(,"best":true)");
    if (node.cut) sink_.add(R"(,"cut":true)");
    if (node.kind == StateMap::Kind::kUnsafe) {
      sink_.add(R"(,"unsafe":true,"reason":)", json_string(describer_.why_unsafe(state).value_or("unsafe")));
    }
    sink_.add(R"(,"state":{)");
    add_view(describer_.view(state));
    sink_.add("}}");
  }

  void add_view(const StateView& view) {
    auto key = keys_.begin();
    for (std::size_t entity = 0; entity < scene_.entities.size(); ++entity) {
      const std::vector<std::int64_t>& present = view.present[entity];
      sink_.add(*key++);
      if (!scene_.entities[entity].counted) {
        sink_.add(banks_[std::ranges::max_element(present) - present.begin()]);
        continue;
      }
      for (std::size_t bank = 0; bank < banks_.size(); ++bank)
        sink_.add(bank == 0 ? "{" : ",", banks_[bank], ":", present[bank]);
      sink_.add("}");
    }
    for (const std::uint32_t bank : view.boat_banks) sink_.add(*key++, banks_[bank]);
    for (const StateView::Variable& variable : view.variables) {
      sink_.add(*key++);
      add_datum(variable.value);
    }
  }

  void add_datum(const Datum& datum) {
    if (const auto* number = std::get_if<std::int64_t>(&datum.value)) return sink_.add(*number);
    if (const auto* truth = std::get_if<bool>(&datum.value)) return sink_.add(json_truth(*truth));
    if (const auto* text = std::get_if<std::string>(&datum.value)) return sink_.add(json_string(*text));
    sink_.add("[");
    std::string_view comma;
    for (const Datum& item : std::get<std::vector<Datum>>(datum.value)) {
      sink_.add(std::exchange(comma, ","));
      add_datum(item);
    }
    sink_.add("]");
  }

  void add_moves() {
    struct Label {
      std::string text;
      std::string json;
      bool fixed = false;  // a crossing's is; an `as` may read the state
    };
    std::vector<Label> labels(map_.actions.size(), {.json = json_string("")});
    std::string_view comma = "\n";
    for (std::uint32_t id = 0; id < map_.nodes.size(); ++id) {
      const State state = map_.state(id);
      for (const StateMap::Edge& edge : map_.edges_from(id)) {
        Label& label = labels[edge.action];
        if (!label.fixed) {
          const Action& action = map_.actions[edge.action];
          if (const std::string text = describer_.label(state, action); text != label.text)
            label = {text, json_string(text), describer_.crossing(action.move).has_value()};
        }
        sink_.add(std::exchange(comma, ",\n"), R"({"from":)", id, R"(,"to":)", edge.to, R"(,"move":)",
                  label.json, R"(,"cost":)", edge.cost, edge.best ? R"(,"best":true})" : "}");
      }
    }
  }

  Sink sink_;
  const Model& model_;
  const Describer& describer_;
  const Scene& scene_;
  const StateMap& map_;
  std::vector<std::string> banks_;
  std::vector<std::string> keys_;  // of entities, boats and variables, each with the punctuation around it
};

}  // namespace

void write_map_json(std::ostream& out, const Model& model, const StateMap& map) {
  MapJson(out, model, map).write();
}

}  // namespace river::output
