#include "runtime/batch/effect.h"

#include <algorithm>

#include "runtime/model/tape.h"

namespace river {
namespace {

// Recognises a write in which each bit is the exclusive or of some bits of one field: a copy, a negation,
// any renaming of up to four values.
bool add_bitwise_write(const Graph& graph, const Encoding& encoding, const Piece& piece, Node value,
                       WordEffect& word) {
  const Expression& expression = graph[value];
  const auto [a, b, unused] = expression.operands;
  const bool reflects = expression.op == Op::kSub && graph.range(a).single();
  const bool maps = expression.op == Op::kNot || expression.op == Op::kTable;
  const Expression& field = reflects ? graph[b] : maps ? graph[a] : expression;
  if (field.op != Op::kField || encoding.fields[field.number].pieces.size() != 1) return false;
  if ((reflects || maps) && field.range.high > 3) return false;

  Tape tape(graph, std::array{value});
  State state(field.number + 1);
  const auto result = [&](std::int64_t input) {
    state.back() = input;
    tape.run(state);
    return static_cast<Word>(tape.value(0));
  };
  if ((reflects || maps) && field.range.high == 3 && (result(0) ^ result(1) ^ result(2)) != result(3))
    return false;
  const Piece& source = encoding.fields[field.number].pieces[0];
  word.edit.keep &= ~piece.mask();
  word.edit.flip |= result(0) << piece.shift & piece.mask();
  for (std::uint32_t from = 0; std::int64_t{1} << from <= field.range.high; ++from) {
    const Word changed = result(std::int64_t{1} << from) ^ result(0);
    for (std::uint32_t to = 0; to < piece.bits; ++to) {
      if ((changed >> to & 1) == 0) continue;
      const Word bit = Word{1} << (piece.shift + to);
      const std::uint32_t rotation = (piece.shift + to - source.shift - from) % 32;
      (source.word == piece.word && rotation == 0 ? word.edit.keep : word.copies[{source.word, rotation}]) |=
          bit;
    }
  }
  return true;
}

bool add_plain_write(const Graph& graph, const Encoding& encoding, const Write& write, Effect& effect) {
  const Placement& field = encoding.fields[write.field];
  if (field.pieces.size() != 1) return false;
  const Piece& piece = field.pieces[0];
  const Expression& value = graph[write.value];
  const Expression& first = graph[value.operands[0]];
  if (value.op == Op::kAdd && first.op == Op::kField && first.number == write.field &&
      graph.range(value.operands[1]).single()) {
    effect[piece.word].edit.add += static_cast<Word>(graph.range(value.operands[1]).low) << piece.shift;
    return true;
  }
  const auto is_nibble = [](const Placement& place) {
    return place.pieces.size() == 1 && place.pieces[0].bits == 4 && place.pieces[0].shift % 4 == 0;
  };
  if (value.op == Op::kTable && first.op == Op::kField && is_nibble(field) &&
      is_nibble(encoding.fields[first.number]) && value.range.within({0, 15}) &&
      std::ssize(graph.values(value)) == encoding.fields[first.number].size) {
    const Piece& source = encoding.fields[first.number].pieces[0];
    effect[piece.word].edit.keep &= ~piece.mask();
    effect[piece.word].tables[{source.word, graph.values(value)}][(piece.shift - source.shift) % 32] |=
        piece.mask();
    return true;
  }
  return add_bitwise_write(graph, encoding, piece, write.value, effect[piece.word]);
}

}  // namespace

void WordEffect::set(const Graph& graph, const Part& part) {
  edit.keep &= ~part.mask;
  if (const auto number = graph.constant_value(part.value)) {
    edit.flip |= static_cast<Word>(*number >> part.skipped_bits) << part.shift & part.mask;
  } else {
    parts.push_back(part);
  }
}

Value WordEffect::lower(std::uint32_t column, Assembler& assembler, Lowering& lowering) const {
  Value kept = assembler.input(column);
  if (edit.add != 0) kept = assembler.emit(Code::kAdd, {kept, assembler.narrow_constant(edit.add)});
  Value word = assembler.splice(assembler.narrow_constant(edit.flip), kept, 0, edit.keep);
  for (const auto& [source, mask] : copies)
    word = assembler.splice(word, assembler.input(source.first), source.second, mask);
  for (const auto& [source, masks] : tables) {
    const Value found = assembler.look_up_nibbles(assembler.input(source.first), source.second);
    for (const auto& [rotation, mask] : masks) word = assembler.splice(word, found, rotation, mask);
  }
  for (const Part& part : parts)
    word = assembler.splice(word, lowering.narrow(part.value, part.skipped_bits), part.shift, part.mask);
  return word;
}

Effect effect_of(const Graph& graph, const Encoding& encoding, std::span<const Write> writes) {
  Effect effect;
  for (const Write& write : writes) {
    if (add_plain_write(graph, encoding, write, effect)) continue;
    std::uint32_t done = 0;
    for (const Piece& piece : encoding.fields[write.field].pieces) {
      effect[piece.word].set(graph, {write.value, done, piece.shift, piece.mask()});
      done += piece.bits;
    }
  }
  // Bits that no field uses are 0, so a word whose fields are all written need not be read.
  for (auto& [column, word] : effect) {
    if ((word.edit.keep & encoding.used_bits[column]) == 0) word.edit.keep = 0;
  }
  return effect;
}

std::vector<Value> lower_state(const Graph& graph, const Encoding& encoding, std::span<const Write> writes,
                               Assembler& assembler, Lowering& lowering) {
  Effect effect = effect_of(graph, encoding, writes);
  std::vector<Value> words;
  for (std::uint32_t word = 0; word < encoding.words; ++word)
    words.push_back(effect[word].lower(word, assembler, lowering));
  return words;
}

}  // namespace river
