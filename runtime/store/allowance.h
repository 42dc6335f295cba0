// What the system lets this process have. `root` is where /proc and /sys are found.
#pragma once

#include <cstdint>
#include <filesystem>

namespace river {

// By its affinity and its cgroups' quotas.
unsigned usable_cores(const std::filesystem::path& root = "/");

// The least of what the machine has available, what each of its cgroups has left, and what `ulimit` allows.
std::uint64_t usable_memory(const std::filesystem::path& root = "/");

// What a search takes unless it is told: the rest is for other programs, and for what a Budget does not see.
inline std::uint64_t default_share_of(std::uint64_t usable_bytes) { return usable_bytes / 4 * 3; }

// The address space that the process has now, and the part of it that `ulimit -d` counts.
struct Footprint {
  std::uint64_t mapped = 0;
  std::uint64_t data = 0;
};

Footprint footprint(const std::filesystem::path& root = "/");

}  // namespace river
