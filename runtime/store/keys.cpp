#include "runtime/store/keys.h"

#include <bit>
#include <cmath>

#include "runtime/batch/lowering.h"

namespace river {
namespace {

// A gather takes a signed 32-bit index of a 32-bit word.
constexpr double kMostNumbers = 0x1p36;
constexpr std::uint64_t kMostNarrowNumbers = std::uint64_t{1} << 31;

// Below this many bits, gaps in the numbering cost less than the arithmetic that would close them.
constexpr double kFewNumbers = 0x1p22;

// The digits of the state's number, lowest first. Neighbouring fields that leave no gaps make one digit.
std::vector<Placement> digits_of(const Encoding& encoding) {
  const bool allow_gaps = std::exp2(encoding.bits) <= std::max(2 * encoding.possible_states(), kFewNumbers);
  std::vector<Placement> digits;
  for (const Placement& field : encoding.fields) {
    if (field.size == 1) continue;
    if (!digits.empty() && digits.back().pieces.size() == 1 && field.pieces.size() == 1) {
      Placement& digit = digits.back();
      Piece& run = digit.pieces[0];
      const Piece& piece = field.pieces[0];
      if (piece.word == run.word && piece.shift == run.shift + run.bits &&
          run.bits + piece.bits <= kMostPieceBits &&
          (allow_gaps || digit.size == std::int64_t{1} << run.bits)) {
        digit.size = field.size << run.bits;
        run.bits += piece.bits;
        continue;
      }
    }
    digits.push_back(field);
  }
  return digits;
}

}  // namespace

Program hash_program(Columns columns) {
  Assembler assembler;
  const auto times = [&](Value value, Word odd) {
    return assembler.emit(Code::kMul, {value, assembler.narrow_constant(odd)});
  };
  const auto fold_down = [&](Value value) { return assembler.splice(value, value, 17, ~Word{0} >> 15); };
  Value hash = Value::kZero;
  for (std::uint32_t word = 0; word < columns.words; ++word) {
    hash = fold_down(times(assembler.splice(hash, assembler.input(word), 0, ~Word{0}), kGoldenRatio));
  }
  assembler.store(columns.key(), fold_down(times(hash, 0x85EBCA6B)));
  assembler.stop();
  return std::move(assembler).finish();
}

std::optional<Numbering> number_states(const Encoding& encoding) {
  Encoding view = encoding;
  view.fields = digits_of(encoding);
  if (view.possible_states() > kMostNumbers) return std::nullopt;
  const auto size = static_cast<std::uint64_t>(view.possible_states());
  if (encoding.words == 1 && view.fields.size() <= 1) return Numbering{size, std::nullopt, 1, 0, 0, 5};

  Graph graph;
  Node number = Node::kFalse;
  for (auto digit = static_cast<std::uint32_t>(view.fields.size()); digit-- > 0;) {
    const std::int64_t radix = view.fields[digit].size;
    number = graph.add(graph.apply(Op::kMul, number, graph.constant(radix)), graph.field(digit, radix));
  }
  const std::uint32_t key = Columns{encoding.words}.key();
  const bool narrow = size <= kMostNarrowNumbers;
  Assembler assembler;
  Lowering lowering(graph, view, assembler);
  assembler.store(key, lowering.narrow(number, narrow ? 0 : 5));
  if (!narrow) assembler.store(key + 1, lowering.narrow(number));
  assembler.stop();
  const std::uint32_t bit = narrow ? key : key + 1;
  return Numbering{size, std::move(assembler).finish(), bit + 1, key, bit, narrow ? 5 : 0};
}

}  // namespace river
