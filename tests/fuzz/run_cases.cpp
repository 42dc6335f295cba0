// Stands in for libFuzzer: gives the target each file of a folder, once.
#include <filesystem>
#include <fstream>
#include <iterator>
#include <vector>

#include "tests/fuzz/fuzz.h"

int main(int count, char** arguments) {  // NOLINT(bugprone-exception-escape): an exception is a finding
  river::fuzzing::require(count == 2 && !std::filesystem::is_empty(arguments[1]),
                          "there is a folder of cases");
  for (const auto& entry : std::filesystem::directory_iterator(arguments[1])) {
    std::cerr << entry.path().string() << '\n';
    std::ifstream file(entry.path(), std::ios::binary);
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
    LLVMFuzzerTestOneInput(bytes.data(), bytes.size());
  }
}
