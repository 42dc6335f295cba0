#include "runtime/search/visited.h"

#include <utility>

namespace river {
namespace {

// Rows that a thread holds before it calls for an exchange. More means fewer meetings and fewer cache lines
// passed between cores, but more copies of a new state that the set could not yet filter out.
constexpr std::size_t kMostWaiting = 64 * kBatch;

// Clearing a bitset of this size takes less time than starting the process.
constexpr std::uint64_t kFreeBitsetBytes = 512 << 10;

// A hash set spends as long on one state as the system takes to clear this many bytes. A bitset that would
// take a large share of memory must earn its room too.
constexpr std::uint64_t kBytesPerInsertion = 512;
constexpr std::uint64_t kBytesPerStoredState = 64;

}  // namespace

SetChoice choose_set(const Engine& engine, Direction direction) {
  if (engine.options.set == SetKind::kHash) return {};
  std::optional<Numbering> numbering = engine.numbering(direction);
  if (!numbering || numbering->size() / 8 > engine.budget.room() / 4 * 3) return {};
  const std::uint64_t bytes = numbering->size() / 8;
  if (bytes <= kFreeBitsetBytes ||
      (engine.options.set == SetKind::kBitset && bytes <= engine.budget.room() / 64)) {
    return {std::move(numbering), 0};
  }
  return {std::move(numbering),
          bytes / (bytes > engine.budget.room() / 8 ? kBytesPerStoredState : kBytesPerInsertion)};
}

Visited::Visited(Engine& engine, Direction direction)
    : engine_(engine), choice_(choose_set(engine, direction)) {
  const Columns columns = engine.packed.columns;
  for (unsigned member = 0; member < engine.crew.size(); ++member) {
    members_.push_back({{}, Machine(engine.kernels), Pile(engine.budget, columns.words)});
  }
  if (choice_.numbering) most_states_ = static_cast<double>(choice_.numbering->size());
  if (choice_.numbering && choice_.bitset_from == 0) {
    set_ = make_bitset(*std::exchange(choice_.numbering, {}), engine.budget);
  } else {
    auto hashed = make_hash_set(columns, engine.crew.size(), engine.budget);
    hash_set_ = hashed.get();
    set_ = std::move(hashed);
  }
}

void Visited::move_to_bitset() {
  auto bitset = make_bitset(*std::exchange(choice_.numbering, {}), engine_.budget);
  Member& member = members_[0];
  hash_set_->for_each([&](const Batch& rows) {
    engine_.budget.check();
    bitset->add_keys(member.machine, rows);
    bitset->insert(member.machine, rows, std::nullopt, member.mask);
  });
  hash_set_ = nullptr;
  set_ = std::move(bitset);
}

std::vector<Chunk> Visited::admit(bool together, std::size_t items,
                                  const std::function<void(unsigned)>& produce) {
  if (choice_.numbering && size_ >= choice_.bitset_from &&
      choice_.numbering->size() / 8 < engine_.budget.room()) {
    move_to_bitset();
  }
  Crew& crew = engine_.crew;
  together_ = together && crew.muster();
  if (together_) {
    for (Member& member : members_) member.outboxes.resize(crew.size());
  }
  producing_ = crew.size();
  crew.run(together_, items, [&](unsigned member) {
    if (!together_) return produce(member);
    crew.attempt([&] { produce(member); });
    --producing_;
    while (exchange(member)) {
    }
  });
  std::vector<Chunk> chunks;
  for (Member& member : members_) member.found.empty_into(chunks);
  for (const Chunk& chunk : chunks) size_ += chunk.count;
  return chunks;
}

Mask& Visited::mark_unknown(unsigned member, const Batch& rows) {
  Member& self = members_[member];
  set_->add_keys(self.machine, rows);
  set_->mark_unknown(engine_.kernels, rows, self.mask);
  return self.mask;
}

Mask& Visited::mark_known(unsigned member, const Batch& rows) {
  Mask& mask = mark_unknown(member, rows);
  for (std::size_t word = 0; word < (rows.count + 63) / 64; ++word) mask.words[word] = ~mask.words[word];
  return mask;
}

std::vector<Chunk> Visited::admit(const std::vector<Chunk>& states,
                                  const std::function<void(unsigned, Batch&)>& sift) {
  // Inserting a state takes a fraction of the time that expanding it does.
  return admit(engine_.worth_sharing(states_in(states) / 8), states.size(), [&](unsigned member) {
    Rows rows(engine_.packed.columns.cost());
    while (const auto item = engine_.crew.next_item(member)) {
      engine_.budget.check();
      rows.count = 0;
      rows.append(states[*item], engine_.packed.columns.words);
      if (sift) sift(member, rows);
      offer(member, rows);
    }
  });
}

void Visited::offer(unsigned member, Batch rows) {
  Member& self = members_[member];
  if (set_->sifts()) {
    keep_rows(engine_.kernels, mark_unknown(member, rows), rows, set_->columns());
  } else {
    set_->add_keys(self.machine, rows);
  }
  if (!together_) return insert(self, rows, std::nullopt);
  send(self, rows);
  if (self.waiting >= kMostWaiting) exchange_wanted_ = true;
  if (exchange_wanted_) exchange(member);
}

void Visited::send(Member& member, const Batch& rows) {
  const Kernels& kernels = engine_.kernels;
  const Word owners = engine_.crew.size();
  for (Word owner = 0; owner < owners && rows.count > 0; ++owner) {
    kernels.route(rows.column(set_->key_column()), rows.count, owners, owner, member.mask);
    const Selection owned = kernels.select(member.mask, rows.count);
    if (owned.count == 0) continue;
    auto& [batches, used] = member.outboxes[owner];
    if (used == 0 || !batches[used - 1].fits(owned.count)) {
      if (used == batches.size()) batches.emplace_back(engine_.packed.columns.cost());
      batches[used++].count = 0;
    }
    Rows& batch = batches[used - 1];
    for (std::uint32_t column = 0; column < set_->columns(); ++column) {
      kernels.compress(owned, rows.column(column), batch.end().column(column), {});
    }
    batch.count += owned.count;
  }
  member.waiting += rows.count;
}

// Returns whether any member is still producing.
bool Visited::exchange(unsigned member) {
  Crew& crew = engine_.crew;
  crew.meet();
  const bool more = producing_ > 0;
  if (member == 0) exchange_wanted_ = false;
  crew.attempt([&] {
    for (const Member& sender : members_) {
      const auto& [batches, used] = sender.outboxes[member];
      for (std::size_t i = 0; i < used; ++i) insert(members_[member], batches[i], member);
    }
  });
  crew.meet();
  for (Outbox& outbox : members_[member].outboxes) outbox.used = 0;
  members_[member].waiting = 0;
  return more;
}

void Visited::insert(Member& member, Batch rows, std::optional<Word> owner) {
  if (rows.count == 0) return;
  set_->insert(member.machine, rows, owner, member.mask);
  member.found.add(engine_.kernels, member.mask, rows);
}

}  // namespace river
