// Builds a Program from instructions on values. Equal instructions are shared, unused ones are dropped, and
// each column of scratch is reused as soon as its value is dead.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "runtime/batch/program.h"

namespace river {

enum class Value : std::uint32_t { kZero };  // the narrow constant 0

class Assembler {
 public:
  Assembler();

  Value input(std::uint32_t column);
  Value narrow_constant(Word word);
  Value wide_constant(std::int64_t number);

  Value emit(Code code, std::array<Value, 3> in, Word x = 0, Word y = 0);
  Value splice(Value onto, Value word, std::uint32_t rotation, Word mask);
  Value look_up(Value index, std::span<const std::int64_t> table, bool wide);

  Value look_up_nibbles(Value word, std::span<const std::int64_t> table);
  Value rank(Value low, Value high, const RankPlan& plan);

  void store(std::uint32_t column, Value narrow);

  // Ends a stretch of the program. The results are never constants, so the caller can treat them as columns.
  void stop(std::vector<Value> results = {});

  Program finish() &&;

 private:
  struct Line {
    Instruction instruction;  // its `out` has only the area until `finish`, except where nothing is run
    std::array<Value, 3> in{};
    bool runs = false;
  };

  Value add(const Line& line);
  Value constant_block(std::int64_t pattern);
  template <class Number>
  std::uint32_t add_table(std::span<const std::int64_t> table);

  Program program_;
  std::vector<Line> lines_;
  std::vector<std::pair<std::size_t, std::vector<Value>>> stops_;
  std::map<std::tuple<Code, std::array<Value, 3>, Word, Word>, Value> emitted_;
  std::map<std::int64_t, Value> constants_;
  std::map<std::uint32_t, Value> inputs_;
};

}  // namespace river
