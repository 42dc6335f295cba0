#pragma once

#include <cstdint>

namespace river {

// Why a search gave up.
enum class Limit : std::uint8_t { kTime, kMemory, kInterrupt };

}  // namespace river
