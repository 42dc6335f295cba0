// Keeps a search's tables between runs, one to a file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <utility>

#include "runtime/search/search.h"

namespace river::cli {

// Room for the largest tables of a few puzzles at once.
inline constexpr std::uint64_t kMostCacheBytes = std::uint64_t{4} << 30;

// Any trouble with a file means only that its table is built again. The disk is not touched until a table
// is asked for. Threads and processes may share the folder.
class DiskCache final : public TableCache {
 public:
  explicit DiskCache(std::filesystem::path folder, std::uint64_t most_bytes = kMostCacheBytes)
      : folder_(std::move(folder)), most_bytes_(most_bytes) {}

  bool load(std::string_view key, std::span<std::uint8_t> table) override;
  void store(std::string_view key, std::span<const std::uint8_t> table) override;

 private:
  std::filesystem::path file_of(std::string_view key) const;
  void shrink_to(std::uint64_t bytes) const;

  std::filesystem::path folder_;
  std::uint64_t most_bytes_;
  std::mutex storing_;  // a process has one draft at a time
};

}  // namespace river::cli
