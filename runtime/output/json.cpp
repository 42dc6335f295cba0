#include "runtime/output/json.h"

#include <nlohmann/json.hpp>

#include "runtime/output/page/line.h"

namespace river::output {
namespace {

using Json = nlohmann::ordered_json;

// Names stay readable, unless the text holds something that a terminal must not get.
std::string dump(const Json& json) {
  const auto write = [&](bool ascii) { return json.dump(-1, ' ', ascii, Json::error_handler_t::replace); };
  std::string text = write(false);
  return Line(text).text() == text ? text : write(true);
}

Json datum_json(const Datum& datum) {
  if (const auto* number = std::get_if<std::int64_t>(&datum.value)) return *number;
  if (const auto* truth = std::get_if<bool>(&datum.value)) return *truth;
  if (const auto* text = std::get_if<std::string>(&datum.value)) return *text;
  Json list = Json::array();
  for (const Datum& item : std::get<std::vector<Datum>>(datum.value)) list.push_back(datum_json(item));
  return list;
}

// The bank of each entity and boat (for a counted entity, how many are on each), and each variable.
Json state_json(const Model& model, const State& state) {
  const Scene& scene = model.describer->scene();
  const StateView view = model.describer->view(state);
  Json json = Json::object();
  for (std::size_t entity = 0; entity < scene.entities.size(); ++entity) {
    Json& where = json[scene.entities[entity].name];
    for (std::size_t bank = 0; bank < scene.banks.size(); ++bank) {
      if (scene.entities[entity].counted) {
        where[scene.banks[bank]] = view.present[entity][bank];
      } else if (view.present[entity][bank] > 0) {
        where = scene.banks[bank];
      }
    }
  }
  for (std::size_t boat = 0; boat < scene.boats.size(); ++boat) {
    json[scene.boats[boat].name] = scene.banks[view.boat_banks[boat]];
  }
  for (const StateView::Variable& variable : view.variables) json[variable.name] = datum_json(variable.value);
  return json;
}

Json step_list(const Model& model, const Path& path, const std::vector<std::string>& labels) {
  const Scene& scene = model.describer->scene();
  Json steps = Json::array();
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Step& step = path[i];
    Json json{{"move", labels[i]}, {"cost", step.cost}, {"state", state_json(model, step.state)}};
    if (const std::optional<Crossing> crossing = model.describer->crossing(step.action.move)) {
      json["from"] = scene.banks[crossing->from];
      json["to"] = scene.banks[crossing->to];
      json["boat"] = scene.boats[crossing->boat].name;
      Json& load = json["load"] = Json::object();
      for (std::size_t entity = 0; entity < step.action.choices.size(); ++entity) {
        if (step.action.choices[entity] > 0) load[scene.entities[entity].name] = step.action.choices[entity];
      }
    }
    steps.push_back(std::move(json));
  }
  return steps;
}

Json stats_json(const SearchStats& stats) {
  return {{"strategy", stats.strategy}, {"stored", stats.stored}, {"seconds", stats.seconds}};
}

const char* limit_name(Limit limit) {
  switch (limit) {
    case Limit::kTime: return "time";
    case Limit::kMemory: return "memory";
    case Limit::kInterrupt: return "interrupt";
  }
  return "";
}

Json problem_list(const std::vector<Problem>& problems) {
  Json list = Json::array();
  for (const Problem& problem : problems) {
    Json json{{"message", problem.message}};
    if (!problem.file.empty()) json["file"] = problem.file;
    if (problem.line > 0) json["line"] = problem.line;
    if (problem.column > 0) json["column"] = problem.column;
    if (!problem.help.empty()) json["help"] = problem.help;
    if (!problem.expect.empty()) json["expect"] = problem.expect;
    if (!problem.found.empty()) json["found"] = problem.found;
    list.push_back(std::move(json));
  }
  return list;
}

}  // namespace

std::string solve_json(const Model& model, const SolveResult& result, const Advice& advice) {
  Json json{{"result", result.limit  ? "limit"
                       : result.path ? "solved"
                                     : "unsolvable"},
            {"title", model.title}};
  if (result.path) {
    json["cost"] = result.cost;
    json["moves"] = result.path->size();
  }
  json["proof"] = result.limit && !result.path ? "none" : "complete";
  if (!result.solutions.empty()) json["solutions"] = result.solutions;
  if (result.limit) {
    json["limit"] = limit_name(*result.limit);
    json["lower_bound"] = result.cost;
  } else if (!result.path) {
    if (advice.unsafe_goal) json["reason"] = "the goal is unsafe: " + *advice.unsafe_goal;
    json["hints"] = advice.hints;
  }
  json["start"] = state_json(model, model.start);
  if (result.path) json["steps"] = step_list(model, *result.path, labels_of(model, *result.path));
  json["search"] = stats_json(result.stats);
  return dump(json);
}

std::string steps_json(const Model& model, const Path& path) {
  return dump(step_list(model, path, labels_of(model, path)));
}

std::string rings_json(const Model& model, const RingsResult& result) {
  Json json{{"result", result.limit ? "limit" : "complete"},
            {"title", model.title},
            {"states", result.states},
            {"rings", result.sizes}};
  if (result.limit) json["limit"] = limit_name(*result.limit);
  for (const std::vector<State>& ring : result.members) {
    Json states = Json::array();
    for (const State& state : ring) states.push_back(state_json(model, state));
    json["members"].push_back(std::move(states));
  }
  json["search"] = stats_json(result.stats);
  return dump(json);
}

std::string explain_json(const Model& model, const std::vector<Param>& params, const SearchPlan& plan) {
  Json settings = Json::object();
  for (const Param& param : params) settings[param.name] = datum_json(param.value);
  Json fields = Json::array();
  for (std::size_t field = 0; field < model.fields.size(); ++field) {
    const Placement& placement = model.encoding.fields[field];
    fields.push_back(
        {{"name", model.fields[field].name}, {"values", placement.size}, {"bits", bits_of(placement)}});
  }
  Json moves = Json::array();
  for (const MoveGroup& group : move_groups(model))
    moves.push_back({{"name", group.name}, {"count", group.moves}});

  const double states = model.encoding.possible_states();
  return dump({{"title", model.title},
               {"params", settings},
               {"bits", model.encoding.bits},
               {"possible_states",
                states <= kMostExactStates ? Json(static_cast<std::uint64_t>(states)) : Json(states)},
               {"fields", fields},
               {"rules", model.describer->rules()},
               {"moves", moves},
               {"search",
                {{"strategy", plan.strategy},
                 {"reason", plan.reason},
                 {"set", plan.set == SetKind::kBitset ? "bitset" : "hash"},
                 {"set_reason", plan.set_reason},
                 {"unrolled_moves", plan.unrolled_moves},
                 {"enumerated_moves", plan.enumerated_moves},
                 {"instructions", plan.instructions},
                 {"vector", plan.vector_target}}}});
}

std::string test_json(const TestReport& report) {
  const char* result = !report.errors.empty()     ? "error"
                       : !report.failures.empty() ? "failed"
                       : !report.unknown.empty()  ? "limit"
                                                  : "passed";
  return dump({{"result", result},
               {"files", report.files},
               {"passed", report.passed},
               {"failed", report.failures.size()},
               {"failures", problem_list(report.failures)},
               {"unknown", problem_list(report.unknown)},
               {"errors", problem_list(report.errors)}});
}

std::string errors_json(const std::vector<Problem>& errors) {
  return dump({{"result", "error"}, {"errors", problem_list(errors)}});
}

std::string trail_json(const Model& model, const Trail& trail) {
  const std::vector<std::string> labels = labels_of(model, trail);
  Json json{{"result", "error"},
            {"errors", problem_list({problem_of(trail.mistake)})},
            {"start", state_json(model, model.start)},
            {"steps", step_list(model, trail.path, labels)}};
  if (trail.action) json["move"] = labels.back();
  return dump(json);
}

std::string limit_json(Limit limit) { return dump({{"result", "limit"}, {"limit", limit_name(limit)}}); }

Problem problem_of(const Mistake& mistake) {
  return {mistake.message, mistake.file, mistake.line, mistake.column};
}

}  // namespace river::output
