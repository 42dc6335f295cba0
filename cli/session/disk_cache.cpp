#include "cli/session/disk_cache.h"

#include <fmt/format.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <fstream>
#include <vector>

#include "cli/session/console.h"
#include "cli/session/output_file.h"

namespace river::cli {
namespace {

// A file is this tag, the two sizes, the key, the table and the table's checksum.
constexpr std::string_view kCacheFormat = "river table 1";
constexpr std::string_view kTableEnding = ".table";

// Each stretch is summed while it is still in the processor's cache.
constexpr std::size_t kStretchBytes = 256 << 10;

using Checksum = XXH64_hash_t;

std::string preamble_of(std::string_view key, std::size_t table_bytes) {
  return fmt::format("{}\n{} {}\n{}\n", kCacheFormat, key.size(), table_bytes, key);
}

bool read_exactly(std::istream& in, void* place, std::size_t bytes) {
  return in.read(static_cast<char*>(place), static_cast<std::streamsize>(bytes)).good();
}

void write_exactly(std::ostream& out, const void* place, std::size_t bytes) {
  out.write(static_cast<const char*>(place), static_cast<std::streamsize>(bytes));
}

// Shows `visit` each stretch of the table, and then adds it to the sum.
Checksum checksum_of(auto table, const auto& visit) {
  Checksum sum = 0;
  for (std::size_t at = 0; at < table.size(); at += kStretchBytes) {
    const auto stretch = table.subspan(at, std::min(kStretchBytes, table.size() - at));
    visit(stretch);
    sum = XXH3_64bits_withSeed(stretch.data(), stretch.size(), sum);
  }
  return sum;
}

// The time of a file's last change serves as that of its last use.
void mark_used(const std::filesystem::path& file) {
  std::error_code ignored;
  std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), ignored);
}

}  // namespace

bool DiskCache::load(std::string_view key, std::span<std::uint8_t> table) {
  const std::filesystem::path file = file_of(key);
  const std::string preamble = preamble_of(key, table.size());
  std::error_code ignored;
  if (std::filesystem::file_size(file, ignored) != preamble.size() + table.size() + sizeof(Checksum))
    return false;

  std::ifstream in(file, std::ios::binary);
  std::string found(preamble.size(), '\0');
  if (!read_exactly(in, found.data(), found.size()) || found != preamble) return false;
  const Checksum sum =
      checksum_of(table, [&](auto stretch) { read_exactly(in, stretch.data(), stretch.size()); });
  Checksum kept = 0;
  if (!read_exactly(in, &kept, sizeof kept) || kept != sum) return false;
  mark_used(file);
  return true;
}

void DiskCache::store(std::string_view key, std::span<const std::uint8_t> table) {
  const std::string preamble = preamble_of(key, table.size());
  const std::uint64_t bytes = preamble.size() + table.size() + sizeof(Checksum);
  if (bytes > most_bytes_) return;

  const std::scoped_lock lock(storing_);
  const std::filesystem::path file = file_of(key);
  std::error_code ignored;
  std::filesystem::create_directories(folder_, ignored);
  std::filesystem::remove(file, ignored);
  shrink_to(most_bytes_ - bytes);
  try {
    replace_file(file, [&](std::ostream& out) {
      out << preamble;
      const Checksum sum =
          checksum_of(table, [&](auto stretch) { write_exactly(out, stretch.data(), stretch.size()); });
      write_exactly(out, &sum, sizeof sum);
    });
  } catch (const UsageError&) {
    return;  // the next run builds the table again
  }
  mark_used(file);
}

std::filesystem::path DiskCache::file_of(std::string_view key) const {
  return folder_ / fmt::format("{:016x}{}", XXH3_64bits(key.data(), key.size()), kTableEnding);
}

// Drafts count too, since a process that was killed leaves its own behind.
void DiskCache::shrink_to(std::uint64_t bytes) const {
  struct Kept {
    std::filesystem::path file;
    std::filesystem::file_time_type used;
    std::uint64_t bytes;
  };
  std::vector<Kept> kept;
  std::uint64_t total = 0;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder_, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::filesystem::path ending = entry->path().extension();
    if (ending != kTableEnding && ending != kDraftEnding) continue;
    std::error_code gone;
    const std::uint64_t size = entry->file_size(gone);
    if (gone) continue;
    kept.push_back({entry->path(), entry->last_write_time(gone), size});
    total += size;
  }
  std::ranges::sort(kept, {}, &Kept::used);
  for (const Kept& oldest : kept) {
    if (total <= bytes) break;
    std::filesystem::remove(oldest.file, error);
    total -= oldest.bytes;
  }
}

}  // namespace river::cli
