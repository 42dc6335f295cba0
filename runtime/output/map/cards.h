// What is written on each state of a map.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runtime/map/state_map.h"
#include "runtime/model/describer.h"
#include "runtime/output/screen/line.h"

namespace river::output {

struct Card {
  std::vector<std::vector<std::string>> banks;  // the party_names on each; none where `picture` tells all
  std::vector<std::uint32_t> boat_banks;
  Lines picture;       // the letters, the `show` or the variables
  std::string reason;  // why the state is unsafe
};

// A name for each entity or family, given how many of each entity are there: `goat`, `2 monks`, `wife 1 3`.
// It is empty where nobody is, so that a party keeps its place in the list.
std::vector<std::string> party_names(const Scene& scene, std::span<const std::int64_t> heads);

bool has_letters(const Model& model);

// One for each node. `letters` needs has_letters. Throws MistakeError.
std::vector<Card> cards_of(const Model& model, const StateMap& map, bool letters);

}  // namespace river::output
