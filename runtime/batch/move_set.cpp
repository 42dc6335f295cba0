#include "runtime/batch/move_set.h"

#include <algorithm>
#include <map>
#include <set>

#include "runtime/batch/lowering.h"

namespace river {
namespace {

// Past this share of rows, computing an effect for all of them costs less than squeezing them first.
constexpr double kMostlyTrue = 0.4;

// A rough guess at how often a truth holds.
double likelihood(const Graph& graph, Node truth) {
  double share = 1;
  for (const Node term : graph.conjuncts(truth)) {
    const bool negated = graph[term].op == Op::kNot;
    const Expression& test = graph[negated ? graph[term].operands[0] : term];
    const Range compared = graph.range(test.operands[0]);
    const double holds =
        test.op == Op::kEqual
            ? 1 / (static_cast<double>(compared.high) - static_cast<double>(compared.low) + 1)
            : 0.5;
    share *= negated ? 1 - holds : holds;
  }
  return share;
}

// What a move does to one column.
struct WordEffect {
  struct Part {
    Node value;
    std::uint32_t skipped_bits;
    std::uint32_t shift;
    Word mask;
  };

  Edit edit;
  // Fields that come from the same word and go the same distance are moved together.
  std::map<std::pair<std::uint32_t, std::uint32_t>, Word> copies;  // word and rotation, to mask
  std::vector<Part> parts;

  bool is_edit() const { return copies.empty() && parts.empty(); }

  void set(const Graph& graph, const Part& part) {
    edit.keep &= ~part.mask;
    if (const auto number = graph.constant_value(part.value)) {
      edit.flip |= static_cast<Word>(*number >> part.skipped_bits) << part.shift & part.mask;
    } else {
      parts.push_back(part);
    }
  }

  Value lower(std::uint32_t column, Assembler& assembler, Lowering& lowering) const {
    Value word = assembler.narrow_constant(edit.flip);
    if (edit.add == 0) {
      word = assembler.splice(word, assembler.input(column), 0, edit.keep);
    } else {
      const Value added =
          assembler.emit(Code::kAdd, {assembler.input(column), assembler.narrow_constant(edit.add)});
      word = assembler.splice(word, added, 0, edit.keep);
    }
    for (const auto& [source, mask] : copies) {
      word = assembler.splice(word, assembler.input(source.first), source.second, mask);
    }
    for (const Part& part : parts) {
      word = assembler.splice(word, lowering.narrow(part.value, part.skipped_bits), part.shift, part.mask);
    }
    return word;
  }
};

using Effect = std::map<std::uint32_t, WordEffect>;

// Recognises a write that flips its field, adds a constant to it or copies another field.
bool add_plain_write(const Graph& graph, const Encoding& encoding, const Write& write, Effect& effect) {
  const Placement& field = encoding.fields[write.field];
  if (field.pieces.size() != 1) return false;
  const Piece& piece = field.pieces[0];
  WordEffect& word = effect.at(piece.word);
  const Expression& value = graph[write.value];
  const Expression& first = graph[value.operands[0]];
  const bool own = first.op == Op::kField && first.number == write.field;
  if (own && value.op == Op::kNot) {
    word.edit.flip |= piece.mask();
    return true;
  }
  if (own && value.op == Op::kAdd && graph.range(value.operands[1]).single()) {
    word.edit.add += static_cast<Word>(graph.range(value.operands[1]).low) << piece.shift;
    return true;
  }
  if (value.op != Op::kField || encoding.fields[value.number].pieces.size() != 1) return false;
  const Piece& source = encoding.fields[value.number].pieces[0];
  word.edit.keep &= ~piece.mask();
  word.copies[{source.word, (piece.shift - source.shift) % 32}] |=
      Piece{0, piece.shift, std::min(piece.bits, source.bits)}.mask();
  return true;
}

Effect effect_of(const Graph& graph, const Encoding& encoding, Columns columns, const Move& move,
                 const Extras& extras) {
  Effect effect;
  for (std::uint32_t word = 0; word < columns.words; ++word) effect[word];
  for (const std::uint32_t column : extras.carried) effect[column];
  for (const Write& write : move.writes) {
    if (add_plain_write(graph, encoding, write, effect)) continue;
    std::uint32_t done = 0;
    for (const Piece& piece : encoding.fields[write.field].pieces) {
      effect.at(piece.word).set(graph, {write.value, done, piece.shift, piece.mask()});
      done += piece.bits;
    }
  }
  // Bits that no field uses are 0, so a word whose fields are all written need not be read.
  std::map<std::uint32_t, Word> used;
  for (const Write& write : move.writes) {
    for (const Piece& piece : encoding.fields[write.field].pieces)
      used[piece.word] = encoding.used_bits[piece.word];
  }
  for (const auto& [word, bits] : used) {
    if ((effect.at(word).edit.keep & bits) == 0) effect.at(word).edit.keep = 0;
  }
  if (extras.cost) {
    const bool narrow = graph.range(move.cost).high <= std::numeric_limits<Word>::max();
    effect[columns.cost()].set(graph, {move.cost, 0, 0, ~Word{0}});
    effect[columns.cost() + 1].set(graph, {narrow ? Node::kFalse : move.cost, 32, 0, ~Word{0}});
  }
  return effect;
}

std::vector<std::uint32_t> columns_read(const Program& program) {
  std::set<std::uint32_t> read;
  for (const Instruction& instruction : program.instructions) {
    for (const Operand operand : instruction.in) {
      if (operand.area == Area::kInput) read.insert(operand.index);
    }
  }
  return {read.begin(), read.end()};
}

}  // namespace

MoveSet::MoveSet(Graph& graph, const Encoding& encoding, Columns columns, std::span<const Move> moves,
                 const Extras& extras) {
  Assembler assembler;
  Lowering lowering(graph, encoding, assembler);
  Node fault = Node::kFalse;
  for (const Move& move : moves) fault = graph.either(fault, move.fault);
  may_fault_ = fault != Node::kFalse;
  if (may_fault_) assembler.stop({lowering.truth(fault)});

  for (std::size_t number = 0; number < moves.size(); ++number) {
    const Move& move = moves[number];
    if (move.guard == Node::kFalse) continue;
    Branch& branch = branches_.emplace_back(Branch{move.guard == Node::kTrue});
    Effect effect = effect_of(graph, encoding, columns, move, extras);
    if (extras.first_branch)
      effect[columns.branch()].edit = {0, 0, *extras.first_branch + static_cast<Word>(number)};
    std::erase_if(effect, [&](const auto& entry) {
      if (entry.second.is_edit()) branch.edits.push_back({entry.first, entry.second.edit});
      return entry.second.is_edit();
    });

    std::vector<Value> results;
    if (branch.always) {
      for (const auto& [column, word] : effect)
        assembler.store(column, word.lower(column, assembler, lowering));
    } else if (effect.empty() || likelihood(graph, move.guard) > kMostlyTrue) {
      results.push_back(lowering.truth(move.guard));
      for (const auto& [column, word] : effect) {
        branch.shared.push_back(column);
        results.push_back(word.lower(column, assembler, lowering));
      }
    } else {
      results.push_back(lowering.truth(move.guard));
      Assembler own;
      Lowering own_lowering(graph, encoding, own);
      for (const auto& [column, word] : effect) own.store(column, word.lower(column, own, own_lowering));
      own.stop();
      branch.effect = std::move(own).finish();
      branch.effect_reads = columns_read(*branch.effect);
    }
    assembler.stop(std::move(results));
  }
  guards_ = std::move(assembler).finish();
}

void MoveSet::run(const Batch& states, Workspace& workspace, Outlet& outlet) const {
  Machine& guards = workspace.guards;
  guards.start(guards_, states);
  if (may_fault_ && guards.select(guards.resume().results[0]).count > 0) throw BatchFault{};
  for (const Branch& branch : branches_) apply(branch, states, workspace, outlet);
}

void MoveSet::apply(const Branch& branch, const Batch& states, Workspace& workspace, Outlet& outlet) const {
  Machine& guards = workspace.guards;
  const Kernels& kernels = guards.kernels();
  if (branch.always) {
    const Batch out = outlet.claim(states.count);
    guards.resume(out);
    for (const auto& [column, edit] : branch.edits) {
      kernels.edit(out.count, edit.keep == 0 ? nullptr : states.column(column), out.column(column), edit);
    }
    return;
  }
  const std::vector<Operand>& results = guards.resume().results;
  const Selection passed = guards.select(results[0]);
  if (passed.count == 0) return;
  const Batch out = outlet.claim(passed.count);
  for (const auto& [column, edit] : branch.edits) {
    if (edit.keep == 0) {
      kernels.edit(out.count, nullptr, out.column(column), edit);
    } else {
      kernels.compress(passed, states.column(column), out.column(column), edit);
    }
  }
  for (std::size_t i = 0; i < branch.shared.size(); ++i) {
    kernels.compress(passed, guards.column(results[i + 1]), out.column(branch.shared[i]), {});
  }
  if (!branch.effect) return;
  for (const std::uint32_t column : branch.effect_reads) {
    kernels.compress(passed, states.column(column), workspace.picked.column(column), {});
  }
  workspace.effects.run(*branch.effect, workspace.picked.slice(0, passed.count), out);
}

std::size_t MoveSet::instructions() const {
  std::size_t total = guards_.instructions.size();
  for (const Branch& branch : branches_) {
    total += branch.edits.size() + (branch.effect ? branch.effect->instructions.size() : 0);
  }
  return total;
}

}  // namespace river
