// Written piece by piece: a document of a million states would take gigabytes and most of a minute.
#include <utility>

#include "runtime/model/describer.h"
#include "runtime/output/map/sink.h"
#include "runtime/output/map/writers.h"
#include "runtime/output/state_json.h"

namespace river::output {
namespace {

std::string_view json_truth(bool truth) { return truth ? "true" : "false"; }

class MapJson {
 public:
  MapJson(std::ostream& out, const Model& model, const StateMap& map)
      : sink_(out), model_(model), describer_(*model.describer), map_(map), states_(model) {}

  void write() {
    sink_.add(R"({"title":)", json_string(model_.title), R"(,"whole":)", json_truth(map_.whole));
    if (merged_) sink_.add(R"(,"merged":true)");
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
    if (merged_) sink_.add(R"(,"alike":)", node.alike);
    if (node.best) sink_.add(R"(,"best":true)");
    if (node.cut) sink_.add(R"(,"cut":true)");
    if (node.kind == StateMap::Kind::kUnsafe) {
      sink_.add(R"(,"unsafe":true,"reason":)", json_string(describer_.why_unsafe(state).value_or("unsafe")));
    }
    sink_.add(R"(,"state":)", states_.of(state), "}");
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
  const StateMap& map_;
  StateJson states_;
  bool merged_ = is_merged(map_);
};

}  // namespace

void write_map_json(std::ostream& out, const Model& model, const StateMap& map) {
  MapJson(out, model, map).write();
}

}  // namespace river::output
