#include "runtime/search/best_paths.h"

#include <algorithm>
#include <utility>

#include "runtime/search/counts.h"
#include "runtime/store/state_filter.h"
#include "runtime/store/state_index.h"

namespace river {
namespace {

// Trying this many moves takes a few microseconds.
constexpr double kLittleWork = 10'000;

// The states on best paths that are one number of moves from the start.
struct Level {
  explicit Level(std::size_t words) : states(words) {}

  StateIndex states;
  std::vector<std::int64_t> costs;  // from the start
  Counts ways;                      // to an end
};

// Some states of a layer.
struct Part {
  Batch states;
  std::int64_t cost;
};

}  // namespace

class BestPaths::Tracer {
 public:
  Tracer(Engine& engine, const Explorer& explorer, const std::vector<Chunk>& ends, Keep keep)
      : engine_(engine),
        columns_(engine.packed.columns),
        keep_(keep),
        same_cost_(explorer.step_cost()),
        traced_(engine.packed, {.safe_only = false, .cost = !same_cost_, .trace = true}),
        filter_(columns_.words),
        levels_(explorer.last().depth.moves + 1, Level(columns_.words)) {
    for (unsigned member = 0; member < engine.crew.size(); ++member) members_.emplace_back(*this);
    const std::uint64_t one = 1;
    for (const Chunk& chunk : ends) {
      for (std::size_t row = 0; row < chunk.count; ++row)
        note(members_[0], {chunk, explorer.last().depth.cost}, row, &one);
    }
    settle(levels_.back());

    std::vector<std::vector<const Layer*>> by_moves(levels_.size());
    for (const Layer& layer : explorer.layers()) {
      if (layer.depth.moves < by_moves.size()) by_moves[layer.depth.moves].push_back(&layer);
    }
    for (std::size_t moves = levels_.size() - 1; moves-- > 0;) {
      target_ = &levels_[moves + 1];
      step_back(by_moves[moves]);
      settle(levels_[moves]);
      // Only the first level's count is wanted in the end, and counts can have thousands of digits.
      levels_[moves + 1].ways = Counts();
    }
  }

  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  ~Tracer() { engine_.budget.give_back(bytes_); }

  std::string count() const { return levels_[0].ways.decimal(0); }

  void for_each(const std::function<bool(const Path&)>& visit) {
    Path path;
    std::vector<std::vector<Onward>> pending;
    for (std::uint32_t state = 0;;) {
      if (path.size() + 1 < levels_.size()) {
        pending.push_back(onward(path.size(), state));
      } else if (!visit(path)) {
        return;
      }
      while (!pending.empty() && pending.back().empty()) pending.pop_back();
      if (pending.empty()) return;
      path.resize(pending.size() - 1);
      state = pending.back().back().state;
      path.push_back(std::move(pending.back().back().step));
      pending.back().pop_back();
    }
  }

 private:
  // A successor that is in the target level.
  struct Hit {
    std::uint32_t row;
    std::uint32_t state;
  };

  struct Member {
    explicit Member(Tracer& owner)
        : filter(owner.filter_, owner.engine_.kernels),
          expander(owner.traced_, owner.engine_.kernels, [this](Rows& rows) { receive(rows); }) {}

    StateFilter::User filter;
    Expander expander;
    std::function<void(Rows&)> receive;
    std::vector<Hit> hits;
    Counts sums;

    // The states that have a move into the target, with their costs and ways.
    std::vector<Word> found;
    std::vector<std::int64_t> costs;
    Counts ways;
  };

  struct Onward {
    Step step;
    std::uint32_t state;
  };

  std::int64_t cost_of(const Batch& successors, std::size_t row) const {
    return same_cost_ ? *same_cost_ : columns_.cost_of(successors, row);
  }

  // Finds the successors in the target that the move reaches at their least cost, from states of this cost.
  void find_hits(Member& member, const Batch& rows, std::int64_t cost, bool filtered) const {
    const Level& target = *target_;
    member.hits.resize(rows.count);
    std::size_t count = 0;
    const auto consider = [&](std::size_t row) {
      target.states.prefetch(rows, row);
      member.hits[count++].row = static_cast<std::uint32_t>(row);
    };
    if (filtered) for_each_row(member.filter.may_hold(rows), consider);
    for (std::size_t row = 0; !filtered && row < rows.count; ++row) consider(row);
    const std::size_t considered = std::exchange(count, 0);
    for (std::size_t i = 0; i < considered; ++i) {
      const std::uint32_t row = member.hits[i].row;
      const auto state = target.states.find(rows, row);
      if (state && (same_cost_ || target.costs[*state] - cost == cost_of(rows, row)))
        member.hits[count++] = {row, *state};
    }
    member.hits.resize(count);
  }

  void each_target_batch(const std::function<void(const Batch&)>& visit) {
    for (std::uint32_t state = 0; state < target_->states.size();) {
      for (spare_.count = 0; spare_.count < kBatch && state < target_->states.size();)
        spare_.append(target_->states[state++]);
      visit(spare_);
    }
  }

  // Where the target is small, running its moves backwards shows which few states of the layers are worth
  // expanding. Returns false if that would take longer than expanding them all.
  bool narrow_down(std::vector<Part>& parts, std::uint64_t states, std::vector<Chunk>& kept) {
    if (states < kBatch && !engine_.options.always_share) return false;
    Reversal* reversal = engine_.reversal();
    const double all_work = static_cast<double>(states) * static_cast<double>(engine_.packed.moves.size());
    const double tries =
        reversal == nullptr ? all_work : static_cast<double>(target_->states.size()) * reversal->tries;
    if (reversal == nullptr || 4 * tries > std::max(all_work, kLittleWork)) return false;
    if (!backward_) backward_.emplace(reversal->model, Wanted{.safe_only = false});
    filter_.reset(std::min<std::uint64_t>(target_->states.size() * reversal->model.moves.size(), states) +
                  4096);
    Expander expander(*backward_, engine_.kernels, [this](Rows& rows) { members_[0].filter.add(rows); });
    each_target_batch([&](const Batch& rows) { expander.expand(rows); });
    expander.flush();

    std::vector<std::map<std::int64_t, Pile>> piles(members_.size());
    engine_.crew.run(engine_.worth_sharing(states / 8), parts.size(), [&](unsigned member) {
      while (const auto item = engine_.crew.next_item(member)) {
        const Part& part = parts[*item];
        for_each_row(members_[member].filter.may_hold(part.states), [&](std::size_t row) {
          piles[member]
              .try_emplace(part.cost, engine_.budget, columns_.words)
              .first->second.add(part.states.slice(row, 1));
        });
      }
    });
    parts.clear();
    for (auto& by_cost : piles) {
      for (auto& [cost, pile] : by_cost) {
        pile.empty_into(kept);
        while (parts.size() < kept.size()) parts.push_back({kept[parts.size()], cost});
      }
    }
    return true;
  }

  void step_back(const std::vector<const Layer*>& layers) {
    const std::int64_t dearest = std::ranges::max(target_->costs);
    std::vector<Part> parts;
    std::uint64_t states = 0;
    for (const Layer* layer : layers) {
      if (layer->depth.cost > dearest) continue;
      for (const Chunk& chunk : layer->chunks) parts.push_back({chunk, layer->depth.cost});
      states += layer->states;
    }
    std::vector<Chunk> kept;
    if (narrow_down(parts, states, kept)) states = states_in(kept);
    const bool filtered = states > kGroup || !traced_.staged.empty();
    if (filtered) {
      filter_.reset(target_->states.size());
      each_target_batch([this](const Batch& rows) { members_[0].filter.add(rows); });
    }
    const std::size_t limbs = target_->ways.limbs_for_sums();
    for (Member& member : members_) {
      if (member.ways.limbs() != limbs) member.sums = member.ways = Counts(limbs);
    }
    engine_.crew.run(engine_.worth_sharing(states), parts.size(), [&](unsigned member) {
      while (const auto item = engine_.crew.next_item(member))
        trace(members_[member], parts[*item], filtered);
    });
  }

  void trace(Member& member, const Part& part, bool filtered) {
    engine_.budget.check();
    member.sums.assign_zeros(part.states.count);
    member.receive = [&](Rows& rows) {
      find_hits(member, rows, part.cost, filtered);
      const Counts& ways = target_->ways;
      for (const Hit hit : member.hits) __builtin_prefetch(ways[hit.state]);
      for (const Hit hit : member.hits)
        member.sums.add(rows.column(columns_.origin())[hit.row], ways, hit.state);
    };
    member.expander.expand(part.states);
    member.expander.flush();
    for (std::size_t row = 0; row < part.states.count; ++row) {
      const std::uint64_t* sum = member.sums[row];
      if (std::any_of(sum, sum + member.sums.limbs(), std::identity{})) note(member, part, row, sum);
    }
  }

  void note(Member& member, const Part& part, std::size_t row, const std::uint64_t* ways) const {
    if (keep_ == Keep::kOne) {
      if (!member.costs.empty() && member.found < part.states.row(row, columns_.words)) return;
      forget_found(member);
    }
    for (std::size_t word = 0; word < columns_.words; ++word)
      member.found.push_back(part.states.column(word)[row]);
    member.costs.push_back(part.cost);
    member.ways.push_back(ways);
  }

  static void forget_found(Member& member) {
    member.found.clear();
    member.costs.clear();
    member.ways.assign_zeros(0);
  }

  void settle(Level& level) {
    const std::size_t words = columns_.words;
    std::size_t total = 0;
    for (Member& member : members_) {
      if (keep_ == Keep::kOne && &member != &members_[0] && !member.costs.empty()) {
        note(members_[0], {{member.found.data(), 1, 1}, member.costs[0]}, 0, member.ways[0]);
        forget_found(member);
      }
    }
    for (const Member& member : members_) total += member.costs.size();
    // The state, three slots of its index, and its cost.
    const std::uint64_t bytes = total * ((4 * words + 3) * sizeof(Word) + sizeof(std::int64_t));
    engine_.budget.take(bytes);
    bytes_ += bytes;
    level.states.reserve(total);
    level.ways = Counts(members_[0].ways.limbs());
    for (Member& member : members_) {
      constexpr std::size_t kAhead = 16;
      const Batch found{member.found.data(), 1};
      for (std::size_t i = 0; i < member.costs.size(); ++i) {
        if (i + kAhead < member.costs.size()) level.states.prefetch(found, (i + kAhead) * words);
        level.states.add(found, i * words);
      }
      level.costs.insert(level.costs.end(), member.costs.begin(), member.costs.end());
      level.ways.append(member.ways);
      forget_found(member);
    }
  }

  // The moves from a state into the next level, last first.
  std::vector<Onward> onward(std::size_t moves, std::uint32_t from) {
    engine_.budget.check();
    target_ = &levels_[moves + 1];
    spare_.count = 0;
    spare_.append(levels_[moves].states[from]);
    std::vector<Onward> found;
    Member& member = members_[0];
    member.receive = [&](Rows& rows) {
      find_hits(member, rows, levels_[moves].costs[from], false);
      for (const auto [row, state] : member.hits) {
        found.push_back(
            {{engine_.packed.action(rows, row), cost_of(rows, row), engine_.unpack(rows, row)}, state});
      }
    };
    member.expander.expand(spare_);
    member.expander.flush();
    std::ranges::sort(
        found, [](const Onward& a, const Onward& b) { return comes_before(b.step.action, a.step.action); });
    return found;
  }

  Engine& engine_;
  Columns columns_;
  Keep keep_;
  std::optional<std::int64_t> same_cost_;
  Expansion traced_;
  std::optional<Expansion> backward_;
  StateFilter filter_;
  std::vector<Level> levels_;
  std::deque<Member> members_;
  const Level* target_ = nullptr;
  Rows spare_{columns_.words};
  std::uint64_t bytes_ = 0;
};

BestPaths::BestPaths(Engine& engine, const Explorer& explorer, const std::vector<Chunk>& ends, Keep keep)
    : tracer_(std::make_unique<Tracer>(engine, explorer, ends, keep)) {}

BestPaths::~BestPaths() = default;

std::string BestPaths::count() const { return tracer_->count(); }

void BestPaths::for_each(const std::function<bool(const Path&)>& visit) { tracer_->for_each(visit); }

Path BestPaths::first() {
  Path found;
  for_each([&](const Path& path) {
    found = path;
    return false;
  });
  return found;
}

}  // namespace river
