// All that the page knows of a puzzle. page/script/puzzle.js describes the fields.
#pragma once

#include <string>

#include "runtime/map/state_map.h"

namespace river::output {

std::string page_json(const Model& model, const StateMap& map);

}  // namespace river::output
