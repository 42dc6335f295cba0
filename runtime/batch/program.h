// A straight-line program over columns, run an instruction at a time on a whole batch.
// It pauses at stops, where its caller reads results while they are still in cache.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "runtime/kernels/kernels.h"

namespace river {

// Where a column lives. The first three are scratch, one for each kind of column.
enum class Area : std::uint8_t { kMask, kNarrow, kWide, kConstant, kInput, kOutput };

inline constexpr std::size_t kScratchAreas = 3;

struct Operand {
  Area area = Area::kConstant;
  std::uint32_t index = 0;
};

struct Instruction {
  Code code = Code::kCopy;
  Operand out;
  std::array<Operand, 3> in;
  Word x = 0;
  Word y = 0;
  std::uint32_t table = 0;  // where its table starts in the Program's data
};

struct Program {
  struct Stop {
    std::size_t end = 0;
    std::vector<Operand> results;
  };

  // One group of a constant, or a part of a table.
  struct alignas(64) Block {
    std::array<std::int64_t, kGroup> data;
  };

  std::vector<Instruction> instructions;
  std::vector<Stop> stops;
  std::vector<Block> data;
  std::array<std::uint32_t, kScratchAreas> scratch{};  // columns needed of each kind
};

// Runs programs for one thread. A program's results last until the Machine starts another.
class Machine {
 public:
  explicit Machine(const Kernels& kernels) : kernels_(&kernels) {}

  void start(const Program& program, const Batch& input);

  // Runs to the next stop, storing any columns in `output`, and returns the stop.
  const Program::Stop& resume(const Batch& output = {});

  // Runs a program that has one stop.
  const Program::Stop& run(const Program& program, const Batch& input, const Batch& output = {}) {
    start(program, input);
    return resume(output);
  }

  Mask& mask(Operand truth) const { return *reinterpret_cast<Mask*>(address(truth)); }
  const Word* column(Operand narrow) const { return reinterpret_cast<const Word*>(address(narrow)); }
  Selection select(Operand truth) const { return kernels_->select(mask(truth), rows_); }
  const Kernels& kernels() const { return *kernels_; }

 private:
  struct Region {
    std::byte* base = nullptr;
    std::size_t stride = 0;
  };

  std::byte* address(Operand operand) const {
    const Region& region = regions_[static_cast<std::size_t>(operand.area)];
    return region.base + operand.index * region.stride;
  }

  const Kernels* kernels_;
  const Program* program_ = nullptr;
  std::size_t rows_ = 0;
  std::size_t next_instruction_ = 0;
  std::size_t next_stop_ = 0;
  std::array<Region, 6> regions_;
  std::array<Lines, kScratchAreas> scratch_;
  std::array<std::uint32_t, kScratchAreas> room_{};
};

}  // namespace river
