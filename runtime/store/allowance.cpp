#include "runtime/store/allowance.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace river {
namespace {

namespace fs = std::filesystem;

// Nothing if the file is missing, or says "max" or -1.
std::optional<std::uint64_t> number_in(const fs::path& file) {
  std::int64_t number = 0;
  if (std::ifstream(file) >> number && number >= 0) return number;
  return std::nullopt;
}

// The number after the word that begins a line.
std::optional<std::uint64_t> number_in(const fs::path& file, std::string_view name) {
  std::ifstream in(file);
  for (std::string word; in >> word; in.ignore(std::numeric_limits<std::streamsize>::max(), '\n')) {
    if (std::uint64_t number = 0; word == name && in >> number) return number;
  }
  return std::nullopt;
}

// The process's cgroup and those above it, each of which may set limits. Version 1 has a tree for each
// controller; version 2 has one, with no name. In a container only the top folder may exist.
std::vector<fs::path> cgroup_folders(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream memberships(root / "proc/self/cgroup");
  for (std::string id, controllers, group; std::getline(memberships, id, ':') &&
                                           std::getline(memberships, controllers, ':') &&
                                           std::getline(memberships, group);) {
    if (("," + controllers + ",").find("," + controller + ",") == std::string::npos) continue;
    folders.push_back(root / "sys/fs/cgroup" / controller);
    for (const fs::path& part : fs::path(group).relative_path()) folders.push_back(folders.back() / part);
  }
  return folders;
}

struct MemoryFiles {
  const char* controller;
  const char* limit;
  const char* usage;
  const char* idle_cache;  // lines of memory.stat
  const char* busy_cache;
};

constexpr MemoryFiles kMemoryFiles[] = {
    {"", "memory.max", "memory.current", "inactive_file", "active_file"},
    {"", "memory.high", "memory.current", "inactive_file", "active_file"},
    {"memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_inactive_file", "total_active_file"},
};

std::uint64_t less_or_zero(std::uint64_t bytes, std::uint64_t taken) {
  return bytes - std::min(bytes, taken);
}

// Cached files count as used, but the system drops them when room is needed.
std::uint64_t left_in_cgroup(const fs::path& folder, const MemoryFiles& files, std::uint64_t most) {
  const std::optional<std::uint64_t> limit = number_in(folder / files.limit);
  if (!limit) return most;
  const std::uint64_t used = number_in(folder / files.usage).value_or(0);
  if (less_or_zero(*limit, used) >= most) return most;
  const std::uint64_t cached = number_in(folder / "memory.stat", files.idle_cache).value_or(0) +
                               number_in(folder / "memory.stat", files.busy_cache).value_or(0);
  return std::min(most, less_or_zero(*limit, less_or_zero(used, cached)));
}

}  // namespace

unsigned usable_cores(const fs::path& root) {
  cpu_set_t allowed;
  std::uint64_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  const auto keep_to = [&](std::uint64_t quota, std::uint64_t period) {
    if (quota > 0 && period > 0) cores = std::min(cores, (quota + period - 1) / period);
  };
  for (const fs::path& folder : cgroup_folders(root, "")) {
    std::uint64_t quota = 0;
    std::uint64_t period = 0;
    if (std::ifstream(folder / "cpu.max") >> quota >> period) keep_to(quota, period);
  }
  for (const fs::path& folder : cgroup_folders(root, "cpu")) {
    if (const auto quota = number_in(folder / "cpu.cfs_quota_us"))
      keep_to(*quota, number_in(folder / "cpu.cfs_period_us").value_or(0));
  }
  return static_cast<unsigned>(cores);
}

std::uint64_t usable_memory(const fs::path& root) {
  const std::optional<std::uint64_t> available = number_in(root / "proc/meminfo", "MemAvailable:");
  std::uint64_t bytes =
      available ? *available << 10 : static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * getpagesize());
  if (rlimit limit{}; getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY)
    bytes = std::min(bytes, less_or_zero(limit.rlim_cur, footprint(root).mapped));
  if (rlimit limit{}; getrlimit(RLIMIT_DATA, &limit) == 0)
    bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  for (const MemoryFiles& files : kMemoryFiles) {
    for (const fs::path& folder : cgroup_folders(root, files.controller))
      bytes = left_in_cgroup(folder, files, bytes);
  }
  return bytes;
}

Footprint footprint(const fs::path& root) {
  Footprint pages;
  std::uint64_t other = 0;
  std::ifstream(root / "proc/self/statm") >> pages.mapped >> other >> other >> other >> other >> pages.data;
  const auto page = static_cast<std::uint64_t>(getpagesize());
  return {pages.mapped * page, pages.data * page};
}

}  // namespace river
