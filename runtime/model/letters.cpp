#include "runtime/model/letters.h"

#include <utf8proc.h>
#include <algorithm>
#include <array>

namespace river {
namespace {

std::string capital_initial(const std::string& name) {
  utf8proc_int32_t code = 0;
  utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(name.data()), std::ssize(name), &code);
  std::array<utf8proc_uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(utf8proc_toupper(code), bytes.data())};
}

}  // namespace

std::optional<std::vector<std::string>> bank_letters(const Scene& scene) {
  if (scene.entities.empty() || std::ranges::any_of(scene.entities, &Scene::Entity::counted))
    return std::nullopt;
  std::vector<std::string> letters;
  for (const std::string& bank : scene.banks) {
    std::string letter = capital_initial(bank);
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
