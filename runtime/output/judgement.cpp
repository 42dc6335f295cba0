#include "runtime/output/judgement.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "runtime/output/screen/words.h"
#include "runtime/output/solution_text.h"

namespace river::output {
namespace {

std::string ascii_json(const nlohmann::ordered_json& json) {
  return json.dump(-1, ' ', true, nlohmann::ordered_json::error_handler_t::replace);
}

std::string achievement(const Model& model, const Judgement& judgement) {
  const bool costs = has_costs(model);
  std::string text = ". It reaches the goal in " + quantity(judgement.path.size(), move_noun(model));
  if (costs) text += " at a cost of " + with_commas(judgement.cost);
  if (!judgement.best) return text + ".";
  if (judgement.best == judgement.cost) {
    text += costs ? ", the least possible" : ", the fewest possible";
  } else {
    text += (costs ? "; the best costs " : "; the best takes ") + with_commas(*judgement.best);
  }
  return text.append(proviso(judgement.best_trusts_estimate)) + ".";
}

}  // namespace

Lines judgement_lines(const Model& model, const Judgement& judgement, const Screen& screen) {
  Lines lines{headline(model)};
  if (judgement.solved) {
    lines[0].add("the plan is right", Tone::kGood).add(achievement(model, judgement));
    return lines;
  }
  if (const auto& wrong = judgement.wrong) {
    lines[0].add(fmt::format("step {} is illegal", judgement.path.size() + 1), Tone::kBad);
    lines[0].add(": " + wrong->reason + ".");
    lines.emplace_back(
        fmt::format("It is `{}`, on line {}. The plan up to there:", wrong->move, wrong->line));
  } else {
    lines[0].add("the plan is unfinished", Tone::kBad);
    lines[0].add(fmt::format(". After {} the goal is not reached.",
                             quantity(judgement.path.size(), "legal " + std::string(move_noun(model)))));
  }
  lines.emplace_back();
  for (Line& line : path_lines(model, judgement.path, screen)) lines.push_back(std::move(line));
  return lines;
}

std::string judgement_json(const Judgement& judgement) {
  nlohmann::ordered_json json{{"result", judgement.solved ? "solved" : "unfinished"}};
  if (const auto& wrong = judgement.wrong) {
    json["result"] = "illegal";
    json["step"] = judgement.path.size() + 1;
    json["reason"] = wrong->reason;
    json["move"] = wrong->move;
    json["line"] = wrong->line;
  } else if (!judgement.solved) {
    json["reason"] = "the goal is not reached";
  }
  json["cost"] = judgement.cost;
  json["moves"] = judgement.path.size();
  if (judgement.best) json["best"] = *judgement.best;
  if (judgement.best_trusts_estimate) json["proof"] = proof_name(Proof::kTrustsEstimate);
  return ascii_json(json);
}

Line safety_line(const std::optional<std::string>& breach) {
  return breach ? Line("Unsafe", Tone::kBad).add(": " + *breach + ".") : Line("Safe", Tone::kGood).add(".");
}

std::string safety_json(const std::optional<std::string>& breach) {
  nlohmann::ordered_json json{{"result", breach ? "unsafe" : "safe"}};
  if (breach) json["reason"] = *breach;
  return ascii_json(json);
}

JsonPlan read_json_plan(const std::string& text) {
  nlohmann::json json;
  try {
    json = nlohmann::json::parse(text);
  } catch (const nlohmann::json::parse_error& error) {
    return {.error = "the JSON is malformed", .error_offset = std::min(error.byte, text.size()) - 1};
  } catch (const nlohmann::json::out_of_range&) {
    return {.error = "a number in the JSON is too large"};
  }
  const nlohmann::json& steps = json.contains("steps")   ? json["steps"]
                                : json.contains("moves") ? json["moves"]
                                                         : json;
  if (!steps.is_array()) return {.error = "the JSON has no list of steps"};
  JsonPlan plan;
  for (const nlohmann::json& step : steps) {
    const nlohmann::json& move = step.contains("move") ? step["move"] : step;
    if (!move.is_string()) return {.error = fmt::format("step {} names no move", plan.moves.size() + 1)};
    plan.moves.push_back(move.get<std::string>());
  }
  return plan;
}

}  // namespace river::output
