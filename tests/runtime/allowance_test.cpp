// What the process may use, read from a made-up /proc and /sys.
#include "runtime/store/allowance.h"

#include <unistd.h>

#include <fstream>
#include <string>

#include "tests/support/catch.h"

namespace river {
namespace {

constexpr std::uint64_t kMebibyte = 1 << 20;

class MadeUpSystem {
 public:
  explicit MadeUpSystem(const std::string& cgroups) {
    write("proc/meminfo", "MemTotal: 999999999 kB\nMemFree: 1024 kB\nMemAvailable:   512000 kB\n");
    write("proc/self/cgroup", cgroups);
  }
  MadeUpSystem(const MadeUpSystem&) = delete;
  MadeUpSystem& operator=(const MadeUpSystem&) = delete;
  ~MadeUpSystem() {
    std::error_code ignored;
    std::filesystem::remove_all(root, ignored);
  }

  void write(const std::filesystem::path& name, const std::string& text) const {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name) << text;
  }

  void set(const std::string& name, std::uint64_t mebibytes) const {
    write("sys/fs/cgroup/" + name, std::to_string(mebibytes * kMebibyte) + "\n");
  }

  std::uint64_t mebibytes() const { return usable_memory(root) / kMebibyte; }

  std::filesystem::path root =
      std::filesystem::temp_directory_path() / ("river-allowance-test-" + std::to_string(getpid()));
};

TEST_CASE("usable memory is what is available, not what is installed") {
  const MadeUpSystem system("0::/\n");
  system.write("sys/fs/cgroup/memory.max", "max\n");
  CHECK(system.mebibytes() == 500);
}

TEST_CASE("usable memory is the least that any cgroup above the process has left") {
  const MadeUpSystem system("0::/jobs/one\n");
  system.set("jobs/one/memory.max", 400);
  system.set("jobs/other/memory.max", 1);
  CHECK(system.mebibytes() == 400);
  system.set("jobs/memory.max", 450);
  system.set("jobs/memory.current", 250);
  CHECK(system.mebibytes() == 200);
  system.write("sys/fs/cgroup/jobs/memory.stat", "anon 1\ninactive_file 10485760\nactive_file 20971520\n");
  CHECK(system.mebibytes() == 230);
  system.set("jobs/one/memory.high", 100);
  CHECK(system.mebibytes() == 100);
  system.set("jobs/one/memory.current", 120);
  CHECK(system.mebibytes() == 0);
}

TEST_CASE("cgroups of version 1 count too") {
  const MadeUpSystem system("4:memory:/jobs/one\n3:cpuset:/other\n2:cpu,cpuacct:/jobs\n0::/\n");
  system.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  CHECK(system.mebibytes() == 500);
  system.set("memory/jobs/one/memory.limit_in_bytes", 300);
  system.set("memory/jobs/one/memory.usage_in_bytes", 100);
  system.write("sys/fs/cgroup/memory/jobs/one/memory.stat",
               "inactive_file 1\ntotal_inactive_file 10485760\n");
  CHECK(system.mebibytes() == 210);

  const unsigned cores = usable_cores(system.root);
  system.write("sys/fs/cgroup/cpu/jobs/cpu.cfs_period_us", "100000\n");
  system.write("sys/fs/cgroup/cpu/jobs/cpu.cfs_quota_us", "-1\n");
  CHECK(usable_cores(system.root) == cores);
  system.write("sys/fs/cgroup/cpu/jobs/cpu.cfs_quota_us", "50000\n");
  CHECK(usable_cores(system.root) == 1);
}

}  // namespace
}  // namespace river
