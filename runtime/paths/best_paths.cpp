#include "runtime/paths/best_paths.h"

#include <algorithm>

#include "runtime/paths/alike_loads.h"
#include "runtime/paths/level.h"

namespace river {
namespace {

// Trying this many moves takes a few microseconds.
constexpr double kLittleWork = 10'000;

// Up to this many states, every best solution is traced, so that the one printed is the first in the order
// of the file's moves: the one that a reader of the file expects.
constexpr std::uint64_t kMostStatesForFirstSolution = 50'000;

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
        keys_(engine) {
    for (unsigned member = 0; member < engine.crew.size(); ++member) members_.emplace_back(*this);
    const Depth end = explorer.last().depth;
    const std::uint64_t one = 1;
    for (const Chunk& chunk : ends) {
      for (std::size_t row = 0; row < chunk.count; ++row)
        note(members_[0].found, {chunk, end.cost}, row, &one);
    }
    settle();

    std::vector<std::vector<const Layer*>> by_moves(end.moves);
    for (const Layer& layer : explorer.layers()) {
      if (layer.depth.moves < end.moves) by_moves[layer.depth.moves].push_back(&layer);
    }
    for (; !by_moves.empty(); by_moves.pop_back()) {
      step_back(by_moves.back());
      // Only the first level's count is wanted in the end, and counts can have thousands of digits.
      levels_.front().traced.ways = Counts();
      settle();
    }
  }

  std::string count() const { return levels_[0].traced.ways.decimal(0); }

  void for_each(const std::function<bool(const Path&)>& visit) {
    Path path;
    std::vector<std::vector<Onward>> pending;
    for (std::uint32_t place = 0;;) {
      if (path.size() + 1 < levels_.size()) {
        pending.push_back(onward(path.size(), place, path.empty() ? engine_.model.start : path.back().state));
      } else if (!visit(path)) {
        return;
      }
      while (!pending.empty() && pending.back().empty()) pending.pop_back();
      if (pending.empty()) return;
      path.resize(pending.size() - 1);
      place = pending.back().back().place;
      path.push_back(std::move(pending.back().back().step));
      pending.back().pop_back();
    }
  }

 private:
  struct Member {
    explicit Member(Tracer& owner)
        : finder(owner.keys_),
          expander(owner.traced_, owner.engine_.kernels, [this](Rows& rows) { receive(rows); }) {}

    Level::Finder finder;
    Expander expander;
    std::function<void(Rows&)> receive;
    Counts sums;
    Traced found;  // the states that have a move into the first level so far
  };

  struct Onward {
    Step step;
    std::uint32_t place;
  };

  std::int64_t cost_of(const Batch& successors, std::size_t row) const {
    return same_cost_ ? *same_cost_ : columns_.cost_of(successors, row);
  }

  // Calls `visit` with batches of successors, and how many of them the member's finder lists as reached in
  // the level at their least cost.
  template <class Visit>
  void moves_into(const Level& level, Member& member, const Part& from, Visit visit) {
    engine_.budget.check();
    member.receive = [&](Rows& rows) {
      Level::Finder& finder = member.finder;
      const std::size_t found = level.find(finder, rows);
      std::size_t tight = same_cost_ ? found : 0;
      for (std::size_t i = tight; i < found; ++i) {
        if (level.traced.costs[finder.places[i]] - from.cost != cost_of(rows, finder.rows[i])) continue;
        finder.rows[tight] = finder.rows[i];
        finder.places[tight++] = finder.places[i];
      }
      visit(rows, tight);
    };
    member.expander.expand(from.states);
    member.expander.flush();
  }

  // Where the first level is small, running its moves backwards shows which few states of the layers are
  // worth expanding. Returns false if that would take longer than expanding them all.
  bool narrow_down(std::vector<Part>& parts, std::uint64_t states, std::vector<Chunk>& kept) {
    if (states < (engine_.surely_large() ? 0 : kBatch / 4)) return false;
    Reversal* reversal = engine_.reversal();
    const std::size_t targets = levels_.front().traced.size();
    const double all_work = static_cast<double>(states) * static_cast<double>(engine_.packed.branches());
    if (reversal == nullptr || 4 * static_cast<double>(targets) * reversal->tries >
                                   std::max(all_work, engine_.options.as_if_large ? kLittleWork : 0))
      return false;
    if (!backward_) {
      backward_.emplace(reversal->model, Wanted{.safe_only = false});
      backer_.emplace(*backward_, engine_.kernels,
                      [this](Rows& rows) { members_[0].finder.filter.add(*earlier_, rows); });
    }
    earlier_.emplace(std::min<std::uint64_t>(
        reversal->model.staged.empty() ? targets * reversal->model.moves.size() + states / 16 : states,
        states));
    levels_.front().each_batch([&](const Batch& rows) { backer_->expand(rows); });
    backer_->flush();

    std::vector<std::map<std::int64_t, Pile>> piles(members_.size());
    engine_.crew.run(engine_.worth_sharing(states / 8), parts.size(), [&](unsigned member) {
      while (const auto item = engine_.crew.next_item(member)) {
        const Part& part = parts[*item];
        for_each_row(members_[member].finder.filter.may_hold(*earlier_, part.states), [&](std::size_t row) {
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
    const Traced& target = levels_.front().traced;
    const std::int64_t dearest = std::ranges::max(target.costs);
    std::vector<Part> parts;
    std::uint64_t states = 0;
    for (const Layer* layer : layers) {
      if (layer->depth.cost > dearest) continue;
      for (const Batch& chunk : engine_.shares_of(layer->chunks)) parts.push_back({chunk, layer->depth.cost});
      states += layer->states;
    }
    std::vector<Chunk> kept;
    if (narrow_down(parts, states, kept)) states = states_in(kept);
    // An ordered load stands for no more loads than its digits can spell.
    const PackedModel& packed = engine_.packed;
    const std::size_t limbs =
        packed.loads_ordered ? target.ways.limbs_for_sums() + (packed.row_width - columns_.load() + 1) / 2
                             : std::max(target.ways.limbs_for_sums(), target.ways.limbs());
    for (Member& member : members_) {
      if (member.sums.limbs() != limbs) member.sums = member.found.ways = Counts(limbs);
    }
    engine_.crew.run(engine_.worth_sharing(states), parts.size(), [&](unsigned member) {
      while (const auto item = engine_.crew.next_item(member)) trace(members_[member], parts[*item]);
    });
  }

  void trace(Member& member, const Part& part) {
    const Level& target = levels_.front();
    member.sums.assign_zeros(part.states.count);
    moves_into(target, member, part, [&](const Batch& rows, std::size_t count) {
      Level::Finder& finder = member.finder;
      const Word* origins = rows.column(columns_.origin());
      if (engine_.packed.loads_ordered) {
        for (std::size_t i = 0; i < count; ++i) {
          const Word origin = origins[finder.rows[i]];
          member.sums.add_scaled(origin, target.traced.ways, finder.places[i],
                                 loads_behind(part.states, origin, rows, finder.rows[i]));
        }
        return;
      }
      for (std::size_t i = 0; i < count; ++i) finder.rows[i] = origins[finder.rows[i]];
      member.sums.add({finder.rows.data(), count}, target.traced.ways, finder.places.data());
    });
    for (std::size_t row = 0; row < part.states.count; ++row) {
      const std::uint64_t* sum = member.sums[row];
      if (std::any_of(sum, sum + member.sums.limbs(), std::identity{})) note(member.found, part, row, sum);
    }
  }

  std::vector<Counts::Ratio> loads_behind(const Batch& states, std::size_t origin, const Batch& successors,
                                          std::size_t row) const {
    const PackedModel& packed = engine_.packed;
    if (successors.column(columns_.branch())[row] < packed.moves.size()) return {};
    return loads_alike(packed.canonical->symmetry, engine_.unpack(states, origin),
                       packed.action(successors, row));
  }

  void note(Traced& found, const Part& part, std::size_t row, const std::uint64_t* ways) const {
    if (keep_ == Keep::kOne) {
      if (found.size() > 0 &&
          Batch{found.states.data(), 1}.starts_below(part.states.slice(row, 1), columns_.words))
        return;
      found.clear();
    }
    for (std::size_t word = 0; word < columns_.words; ++word)
      found.states.push_back(part.states.column(word)[row]);
    found.costs.push_back(part.cost);
    found.ways.push_back(ways);
  }

  void settle() {
    std::vector<Traced*> parts;
    for (Member& member : members_) {
      Traced& found = member.found;
      if (keep_ == Keep::kOne && !parts.empty() && found.size() > 0) {
        note(*parts[0], {{found.states.data(), 1, 1}, found.costs[0]}, 0, found.ways[0]);
        found.clear();
      }
      parts.push_back(&found);
    }
    levels_.emplace_front(keys_, members_[0].finder, parts);
  }

  // The moves into the next level, last first, from a state whose canonical form has this place.
  std::vector<Onward> onward(std::size_t moves, std::uint32_t place, const State& state) {
    const PackedModel& packed = engine_.packed;
    one_.count = 0;
    packed.loads_ordered ? one_.append(levels_[moves].state(place))
                         : one_.append(packed.encoding.pack(state));
    std::vector<Onward> found;
    const Level::Finder& finder = members_[0].finder;
    moves_into(levels_[moves + 1], members_[0], {one_, levels_[moves].traced.costs[place]},
               [&](const Batch& rows, std::size_t count) {
                 for (std::size_t i = 0; i < count; ++i) {
                   const std::size_t row = finder.rows[i];
                   found.push_back(
                       {{engine_.packed.action(rows, row), cost_of(rows, row), engine_.unpack(rows, row)},
                        finder.places[i]});
                 }
               });
    for (Onward& next : found) {
      if (!packed.canonical) break;
      Action& action = next.step.action;
      if (packed.loads_ordered) action = with_real_names(packed.canonical->symmetry, state, action);
      next.step = stepper_.attempt(state, action).value();
    }
    std::ranges::sort(
        found, [](const Onward& a, const Onward& b) { return comes_before(b.step.action, a.step.action); });
    return found;
  }

  Engine& engine_;
  Columns columns_;
  Keep keep_;
  std::optional<std::int64_t> same_cost_;
  Expansion traced_;
  Level::Keys keys_;
  std::optional<Expansion> backward_;
  std::optional<Expander> backer_;
  std::optional<StateFilter> earlier_;  // the states that may have a move into the first level so far
  std::deque<Level> levels_;
  std::deque<Member> members_;
  Rows one_{columns_.words};
  Stepper stepper_{engine_.model};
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

void trace_solutions(Engine& engine, const Explorer& explorer, const std::vector<Chunk>& goals,
                     const SolveRequest& request, SolveResult& result) {
  const bool counting = request.count || request.each_solution;
  const bool all = counting || explorer.stored() <= kMostStatesForFirstSolution;
  result.cost = explorer.last().depth.cost;
  BestPaths paths(engine, explorer, goals, all ? BestPaths::Keep::kAll : BestPaths::Keep::kOne);
  result.path = paths.first();
  if (counting) result.solutions = paths.count();
  result.stats.seconds = engine.budget.elapsed();
  if (request.before_solutions) request.before_solutions(result);
  if (request.each_solution) paths.for_each(request.each_solution);
}

std::int64_t total_cost(const Path& path) {
  std::int64_t total = 0;
  for (const Step& step : path) {
    if (overflows(Op::kAdd, total, step.cost))
      throw std::overflow_error("the total cost of this solution passes 2^63");
    total += step.cost;
  }
  return total;
}

Path with_true_costs(const Model& model, Path path) {
  Stepper stepper(model);
  for (std::size_t i = 0; i < path.size(); ++i)
    path[i] = stepper.attempt(i == 0 ? model.start : path[i - 1].state, path[i].action).value();
  return path;
}

}  // namespace river
