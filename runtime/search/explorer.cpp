#include "runtime/search/explorer.h"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace river {
namespace {

// Stands for every total that does not fit.
constexpr std::int64_t kTooCostly = std::numeric_limits<std::int64_t>::max();

Depth one_move_on(Depth depth, std::int64_t cost) {
  return {overflows(Op::kAdd, depth.cost, cost) ? kTooCostly : depth.cost + cost, depth.moves + 1};
}

}  // namespace

Explorer::Member::Member(Explorer& explorer, unsigned number)
    : expander(explorer.expansion_, explorer.engine_.kernels,
               [&explorer, number](Rows& successors) { explorer.receive(number, successors); }),
      machine(explorer.engine_.kernels),
      rows(explorer.engine_.packed.columns.cost()),
      goals(explorer.engine_.budget, explorer.engine_.packed.columns.words) {}

Explorer::Explorer(Engine& engine, Way way, const std::vector<State>& first_layer)
    : engine_(engine),
      way_(way),
      expansion_(way.direction == Direction::kForward ? engine.packed : engine.reversal()->model,
                 {.cost = !step_cost()}),
      goal_(engine.packed, engine.packed.goal),
      visited_(engine, way.direction) {
  for (unsigned member = 0; member < engine.crew.size(); ++member) members_.emplace_back(*this, member);
  add_layer({}, visited_.admit(false, 0, [&](unsigned member) {
    Rows& rows = members_[member].rows;
    for (std::size_t next = 0; next < first_layer.size();) {
      for (rows.count = 0; rows.count < kBatch && next < first_layer.size();)
        rows.append(engine.packed.encoding.pack(first_layer[next++]));
      if (engine.packed.canonical) engine.packed.canonical->apply(members_[member].machine, rows);
      visited_.offer(member, rows);
    }
  }));
}

Rows& Explorer::with_room_for_keys(unsigned member, const Batch& states) {
  Rows& rows = members_[member].rows;
  rows.count = 0;
  rows.append(states, engine_.packed.columns.words);
  return rows;
}

void Explorer::confine_to(Visited* states) {
  sieve_ = nullptr;
  if (states == nullptr) return;
  sieve_ = [this, states](unsigned member, Batch& rows, std::int64_t /*cost*/) {
    keep_rows(engine_.kernels, states->mark_known(member, rows), rows, engine_.packed.columns.words);
  };
}

bool Explorer::meets(Explorer& other) {
  std::atomic<bool> met = false;
  engine_.crew.run(engine_.worth_sharing(last().states / 8), last().chunks.size(), [&](unsigned member) {
    for (auto item = engine_.crew.next_item(member); item && !met; item = engine_.crew.next_item(member)) {
      engine_.budget.check();
      const Rows& rows = with_room_for_keys(member, last().chunks[*item]);
      if (engine_.kernels.select(other.visited_.mark_known(member, rows), rows.count).count > 0) met = true;
    }
  });
  return met;
}

bool Explorer::add_layer(Depth depth, std::vector<Chunk> chunks) {
  if (chunks.empty()) return false;
  if (depth.cost == kTooCostly)
    throw std::overflow_error("the total cost of a way through this puzzle passes 2^63");
  if (!way_.keep_layers) layers_.clear();
  const std::uint64_t states = states_in(chunks);
  layers_.push_back({depth, std::move(chunks), states});
  return true;
}

bool Explorer::add_successors(std::span<const Batch> shares) {
  std::uint64_t states = 0;
  for (const Batch& share : shares) states += share.count;
  return add_layer(one_move_on(last().depth, step_cost().value()),
                   visited_.admit(engine_.worth_sharing(states), shares.size(),
                                  [&](unsigned member) { expand(member, shares); }));
}

bool Explorer::advance_a_little() {
  const std::size_t words = engine_.packed.columns.words;
  std::vector<Batch> states;
  for (const Chunk& chunk : last().chunks) {
    for (std::size_t row = 0; row < chunk.count; ++row) states.push_back(chunk.slice(row, 1));
  }
  // Neighbours in the order of their words tend to fail together, so the order is scrambled.
  const auto scrambled = [](const Batch& state) { return *state.data * kGoldenRatio; };
  std::ranges::sort(states, [&](const Batch& a, const Batch& b) {
    return scrambled(a) != scrambled(b) ? scrambled(a) < scrambled(b) : a.starts_below(b, words);
  });
  Pile pile(engine_.budget, words);
  for (std::size_t next = 0; next < states.size();) {
    for (const std::size_t end = std::min(states.size(), next + next / 2 + 1); next < end; ++next)
      pile.add(states[next]);
    std::vector<Chunk> some;
    pile.empty_into(some);
    if (add_successors(engine_.shares_of(some))) return true;
  }
  return false;
}

bool Explorer::advance() {
  if (step_cost()) return add_successors(engine_.shares_of(last().chunks));
  queue_successors();
  while (!queue_.empty()) {
    const auto bucket = queue_.extract(queue_.begin());
    const auto sift = [&](unsigned member, Batch& rows) {
      if (sieve_) sieve_(member, rows, bucket.key().cost);
    };
    if (add_layer(bucket.key(), visited_.admit(bucket.mapped(), sift))) return true;
  }
  return false;
}

void Explorer::expand(unsigned member, std::span<const Batch> shares) {
  Expander& expander = members_[member].expander;
  while (const auto item = engine_.crew.next_item(member)) {
    engine_.budget.check();
    if (member == 0) report();
    expander.expand(shares[*item]);
  }
  expander.flush();
}

void Explorer::receive(unsigned member, Rows& successors) {
  // One batch of a big boat can have millions of successors.
  if (!expansion_.staged.empty()) engine_.budget.check();
  if (const auto cost = step_cost()) {
    if (sieve_) sieve_(member, successors, one_move_on(last().depth, *cost).cost);
    return visited_.offer(member, successors);
  }

  const Kernels& kernels = engine_.kernels;
  const Columns columns = engine_.packed.columns;
  const Selection unknown = kernels.select(visited_.mark_unknown(member, successors), successors.count);
  for (const std::uint32_t column : expansion_.filled) {
    kernels.compress(unknown, successors.column(column), successors.column(column), {});
  }
  // The successors by one move lie together, and mostly cost the same.
  for (std::size_t first = 0, end = 0; first < unknown.count; first = end) {
    const std::int64_t cost = columns.cost_of(successors, first);
    while (end < unknown.count && columns.cost_of(successors, end) == cost) ++end;
    Pile& pile = members_[member].by_cost.try_emplace(cost, engine_.budget, columns.words).first->second;
    pile.add(successors.slice(first, end - first));
  }
}

void Explorer::queue_successors() {
  const std::vector<Batch> shares = engine_.shares_of(last().chunks);
  engine_.crew.run(engine_.worth_sharing(last().states), shares.size(),
                   [&](unsigned member) { expand(member, shares); });
  for (Member& member : members_) {
    for (auto& [cost, pile] : member.by_cost) pile.empty_into(queue_[one_move_on(last().depth, cost)]);
    member.by_cost.clear();
  }
}

std::vector<Chunk> Explorer::goals() {
  std::vector<Chunk> found;
  if (goal_.never()) return found;
  engine_.crew.run(engine_.worth_sharing(last().states / 8), last().chunks.size(), [this](unsigned member) {
    Member& self = members_[member];
    while (const auto item = engine_.crew.next_item(member)) {
      if (*item > 0) engine_.budget.check();
      const Chunk& chunk = last().chunks[*item];
      Mask& goals = goal_.test(self.machine, chunk);
      if (engine_.kernels.select(goals, chunk.count).count == 0) continue;
      self.goals.add(engine_.kernels, goals, with_room_for_keys(member, chunk));
    }
  });
  for (Member& member : members_) member.goals.empty_into(found);
  return found;
}

void Explorer::report() const {
  engine_.report(
      {last().depth.moves, last().depth.cost, stored(), sieve_ ? std::nullopt : visited_.most_states()});
}

}  // namespace river
