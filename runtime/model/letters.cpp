#include "runtime/model/letters.h"

#include <algorithm>

#include "text/unicode.h"

namespace river {
std::optional<std::vector<std::string>> bank_letters(const Scene& scene) {
  if (scene.entities.empty() || std::ranges::any_of(scene.entities, &Scene::Entity::counted))
    return std::nullopt;
  std::vector<std::string> letters;
  for (const std::string& bank : scene.banks) {
    std::string letter = to_upper(bank.substr(0, first_character(bank).bytes));
    if (std::ranges::find(letters, letter) != letters.end()) return std::nullopt;
    letters.push_back(std::move(letter));
  }
  return letters;
}

std::optional<std::string> state_letters(const Scene& scene, const StateView& view) {
  const auto letters = bank_letters(scene);
  if (!letters || !view.variables.empty()) return std::nullopt;
  std::string text;
  for (const std::vector<std::int64_t>& present : view.present) {
    text += (*letters)[std::ranges::max_element(present) - present.begin()];
  }
  for (std::size_t boat = 0; boat < scene.boats.size(); ++boat) {
    if (!scene.boats[boat].sole_rower) text += (*letters)[view.boat_banks[boat]];
  }
  return text;
}

}  // namespace river
