#include "runtime/store/budget.h"

#include <sched.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <utility>
#include <vector>

namespace river {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

std::size_t whole_pages(std::size_t bytes) { return (bytes + kHugePage - 1) / kHugePage * kHugePage; }

// Random access to a large table is bound by misses in the page table, which huge pages avoid.
void* map_huge_pages(std::size_t bytes) {
  void* mapped = mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const auto address = reinterpret_cast<std::uintptr_t>(mapped);
  const std::size_t lead = whole_pages(address) - address;
  char* aligned = static_cast<char*>(mapped) + lead;
  if (lead > 0) munmap(mapped, lead);
  munmap(aligned + bytes, kHugePage - lead);
  madvise(aligned, bytes, MADV_HUGEPAGE);
  return aligned;
}

// The process's cgroup and those above it, each of which may set limits.
std::vector<std::filesystem::path> cgroup_folders() {
  std::vector<std::filesystem::path> folders{"/sys/fs/cgroup"};
  std::ifstream memberships("/proc/self/cgroup");
  for (std::string line; std::getline(memberships, line);) {
    if (!line.starts_with("0::/")) continue;
    for (const auto& part : std::filesystem::path(line.substr(4))) folders.push_back(folders.back() / part);
  }
  return folders;
}

}  // namespace

unsigned usable_cores() {
  cpu_set_t allowed;
  std::uint64_t cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  for (const auto& folder : cgroup_folders()) {
    std::uint64_t quota = 0;
    std::uint64_t period = 0;
    if (std::ifstream(folder / "cpu.max") >> quota >> period)
      cores = std::min(cores, (quota + period - 1) / period);
  }
  return static_cast<unsigned>(cores);
}

std::uint64_t usable_memory() {
  auto bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit limit{}; getrlimit(resource, &limit) == 0)
      bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  for (const auto& folder : cgroup_folders()) {
    for (const char* file : {"memory.max", "memory/memory.limit_in_bytes"}) {
      if (std::uint64_t most = 0; std::ifstream(folder / file) >> most) bytes = std::min(bytes, most);
    }
  }
  return bytes;
}

Budget::Budget(std::optional<double> seconds, std::optional<std::uint64_t> bytes,
               const std::atomic<bool>* interrupt)
    : seconds_(seconds), bytes_(bytes ? *bytes : usable_memory() / 4 * 3), interrupt_(interrupt) {}

double Budget::elapsed() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
}

void Budget::check() const {
  if (interrupt_ != nullptr && interrupt_->load(std::memory_order_relaxed))
    throw OutOfBudget{Limit::kInterrupt};
  if (seconds_ && elapsed() > *seconds_) throw OutOfBudget{Limit::kTime};
}

void Budget::take(std::uint64_t bytes) {
  if ((used_ += bytes) <= bytes_) return;
  give_back(bytes);
  throw OutOfBudget{Limit::kMemory};
}

Memory::Memory(Budget& budget, std::size_t words, Fill fill) {
  const std::size_t bytes = words * sizeof(std::uint32_t);
  const std::size_t mapped = bytes >= kHugePage / 2 ? whole_pages(bytes) : 0;
  charge_ = Charge(budget, std::max(bytes, mapped));
  const auto allocate = [&] { return fill == Fill::kZeros ? std::calloc(bytes, 1) : std::malloc(bytes); };
  data_ = {static_cast<std::uint32_t*>(mapped > 0 ? map_huge_pages(mapped) : allocate()), Release{mapped}};
  if (data_ == nullptr) throw OutOfBudget{Limit::kMemory};
}

void Memory::Release::operator()(std::uint32_t* data) const {
  if (mapped_bytes > 0) {
    munmap(data, mapped_bytes);
  } else {
    std::free(data);
  }
}

}  // namespace river
