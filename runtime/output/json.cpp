#include "runtime/output/json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/model/proofs.h"
#include "runtime/output/screen/line.h"
#include "runtime/output/screen/words.h"
#include "runtime/output/state_json.h"

namespace river::output {
namespace {

using Json = nlohmann::ordered_json;

// Names stay readable, unless the text holds something that a terminal must not get.
std::string dump(const Json& json) {
  const auto write = [&](bool ascii) { return json.dump(-1, ' ', ascii, Json::error_handler_t::replace); };
  std::string text = write(false);
  return Line(text).text() == text ? text : write(true);
}

// Adds to the text of an object or a list, whose items are JSON already.
void add_item(std::string& whole, std::string_view item) {
  const char end = whole.back();
  whole.pop_back();
  whole.append(whole.size() > 1 ? "," : "").append(item).push_back(end);
}

void add_member(std::string& object, const std::string& key, const std::string& value) {
  add_item(object, json_string(key) + ":" + value);
}

std::string step_list(const Model& model, const Path& path, const std::vector<std::string>& labels) {
  const Scene& scene = model.describer->scene();
  StateJson states(model);
  std::string steps = "[]";
  for (std::size_t i = 0; i < path.size(); ++i) {
    const Step& step = path[i];
    std::string json = "{}";
    add_member(json, "move", json_string(labels[i]));
    add_member(json, "cost", std::to_string(step.cost));
    add_member(json, "state", states.of(step.state));
    if (const std::optional<Crossing> crossing = model.describer->crossing(step.action.move)) {
      add_member(json, "from", json_string(scene.banks[crossing->from]));
      add_member(json, "to", json_string(scene.banks[crossing->to]));
      add_member(json, "boat", json_string(scene.boats[crossing->boat].name));
      std::string load = "{}";
      for (std::size_t entity = 0; entity < step.action.choices.size(); ++entity) {
        const std::int64_t aboard = step.action.choices[entity];
        if (aboard > 0) add_member(load, scene.entities[entity].name, std::to_string(aboard));
      }
      add_member(json, "load", load);
    }
    add_item(steps, json);
  }
  return steps;
}

std::string why_not_json(const Model& model, const WhyNot& why) {
  Json remedies = Json::array();
  for (const Remedy& remedy : why.remedies) {
    remedies.push_back({{"change", remedy.change}, {"cost", remedy.cost}, {"moves", remedy.moves}});
    if (remedy.smaller_may_do) remedies.back()["smaller_may_do"] = true;
  }
  std::string json = dump({{"solvable_if", remedies},
                           {"unsolvable_even", why.useless},
                           {"changes", why.changes},
                           {"unsettled", why.unsettled}});
  if (why.closest) {
    add_member(json, "closest",
               StateJson(model).of(why.closest->empty() ? model.start : why.closest->back().state));
    add_member(json, "steps", steps_json(model, *why.closest));
  }
  return json;
}

Json stats_json(const SearchStats& stats) {
  return {{"strategy", stats.strategy},
          {"symmetry", stats.symmetry},
          {"stored", stats.stored},
          {"seconds", stats.seconds}};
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
  json["proof"] = proof_name(result.limit && !result.path && result.proof == Proof::kComplete ? Proof::kNone
                                                                                              : result.proof);
  if (!result.solutions.empty()) json["solutions"] = result.solutions;
  if (result.limit) {
    json["limit"] = limit_name(*result.limit);
    json["lower_bound"] = std::max(result.cost, result.lower_bound);
  } else if (result.path && result.proof == Proof::kNone) {
    json["lower_bound"] = result.lower_bound;
  } else if (!result.path) {
    if (!result.reason.empty()) json["reason"] = result.reason;
    if (advice.unsafe_goal) json["reason"] = "the goal is unsafe: " + *advice.unsafe_goal;
    json["hints"] = advice.hints;
  }
  if (json.contains("lower_bound") && bound_trusts_estimate(model, result))
    json["bound_trusts_estimate"] = true;
  std::string text = dump(json);
  add_member(text, "start", StateJson(model).of(model.start));
  if (result.path) add_member(text, "steps", steps_json(model, *result.path));
  if (advice.why) add_member(text, "why", why_not_json(model, *advice.why));
  add_member(text, "search", dump(stats_json(result.stats)));
  return text;
}

std::string least_json(const Model& model, const Least& least) {
  const SolveResult& result = least.result;
  Json json{{"result", result.path    ? "found"
                       : result.limit ? "limit"
                                      : "unsolvable"},
            {"title", model.title},
            {"param", least.param},
            {"range", {least.range.low, least.range.high}}};
  if (result.path) {
    json["value"] = least.value;
    json["cost"] = result.cost;
    json["moves"] = result.path->size();
  } else if (result.limit) {
    json["limit"] = limit_name(*result.limit);
    json["lower_bound"] = least.value;
  }
  json["skipped"] = Json::array();
  for (const auto& [values, reason] : least.skipped)
    json["skipped"].push_back({{"from", values.low}, {"to", values.high}, {"reason", reason}});
  const bool trusts = least.trusts_estimate || result.proof == Proof::kTrustsEstimate;
  json["proof"] = proof_name(trusts         ? Proof::kTrustsEstimate
                             : result.limit ? Proof::kNone
                                            : Proof::kComplete);
  std::string text = dump(json);
  if (!result.path) return text;
  add_member(text, "start", StateJson(model).of(model.start));
  add_member(text, "steps", steps_json(model, *result.path));
  add_member(text, "search", dump(stats_json(result.stats)));
  return text;
}

std::string steps_json(const Model& model, const Path& path) {
  return step_list(model, path, labels_of(model, path));
}

std::string rings_json(const Model& model, const RingsResult& result) {
  Json json{{"result", result.limit ? "limit" : "complete"},
            {"title", model.title},
            {"states", result.states},
            {"rings", result.sizes}};
  if (result.limit) json["limit"] = limit_name(*result.limit);
  StateJson states(model);
  std::string members = "[]";
  for (const std::vector<State>& ring : result.members) {
    std::string list = "[]";
    for (const State& state : ring) add_item(list, states.of(state));
    add_item(members, list);
  }
  std::string text = dump(json);
  if (!result.members.empty()) add_member(text, "members", members);
  if (result.farthest) add_member(text, "farthest", states.of(*result.farthest));
  add_member(text, "search", dump(stats_json(result.stats)));
  return text;
}

std::string explain_json(const Model& model, const std::vector<Param>& params, const SearchPlan& plan) {
  Json settings = Json::object();
  for (const Param& param : params) {
    std::string value;
    append_json(value, param.value);
    settings[param.name] = Json::parse(value);
  }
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
               {"proved", proved_facts(model)},
               {"search",
                {{"strategy", plan.strategy},
                 {"reason", plan.reason},
                 {"symmetries", plan.symmetries},
                 {"symmetry_use", plan.symmetry_use},
                 {"bounds", plan.bounds},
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
  Json json({{"result", result},
             {"files", report.files},
             {"passed", report.passed},
             {"failed", report.failures.size()},
             {"failures", problem_list(report.failures)},
             {"unknown", problem_list(report.unknown)},
             {"errors", problem_list(report.errors)}});
  if (!report.trusting.empty()) json["trusts_estimate"] = report.trusting;
  return dump(json);
}

std::string errors_json(const std::vector<Problem>& errors) {
  return dump({{"result", "error"}, {"errors", problem_list(errors)}});
}

std::string trail_json(const Model& model, const Trail& trail) {
  const std::vector<std::string> labels = labels_of(model, trail);
  std::string json = errors_json({problem_of(trail.mistake)});
  add_member(json, "start", StateJson(model).of(model.start));
  add_member(json, "steps", step_list(model, trail.path, labels));
  if (trail.action) add_member(json, "move", json_string(labels.back()));
  if (trail.overshoot) {
    add_member(json, "estimate", std::to_string(trail.overshoot->estimate));
    add_member(json, "cost_left", std::to_string(trail.overshoot->cost_left));
  }
  return json;
}

std::string limit_json(Limit limit, std::optional<std::uint64_t> depth) {
  Json json{{"result", "limit"}, {"limit", limit_name(limit)}};
  if (depth) json["depth"] = *depth;
  return dump(json);
}

Problem problem_of(const Mistake& mistake) {
  return {mistake.message, mistake.file, mistake.line, mistake.column};
}

}  // namespace river::output
