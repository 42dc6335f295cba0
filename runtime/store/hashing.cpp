#include "runtime/store/hashing.h"

#include "runtime/batch/assembler.h"

namespace river {
namespace {

Program hashes_program(std::uint32_t words, std::uint32_t column, bool twice) {
  Assembler assembler;
  const auto times = [&](Value value, Word odd) {
    return assembler.emit(Code::kMul, {value, assembler.narrow_constant(odd)});
  };
  const auto fold_down = [&](Value value) { return assembler.splice(value, value, 17, ~Word{0} >> 15); };
  Value hash = Value::kZero;
  Value stages = Value::kZero;
  for (std::uint32_t word = 0; word < words; ++word) {
    hash = fold_down(times(assembler.splice(hash, assembler.input(word), 0, ~Word{0}), kGoldenRatio));
    stages = assembler.splice(stages, hash, 0, ~Word{0});
  }
  assembler.store(column, fold_down(times(hash, 0x85EBCA6B)));
  if (twice) assembler.store(column + 1, stages);
  assembler.stop();
  return std::move(assembler).finish();
}

}  // namespace

Program hash_program(std::uint32_t words, std::uint32_t column) {
  return hashes_program(words, column, false);
}

Program double_hash_program(std::uint32_t words, std::uint32_t column) {
  return hashes_program(words, column, true);
}

}  // namespace river
