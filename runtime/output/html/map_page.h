// A map as one web page that can be played, with nothing to fetch.
#pragma once

#include <cstdint>
#include <iosfwd>

#include "runtime/map/state_map.h"
#include "runtime/model/model.h"

namespace river::output {

// A state takes up to a kilobyte with its moves and reasons, so a page of this many can still be sent by
// mail.
inline constexpr std::uint64_t kMostPageStates = 20'000;

// Throws MistakeError where a `show`, an `as` or a `because` goes wrong, and FaultError where a move does.
void write_map_page(std::ostream& out, const Model& model, const StateMap& map);

}  // namespace river::output
