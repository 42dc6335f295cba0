#include "runtime/output/map/cards.h"

#include <fmt/format.h>

#include <utility>

#include "runtime/model/letters.h"
#include "runtime/output/states/drawing.h"

namespace river::output {
namespace {

// Variables share a line of a card while they fit in this many characters.
constexpr std::size_t kCardColumns = 20;

Lines lines_of_picture(std::string_view text) {
  Lines lines;
  while (!text.empty()) lines.emplace_back(take_line(text));
  return lines;
}

// A `show` may count on the rules, so it need not work in a state that no play reaches.
std::optional<std::string> show_if_able(const Describer& describer, const State& state, StateMap::Kind kind) {
  try {
    return describer.show(state);
  } catch (const MistakeError&) {
    if (kind == StateMap::Kind::kReachable) throw;
    return std::nullopt;
  }
}

Card card_of(const Model& model, const State& state, StateMap::Kind kind, bool letters) {
  const Describer& describer = *model.describer;
  const Scene& scene = describer.scene();
  if (letters) return {.picture = {Line(state_letters(scene, describer.view(state)).value_or(""))}};
  if (const auto shown = show_if_able(describer, state, kind)) return {.picture = lines_of_picture(*shown)};
  if (scene.entities.empty()) {
    return {.picture =
                draw_states(model, {&state}, {.room_below = kCardColumns, .use_show = false}).pictures[0]};
  }

  const StateView view = describer.view(state);
  Card card{.boat_banks = view.boat_banks, .picture = lines_of_picture(describer.draw_variables(state))};
  for (std::size_t bank = 0; bank < scene.banks.size(); ++bank) {
    std::vector<std::int64_t> heads;
    heads.reserve(view.present.size());
    for (const std::vector<std::int64_t>& present : view.present) heads.push_back(present[bank]);
    card.banks.push_back(party_names(scene, heads));
  }
  return card;
}

}  // namespace

std::vector<std::string> party_names(const Scene& scene, std::span<const std::int64_t> heads) {
  std::vector<std::string> names;
  std::string_view family;
  for (std::size_t i = 0; i < scene.entities.size(); ++i) {
    const Scene::Entity& entity = scene.entities[i];
    const std::string_view name = entity.name;
    const std::string_view stem = entity.counted ? name : name.substr(0, name.find('['));
    if (std::exchange(family, stem) != stem) names.emplace_back();
    if (heads[i] == 0) continue;
    std::string& party = names.back();
    if (entity.counted) {
      party = fmt::format("{} {}", heads[i], heads[i] == 1 ? entity.singular : entity.name);
      continue;
    }
    if (party.empty()) party = stem;
    if (stem == name) continue;
    const std::string_view index = name.substr(stem.size() + 1, name.size() - stem.size() - 2);
    party.append(" ").append(index.find(',') == std::string_view::npos ? index : name.substr(stem.size()));
  }
  return names;
}

bool has_letters(const Model& model) {
  return state_letters(model.describer->scene(), model.describer->view(model.start)).has_value();
}

std::vector<Card> cards_of(const Model& model, const StateMap& map, bool letters) {
  std::vector<Card> cards;
  cards.reserve(map.nodes.size());
  for (std::uint32_t node = 0; node < map.nodes.size(); ++node) {
    const State state = map.state(node);
    const StateMap::Kind kind = map.nodes[node].kind;
    Card& card = cards.emplace_back(card_of(model, state, kind, letters));
    if (kind == StateMap::Kind::kUnsafe) card.reason = model.describer->why_unsafe(state).value_or("unsafe");
  }
  return cards;
}

}  // namespace river::output
