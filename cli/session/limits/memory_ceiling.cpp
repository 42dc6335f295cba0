#include "cli/session/limits/memory_ceiling.h"

#include <malloc.h>
#include <sys/resource.h>

#include <algorithm>

#include "runtime/store/allowance.h"

namespace river::cli {
namespace {

// The code of river and its libraries is resident, but is not data, which is what the system limits.
constexpr std::uint64_t kProgramBytes = 8 << 20;
// With less, not even a small puzzle could be compiled.
constexpr std::uint64_t kLeastBytes = 16 << 20;

// Each of malloc's arenas reserves 64 MiB, and keeps what is freed in it from the other threads.
constexpr std::uint64_t kBytesForEachArena = std::uint64_t{1} << 30;

}  // namespace

std::uint64_t set_memory_ceiling(std::optional<std::uint64_t> asked) {
  const std::uint64_t usable = usable_memory();
  // The last tenth is for the stack, the system's own tables, and other programs.
  const std::uint64_t most = std::min(asked.value_or(usable), usable / 10 * 9);
  const auto data_within = [](std::uint64_t bytes) { return std::max(bytes, kLeastBytes) - kProgramBytes; };

  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min<rlim_t>(limit.rlim_cur, footprint().data + data_within(most));
  setrlimit(RLIMIT_DATA, &limit);
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, static_cast<int>(1 + most / kBytesForEachArena));
#endif
  return data_within(asked ? most : default_share_of(usable));
}

}  // namespace river::cli
