// Makes what changed between two pictures stand out.
#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/output/screen/line.h"

namespace river::output {

// What stands out as a whole. A number always does.
enum class Grain : std::uint8_t { kCharacters, kWords };

// The lines of `picture`, marked where they differ from those of `before`.
Lines highlight(std::string_view picture, std::string_view before, Grain grain);

}  // namespace river::output
