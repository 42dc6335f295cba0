#pragma once

#include <cstdint>
#include <optional>

namespace river::cli {

// Has the system refuse the process more memory than was asked for, or than is there to be had. Any
// allocation past that throws std::bad_alloc, so the limit covers compiling, buffers, output and malloc's
// waste as well as the states. Returns the bytes that a search should plan to use.
std::uint64_t set_memory_ceiling(std::optional<std::uint64_t> asked);

}  // namespace river::cli
