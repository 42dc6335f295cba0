#include "runtime/search/best_paths.h"

#include <algorithm>
#include <bit>
#include <boost/multiprecision/cpp_int.hpp>

#include "runtime/store/hashing.h"
#include "runtime/store/state_index.h"

namespace river {
namespace {

using Count = boost::multiprecision::cpp_int;

// What one state on a best path takes, counted against the budget.
constexpr std::uint64_t kBytesPerTracedState = 96;

// The states on best paths that are one number of moves from the start.
struct Level {
  explicit Level(std::size_t words) : states(words) {}

  StateIndex states;
  std::vector<std::int64_t> costs;  // from the start
  std::vector<Count> ways;          // to an end
};

// A state that has a move into the next level.
struct Found {
  Batch state;
  std::int64_t cost;
  Count ways;
};

bool less_state(const Batch& a, const Batch& b, std::size_t words) {
  return a.row(0, words) < b.row(0, words);
}

}  // namespace

class BestPaths::Tracer {
 public:
  Tracer(Engine& engine, const Explorer& explorer, const std::vector<Chunk>& ends, Keep keep)
      : engine_(engine),
        columns_(engine.packed.columns),
        keep_(keep),
        same_cost_(explorer.step_cost()),
        traced_(engine.packed, {.safe_only = false, .cost = !same_cost_, .trace = true}),
        hash_(hash_program(columns_)),
        levels_(explorer.last().depth.moves + 1, Level(columns_.words)) {
    for (unsigned member = 0; member < engine.crew.size(); ++member) members_.emplace_back(*this);
    for (const Chunk& chunk : ends) {
      for (std::size_t row = 0; row < chunk.count; ++row) {
        note(members_[0], {chunk.slice(row, 1), explorer.last().depth.cost, 1});
      }
    }
    settle(levels_.back());

    std::vector<std::vector<const Layer*>> by_moves(levels_.size());
    for (const Layer& layer : explorer.layers()) {
      if (layer.depth.moves < by_moves.size()) by_moves[layer.depth.moves].push_back(&layer);
    }
    for (std::size_t moves = levels_.size() - 1; moves-- > 0;) {
      step_back(by_moves[moves], levels_[moves + 1]);
      settle(levels_[moves]);
      // Only the first level's count is wanted in the end, and counts can have thousands of digits.
      levels_[moves + 1].ways = {};
    }
  }

  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;
  ~Tracer() { engine_.budget.give_back(bytes_); }

  std::string count() const { return levels_[0].ways[0].str(); }

  void for_each(const std::function<bool(const Path&)>& visit) {
    filter_.clear();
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
  using Hit = std::function<void(const Batch& successors, std::size_t row, std::uint32_t state)>;

  struct Member {
    explicit Member(Tracer& owner)
        : machine(owner.engine_.kernels),
          tracer(owner.traced_, owner.engine_.kernels, owner.receiver(*this)) {}

    Mask mask;
    Machine machine;
    Expander tracer;
    std::optional<Expander> scout;  // quicker, as it does not say where a successor came from
    Hit hit;
    std::vector<Count> ways;
    std::vector<Found> found;
  };

  struct Onward {
    Step step;
    std::uint32_t state;
  };

  // Calls the member's `hit` for each successor that is in the target level.
  std::function<void(Rows&)> receiver(Member& member) {
    return [this, &member](Rows& rows) {
      const auto look_up = [&](std::size_t row) {
        if (const auto state = target_->states.find(rows, row)) member.hit(rows, row, *state);
      };
      if (filter_.empty()) {
        for (std::size_t row = 0; row < rows.count; ++row) look_up(row);
        return;
      }
      member.machine.run(hash_, rows, rows);
      engine_.kernels.probe(filter_.data(), filter_keys(rows), rows.count, true, member.mask);
      for_each_row(engine_.kernels.select(member.mask, rows.count), look_up);
    };
  }

  BitKeys filter_keys(const Batch& rows) const {
    const Word* hashes = rows.column(columns_.key());
    return {hashes, hashes, 32 - std::countr_zero(filter_.size())};
  }

  // One bit for each hash in the target, so that nearly all other successors are dropped by vector code.
  void build_filter() {
    filter_.assign(std::bit_ceil(std::clamp<std::size_t>(target_->states.size(), 256, 1 << 27)), 0);
    Rows rows(columns_.cost());
    for (std::uint32_t state = 0; state < target_->states.size(); ++state) {
      rows.append(target_->states[state]);
      if (rows.count < kBatch && state + 1 < target_->states.size()) continue;
      members_[0].machine.run(hash_, rows, rows);
      engine_.kernels.set_bits(filter_.data(), filter_keys(rows), rows.count, members_[0].mask);
      rows.count = 0;
    }
  }

  static void expand(Expander& expander, const Batch& states) {
    expander.expand(states);
    expander.flush();
  }

  std::int64_t cost_of(const Batch& successors, std::size_t row) const {
    return same_cost_ ? *same_cost_ : columns_.cost_of(successors, row);
  }

  void step_back(const std::vector<const Layer*>& layers, const Level& target) {
    target_ = &target;
    const std::int64_t dearest = std::ranges::max(target.costs);
    std::vector<std::pair<const Chunk*, std::int64_t>> items;
    std::uint64_t states = 0;
    for (const Layer* layer : layers) {
      if (layer->depth.cost > dearest) continue;
      for (const Chunk& chunk : layer->chunks) items.emplace_back(&chunk, layer->depth.cost);
      states += layer->states;
    }
    filter_.clear();
    if (states > kGroup || !traced_.staged.empty()) build_filter();
    if (states > kBatch && !scouting_) {
      scouting_.emplace(engine_.packed, Wanted{.safe_only = false});
      for (Member& member : members_) member.scout.emplace(*scouting_, engine_.kernels, receiver(member));
    }
    engine_.crew.run(engine_.worth_sharing(states), items.size(), [&](unsigned number) {
      Member& member = members_[number];
      // Chunks that lead to the target come in runs, and scouting those would be wasted.
      bool likely = states <= kBatch;
      while (const auto item = engine_.crew.next_item(number)) {
        engine_.budget.check();
        const auto [chunk, cost] = items[*item];
        if (!likely) {
          member.hit = [&](const Batch& /*rows*/, std::size_t /*row*/, std::uint32_t /*state*/) {
            likely = true;
          };
          expand(*member.scout, *chunk);
        }
        if (likely) likely = trace(member, *chunk, cost) || states <= kBatch;
      }
    });
  }

  bool trace(Member& member, const Chunk& chunk, std::int64_t cost) {
    std::vector<Word> origins;
    member.ways.resize(std::max(member.ways.size(), chunk.count));
    member.hit = [&](const Batch& rows, std::size_t row, std::uint32_t state) {
      if (target_->costs[state] - cost != cost_of(rows, row)) return;
      const Word origin = rows.column(columns_.origin())[row];
      if (member.ways[origin].is_zero()) origins.push_back(origin);
      member.ways[origin] += target_->ways[state];
    };
    expand(member.tracer, chunk);
    for (const Word origin : origins)
      note(member, {chunk.slice(origin, 1), cost, std::exchange(member.ways[origin], 0)});
    return !origins.empty();
  }

  void note(Member& member, Found found) const {
    if (keep_ == Keep::kOne) {
      if (!member.found.empty() && less_state(member.found[0].state, found.state, columns_.words)) return;
      member.found.clear();
      found.ways = 1;
    }
    member.found.push_back(std::move(found));
  }

  void settle(Level& level) {
    for (std::size_t member = 1; member < members_.size(); ++member) {
      for (Found& found : std::exchange(members_[member].found, {})) note(members_[0], std::move(found));
    }
    std::vector<Found>& all = members_[0].found;
    engine_.budget.take(all.size() * kBytesPerTracedState);
    bytes_ += all.size() * kBytesPerTracedState;
    for (Found& found : all) {
      level.states.add(found.state, 0);
      level.costs.push_back(found.cost);
      level.ways.push_back(std::move(found.ways));
    }
    all.clear();
  }

  // The moves from a state into the next level, last first.
  std::vector<Onward> onward(std::size_t moves, std::uint32_t from) {
    engine_.budget.check();
    target_ = &levels_[moves + 1];
    one_.count = 0;
    one_.append(levels_[moves].states[from]);
    std::vector<Onward> found;
    members_[0].hit = [&](const Batch& rows, std::size_t row, std::uint32_t state) {
      const std::int64_t cost = cost_of(rows, row);
      if (target_->costs[state] - levels_[moves].costs[from] != cost) return;
      found.push_back({{engine_.packed.action(rows, row), cost, engine_.unpack(rows, row)}, state});
    };
    expand(members_[0].tracer, one_);
    std::ranges::sort(
        found, [](const Onward& a, const Onward& b) { return comes_before(b.step.action, a.step.action); });
    return found;
  }

  Engine& engine_;
  Columns columns_;
  Keep keep_;
  std::optional<std::int64_t> same_cost_;
  Expansion traced_;
  std::optional<Expansion> scouting_;
  Program hash_;
  std::vector<Level> levels_;
  std::deque<Member> members_;
  const Level* target_ = nullptr;
  std::vector<Word> filter_;
  Rows one_{columns_.words};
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
