#include <fstream>
#include <numeric>
#include <sstream>
#include <thread>

#include "cli/session/disk_cache.h"
#include "cli/session/run.h"
#include "tests/cli/command_line.h"
#include "tests/support/catch.h"

namespace river::testing {
namespace {

using Table = std::vector<std::uint8_t>;

Table table_from(std::uint8_t first, std::size_t bytes = 100) {
  Table table(bytes);
  std::iota(table.begin(), table.end(), first);
  return table;
}

bool holds(TableCache& cache, std::string_view key, const Table& table) {
  Table loaded(table.size());
  return cache.load(key, loaded) && loaded == table;
}

bool misses(TableCache& cache, std::string_view key, std::size_t bytes = 100) {
  Table loaded(bytes);
  return !cache.load(key, loaded);
}

std::filesystem::path first_file_in(const char* folder) {
  return std::filesystem::directory_iterator(folder)->path();
}

TEST_CASE("a table comes back for its own key and size alone") {
  const Scratch scratch;
  cli::DiskCache cache("a/cache");
  CHECK(misses(cache, "one"));
  CHECK(!std::filesystem::exists("a"));

  const std::string key = std::string(100'000, '\0') + "\n";
  const Table large = table_from(1, 1'000'003);
  cache.store(key, large);
  cli::DiskCache later("a/cache");
  CHECK(holds(later, key, large));
  CHECK(misses(later, key + "x", large.size()));
  CHECK(misses(later, key, large.size() - 1));
}

TEST_CASE("a file under another key's name is not taken") {
  const Scratch scratch;
  cli::DiskCache first("first");
  cli::DiskCache second("second");
  first.store("one", table_from(1));
  second.store("two", table_from(2));
  std::filesystem::rename(first_file_in("first"), first_file_in("second"));
  CHECK(misses(second, "two"));
}

TEST_CASE("a file that is changed or cut short anywhere is a miss, and is replaced") {
  const Scratch scratch;
  cli::DiskCache cache("cache");
  cache.store("key", table_from(1));
  const std::filesystem::path file = first_file_in("cache");
  std::ostringstream whole;
  whole << std::ifstream(file, std::ios::binary).rdbuf();
  for (std::size_t at = 0; at < whole.str().size(); ++at) {
    std::string changed = whole.str();
    changed[at] ^= 1;
    for (const std::string& damaged : {changed, changed.substr(0, at)}) {
      scratch.write(file, damaged);
      CHECK(misses(cache, "key"));
    }
  }
  cache.store("key", table_from(1));
  CHECK(holds(cache, "key", table_from(1)));
}

TEST_CASE("a cache that cannot be written keeps nothing") {
  const Scratch scratch;
  scratch.write("file", "text");
  cli::DiskCache cache("file/cache");
  cache.store("key", table_from(1));
  CHECK(misses(cache, "key"));
}

TEST_CASE("the tables that were used least recently go first") {
  const Scratch scratch;
  scratch.write("cache/notes.txt", "not river's");
  scratch.write("cache/.river-1.part", std::string(1000, 'x'));
  cli::DiskCache cache("cache", 2500);
  const Table table = table_from(1, 1000);
  cache.store("a", table);
  cache.store("b", table);
  CHECK(holds(cache, "a", table));
  cache.store("c", table);
  cache.store("too large", table_from(1, 2500));
  CHECK(misses(cache, "too large", 2500));
  CHECK(misses(cache, "b", 1000));
  CHECK(holds(cache, "a", table));
  CHECK(holds(cache, "c", table));
  CHECK(std::filesystem::exists("cache/notes.txt"));
  CHECK(!std::filesystem::exists("cache/.river-1.part"));
}

TEST_CASE("a table that is being replaced loads whole or not at all") {
  const Scratch scratch;
  cli::DiskCache cache("cache");
  const Table table = table_from(1, 600'000);
  std::thread writer([&] {
    for (int i = 0; i < 20; ++i) cache.store("key", table);
  });
  for (int i = 0; i < 200; ++i) {
    Table loaded(table.size());
    CHECK((!cache.load("key", loaded) || loaded == table));
  }
  writer.join();
  CHECK(holds(cache, "key", table));
}

TEST_CASE("an easy puzzle leaves the cache alone") {
  const Scratch scratch;
  std::istringstream in;
  std::ostringstream out;
  cli::Console console({out, {}}, {out, {}});
  CHECK(cli::run({"hanoi"}, in, console, "", "cache") == cli::Exit::kYes);
  CHECK(cli::run({"hanoi", "--no-cache", "--strategy", "idastar"}, in, console, "", "cache") ==
        cli::Exit::kYes);
  CHECK(!std::filesystem::exists("cache"));
}

}  // namespace
}  // namespace river::testing
