#include "runtime/batch/expander.h"

#include <algorithm>

#include "runtime/batch/lowering.h"
#include "runtime/batch/staging.h"

namespace river {
namespace {

Extras final_extras(const PackedModel& model, const Wanted& wanted, std::size_t first_branch) {
  if (!wanted.trace) return {wanted.cost, std::nullopt, wanted.carried};
  return {wanted.cost, static_cast<Word>(first_branch), {model.columns.origin()}};
}

std::vector<MoveSet> compile_stages(PackedModel& model, const Wanted& wanted, std::size_t number) {
  StagedMove& move = model.staged[number];
  if (move.stages.empty()) plan_stages(model, move);
  Extras last = final_extras(model, wanted, model.moves.size() + number);
  Extras passing{.carried = last.carried};
  for (std::uint32_t word = model.columns.load(); word < move.encoding.words; ++word)
    passing.carried.push_back(word);
  if (wanted.trace) last.carried = passing.carried;
  std::vector<MoveSet> sets;
  for (const std::vector<Move>& stage : move.stages) {
    model.checkpoint();
    sets.emplace_back(model.graph, move.encoding, model.columns, stage,
                      &stage == &move.stages.back() ? last : passing);
  }
  return sets;
}

}  // namespace

BatchCondition::BatchCondition(const PackedModel& model, const Condition& condition)
    : always_(condition.holds == Node::kTrue && condition.fault == Node::kFalse),
      never_(condition.holds == Node::kFalse && condition.fault == Node::kFalse) {
  Assembler assembler;
  Lowering lowering(model.graph, model.encoding, assembler);
  std::vector<Value> results{lowering.truth(condition.holds)};
  if (condition.fault != Node::kFalse) results.push_back(lowering.truth(condition.fault));
  assembler.stop(std::move(results));
  program_ = std::move(assembler).finish();
}

Mask& BatchCondition::test(Machine& machine, const Batch& states) const {
  const std::vector<Operand>& results = machine.run(program_, states).results;
  if (results.size() > 1 && machine.select(results[1]).count > 0) throw BatchFault{};
  return machine.mask(results[0]);
}

Expansion::Expansion(PackedModel& packed, const Wanted& what)
    : model(packed),
      wanted(what),
      canonical(packed.canonical),
      moves(packed.graph, packed.encoding, packed.columns, packed.moves, final_extras(packed, what, 0)),
      safe(packed, what.safe_only ? packed.safe : Condition{}) {
  for (std::size_t i = 0; i < packed.staged.size(); ++i) staged.push_back(compile_stages(packed, what, i));
  const auto fill = [this](std::uint32_t first, std::uint32_t end) {
    for (std::uint32_t column = first; column < end; ++column) filled.push_back(column);
  };
  fill(0, model.columns.words);
  if (wanted.cost) fill(model.columns.cost(), model.columns.branch());
  if (wanted.trace) fill(model.columns.branch(), model.row_width);
  filled.insert(filled.end(), wanted.carried.begin(), wanted.carried.end());
}

std::size_t Expansion::instructions() const {
  std::size_t total = moves.instructions() + (safe.always() ? 0 : safe.instructions());
  for (const std::vector<MoveSet>& sets : staged) {
    for (const MoveSet& set : sets) total += set.instructions();
  }
  return total;
}

Expander::Expander(const Expansion& expansion, const Kernels& kernels, std::function<void(Rows&)> receive)
    : expansion_(expansion),
      kernels_(kernels),
      receive_(std::move(receive)),
      workspace_(kernels, expansion.model.row_width),
      safety_(kernels),
      numbered_(expansion.model.row_width),
      successors_(expansion.model.row_width, [this](Rows& rows) { deliver(rows); }) {
  const std::size_t width = expansion.model.row_width;
  for (const std::vector<MoveSet>& sets : expansion.staged) {
    for (std::size_t stage = stages_.size(); stage < sets.size(); ++stage) {
      stages_.push_back({{kernels, width}, {width, [this, stage](Rows& rows) { run_stage(stage, rows); }}});
    }
  }
}

void Expander::expand(const Batch& states) {
  const Columns columns = expansion_.model.columns;
  const bool numbered = expansion_.wanted.trace || !expansion_.staged.empty();
  if (numbered) {
    numbered_.count = 0;
    numbered_.append(states, columns.words);
    std::copy_n(kRowNumbers.begin(), states.count, numbered_.column(columns.origin()));
    for (std::uint32_t word = columns.load(); word < expansion_.model.row_width; ++word) {
      std::fill_n(numbered_.column(word), states.count, 0);
    }
  }
  try {
    expansion_.moves.run(numbered ? numbered_ : states, workspace_, successors_);
    for (const std::vector<MoveSet>& sets : expansion_.staged) expand_staged(sets, numbered_);
  } catch (...) {
    drop_held();
    throw;
  }
}

void Expander::flush() {
  try {
    successors_.flush();
  } catch (...) {
    drop_held();
    throw;
  }
}

void Expander::drop_held() {
  successors_.clear();
  for (Stage& stage : stages_) stage.waiting.clear();
}

void Expander::expand_staged(const std::vector<MoveSet>& sets, const Batch& states) {
  staging_ = &sets;
  run_stage(0, states);
  for (Stage& stage : stages_) stage.waiting.flush();
}

void Expander::run_stage(std::size_t stage, const Batch& rows) {
  Outlet& next = stage + 1 < staging_->size() ? stages_[stage + 1].waiting : successors_;
  (*staging_)[stage].run(rows, stages_[stage].workspace, next);
}

void Expander::deliver(Rows& rows) {
  if (!expansion_.safe.always()) {
    const Selection safe = kernels_.select(expansion_.safe.test(safety_, rows), rows.count);
    for (const std::uint32_t column : expansion_.filled) {
      kernels_.compress(safe, rows.column(column), rows.column(column), {});
    }
    rows.count = safe.count;
  }
  if (rows.count == 0) return;
  if (expansion_.canonical) expansion_.canonical->apply(safety_, rows);
  receive_(rows);
}

}  // namespace river
