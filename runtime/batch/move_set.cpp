#include "runtime/batch/move_set.h"

#include <algorithm>
#include <map>
#include <set>

#include "runtime/batch/effect.h"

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

Effect effect_with_extras(const Graph& graph, const Encoding& encoding, Columns columns, const Move& move,
                          const Extras& extras) {
  Effect effect = effect_of(graph, encoding, move.writes);
  for (std::uint32_t word = 0; word < columns.words; ++word) effect[word];
  for (const std::uint32_t column : extras.carried) effect[column];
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
    Effect effect = effect_with_extras(graph, encoding, columns, move, extras);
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
