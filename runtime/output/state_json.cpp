#include "runtime/output/state_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "runtime/output/screen/line.h"

namespace river::output {
namespace {

void append_number(std::string& out, std::int64_t number) {
  const fmt::format_int digits(number);
  out.append(digits.data(), digits.size());
}

}  // namespace

std::string json_string(const std::string& text) {
  const auto plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
  if (std::ranges::all_of(text, plain)) return '"' + text + '"';
  return nlohmann::json(text).dump(-1, ' ', Line(text).text() != text,
                                   nlohmann::json::error_handler_t::replace);
}

void append_json(std::string& out, const Datum& datum) {
  if (const auto* number = std::get_if<std::int64_t>(&datum.value)) {
    append_number(out, *number);
  } else if (const auto* truth = std::get_if<bool>(&datum.value)) {
    out += *truth ? "true" : "false";
  } else if (const auto* text = std::get_if<std::string>(&datum.value)) {
    out += json_string(*text);
  } else {
    out += '[';
    for (const Datum& item : std::get<std::vector<Datum>>(datum.value)) {
      if (out.back() != '[') out += ',';
      append_json(out, item);
    }
    out += ']';
  }
}

StateJson::StateJson(const Model& model) : describer_(*model.describer) {
  const Scene& scene = describer_.scene();
  for (const std::string& bank : scene.banks) banks_.push_back(json_string(bank));
  const auto add_key = [&](const std::string& name) {
    keys_.push_back((keys_.empty() ? "" : ",") + json_string(name) + ":");
  };
  for (const Scene::Entity& entity : scene.entities) add_key(entity.name);
  for (const Scene::Boat& boat : scene.boats) add_key(boat.name);
  for (const StateView::Variable& variable : describer_.view(model.start).variables) add_key(variable.name);
}

const std::string& StateJson::of(const State& state) {
  const std::vector<Scene::Entity>& entities = describer_.scene().entities;
  const StateView view = describer_.view(state);
  auto key = keys_.begin();
  text_.assign(1, '{');
  for (std::size_t entity = 0; entity < entities.size(); ++entity) {
    const std::vector<std::int64_t>& present = view.present[entity];
    text_ += *key++;
    if (!entities[entity].counted) {
      text_ += banks_[std::ranges::max_element(present) - present.begin()];
      continue;
    }
    for (std::size_t bank = 0; bank < banks_.size(); ++bank) {
      append_number(text_.append(bank == 0 ? "{" : ",").append(banks_[bank]).append(":"), present[bank]);
    }
    text_ += '}';
  }
  for (const std::uint32_t bank : view.boat_banks) text_.append(*key++).append(banks_[bank]);
  for (const StateView::Variable& variable : view.variables)
    append_json(text_.append(*key++), variable.value);
  return text_ += '}';
}

}  // namespace river::output
