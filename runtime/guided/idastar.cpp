// Depth-first search runs in batches too: each depth has a buffer, which is expanded whenever it fills.
// The top of the tree is listed first, in a fixed order, and threads share out the subtrees below it. The
// first subtree with a goal wins, so every run gives the same solution. No state below the top keeps its way
// there; the search just goes on from the root of that subtree.
#include <algorithm>

#include "runtime/guided/informed.h"
#include "runtime/guided/redundancy.h"
#include "runtime/paths/best_paths.h"

namespace river {
namespace {

constexpr std::size_t kRoots = 2048;

// Subtrees are searched together so that their batches fill, in shares of about this many states.
constexpr std::uint64_t kStatesInShare = 20'000;
constexpr std::uint64_t kMostShares = 256;

// Each depth takes a few hundred kilobytes, and a frame of the stack.
constexpr std::size_t kMostDepth = 1000;
constexpr std::uint64_t kBytesForEachDepth = 400'000;

// The Model with the last move and the cost so far as more fields, in the branch and cost columns, so that
// guards leave out redundant moves. The last move counts from 1, and is 0 at the start.
PackedModel with_memory(PackedModel model) {
  const std::vector<std::uint8_t> redundant = redundant_pairs(model);
  const std::size_t count = model.moves.size();
  const auto add_field = [&](std::uint32_t column, std::int64_t size) {
    model.encoding.begin_word(column);
    model.encoding.append(0, size);
    return static_cast<std::uint32_t>(model.encoding.fields.size() - 1);
  };
  const auto read = [&](std::uint32_t field) {
    return model.graph.field(field, model.encoding.fields[field].size);
  };
  const std::uint32_t spent = add_field(model.columns.cost(), kMostDivingCost * 1024);
  const std::uint32_t last = add_field(model.columns.branch(), std::ssize(model.moves) + 1);
  for (std::size_t number = 0; number < count; ++number) {
    Move& move = model.moves[number];
    std::vector<std::int64_t> may_follow(redundant.empty() ? 1 : count + 1, 1);
    for (std::size_t before = 1; before < may_follow.size(); ++before)
      may_follow[before] = redundant[(before - 1) * count + number] == 0 ? 1 : 0;
    move.guard = model.graph.both(move.guard, model.graph.table(read(last), may_follow));
    move.writes.push_back({last, model.graph.constant(static_cast<std::int64_t>(number) + 1)});
    if (!model.same_cost) move.writes.push_back({spent, model.graph.add(read(spent), move.cost)});
  }
  return model;
}

// A row's origin column holds its root.
class Diver {
 public:
  using Receive = std::function<void(const Batch&)>;

  struct Shared {
    Informed& informed;
    Expansion expansion;
    BatchCondition goal;
    std::uint64_t most_expanded;
    std::int64_t limit = 0;
    std::atomic<std::uint64_t> expanded = 0;
  };

  Diver(Shared& shared, unsigned member)
      : shared_(shared), engine_(shared.informed.engine), member_(member), machine_(engine_.kernels) {}

  // Gives the successors that may still be on a solution within the limit. The states are `moves` from the
  // start.
  void expand(std::size_t moves, const Batch& states, const Receive& receive) {
    engine_.budget.check();
    if (shared_.expanded.fetch_add(states.count, std::memory_order_relaxed) > shared_.most_expanded)
      throw OutOfBudget{Limit::kMemory};
    Level& level = level_at(moves);
    level.receive = [&](Rows& rows) { pass_on(moves + 1, rows, receive); };
    level.expander.expand(states);
    level.expander.flush();
  }

  std::optional<Word> first_goal(const Batch& states) {
    std::optional<Word> found;
    for_each_row(engine_.kernels.select(shared_.goal.test(machine_, states), states.count),
                 [&](std::size_t row) { found = found.value_or(row); });
    return found;
  }

  // The root of some goal below these, unless it is told to stop first.
  std::optional<Word> dive(std::size_t moves, const Batch& roots, const std::function<bool()>& stop) {
    found_.reset();
    stop_ = stop;
    descend(moves, roots);
    for (std::size_t depth = moves + 1; depth < levels_.size(); ++depth) drain(depth);
    return found_;
  }

 private:
  struct Level {
    Level(Shared& shared, Engine& engine)
        : charge(engine.budget, kBytesForEachDepth),
          expander(shared.expansion, engine.kernels, [this](Rows& rows) { receive(rows); }),
          waiting(engine.packed.columns.load()) {}

    Charge charge;
    Expander expander;
    std::function<void(Rows&)> receive;
    Rows waiting;
  };

  Level& level_at(std::size_t depth) {
    if (depth > kMostDepth) throw OutOfBudget{Limit::kMemory};
    while (levels_.size() <= depth) levels_.emplace_back(shared_, engine_);
    return levels_[depth];
  }

  void pass_on(std::size_t moves, Batch rows, const Receive& receive) {
    Estimator& estimator = shared_.informed.estimator;
    if (const auto cost = engine_.packed.same_cost) {
      estimator.sift(member_, rows, shared_.limit - *cost * static_cast<std::int64_t>(moves),
                     shared_.expansion.filled);
    } else {
      drop_dear(rows);
    }
    if (rows.count > 0) receive(rows);
  }

  void drop_dear(Batch& rows) {
    const Word* bounds = shared_.informed.estimator.bounds(member_, rows);
    std::fill_n(mask_.words.begin(), (rows.count + 63) / 64, 0);
    for (std::size_t row = 0; row < rows.count; ++row) {
      const std::int64_t excess =
          std::int64_t{rows.column(engine_.packed.columns.cost())[row]} + bounds[row] - shared_.limit;
      const bool is_dead = bounds[row] >= Estimator::kDead;
      if (excess > 0 && !is_dead) shared_.informed.estimator.note_excess(member_, excess);
      mask_.words[row / 64] |= std::uint64_t{excess <= 0 && !is_dead} << row % 64;
    }
    keep_rows(engine_.kernels, mask_, rows, engine_.packed.columns.load());
  }

  void descend(std::size_t depth, const Batch& states) {
    if (found_ || stop_()) return;
    if (const auto row = first_goal(states)) {
      found_ = states.column(engine_.packed.columns.origin())[*row];
      return;
    }
    expand(depth, states, [&](const Batch& rows) {
      if (!level_at(depth + 1).waiting.fits(rows.count)) drain(depth + 1);
      Rows& waiting = levels_[depth + 1].waiting;
      for (const std::uint32_t column : shared_.expansion.filled)
        std::copy_n(rows.column(column), rows.count, waiting.end().column(column));
      waiting.count += rows.count;
    });
  }

  void drain(std::size_t depth) {
    Rows& waiting = levels_[depth].waiting;
    if (waiting.count > 0) descend(depth, waiting);
    waiting.count = 0;
  }

  Mask mask_{};
  Shared& shared_;
  Engine& engine_;
  unsigned member_;
  Machine machine_;
  std::deque<Level> levels_;
  std::optional<Word> found_;
  std::function<bool()> stop_;
};

class Idastar {
 public:
  Idastar(Informed& informed, std::uint64_t most_expanded)
      : engine_(informed.engine),
        columns_(engine_.packed.columns),
        walked_(with_memory(engine_.packed)),
        shared_{informed, Expansion(walked_, {.carried = carried()}), BatchCondition(walked_, walked_.goal),
                most_expanded} {
    for (unsigned member = 0; member < engine_.crew.size(); ++member) divers_.emplace_back(shared_, member);
  }

  std::optional<Path> search(std::int64_t limit) {
    shared_.limit = limit;
    tree_ = {engine_.packed.encoding.pack(engine_.model.start)};
    tree_[0].resize(columns_.load());
    for (std::size_t first = 0, end = 1, moves = 0; first < end; ++moves) {
      if (const auto goal = goal_among(first, end)) return path_to(*goal);
      if (end - first >= (engine_.options.as_if_large ? 4 : kRoots)) {
        const std::optional<std::size_t> root = root_of_goal(moves, first, end);
        if (!root) break;
        first = *root;
        end = first + 1;
      }
      const std::size_t next = tree_.size();
      each_batch(first, end, kBatch, [&](const Batch& rows) { grow_tree(moves, rows); });
      first = next;
      end = tree_.size();
    }
    return std::nullopt;
  }

  std::uint64_t expanded() const { return shared_.expanded; }

 private:
  std::vector<std::uint32_t> carried() const {
    std::vector<std::uint32_t> columns{columns_.branch(), columns_.origin()};
    if (!engine_.packed.same_cost) columns.push_back(columns_.cost());
    return columns;
  }

  void each_batch(std::size_t first, std::size_t end, std::size_t most, const Diver::Receive& visit) const {
    Rows rows(columns_.load());
    while (first < end) {
      for (rows.count = 0; rows.count < most && first < end; ++first) {
        rows.append(tree_[first]);
        rows.column(columns_.origin())[rows.count - 1] = static_cast<Word>(first);
      }
      visit(rows);
    }
  }

  void grow_tree(std::size_t moves, const Batch& parents) {
    divers_[0].expand(moves, parents, [this](const Batch& rows) {
      for (std::size_t row = 0; row < rows.count; ++row) tree_.push_back(rows.row(row, columns_.load()));
    });
  }

  std::optional<std::size_t> goal_among(std::size_t first, std::size_t end) {
    std::optional<std::size_t> found;
    each_batch(first, end, kBatch, [&](const Batch& rows) {
      if (const auto row = divers_[0].first_goal(rows); row && !found)
        found = rows.column(columns_.origin())[*row];
    });
    return found;
  }

  std::optional<std::size_t> root_of_goal(std::size_t moves, std::size_t first, std::size_t end) {
    const std::uint64_t shares =
        std::clamp<std::uint64_t>(shared_.informed.states_before / kStatesInShare, 2, kMostShares);
    const std::size_t together = std::min<std::size_t>((end - first + shares - 1) / shares, kBatch);
    std::atomic<std::size_t> next = first;
    std::atomic<std::size_t> winner = end;
    engine_.crew.run(true, 0, [&](unsigned member) {
      for (std::size_t begin = next.fetch_add(together); begin < winner; begin = next.fetch_add(together)) {
        if (member == 0) engine_.report({.cost = shared_.limit, .states = expanded()});
        each_batch(begin, std::min(begin + together, end), together, [&](const Batch& roots) {
          const std::optional<Word> root = divers_[member].dive(moves, roots, [&] { return winner < begin; });
          for (std::size_t known = winner;
               root && *root < known && !winner.compare_exchange_weak(known, *root);) {
          }
        });
      }
    });
    return winner < end ? std::optional<std::size_t>(winner) : std::nullopt;
  }

  Path path_to(std::size_t node) const {
    Path path;
    for (; node != 0; node = tree_[node][columns_.origin()])
      path.push_back({walked_.actions[tree_[node][columns_.branch()] - 1]});
    std::ranges::reverse(path);
    return with_true_costs(engine_.model, std::move(path));
  }

  Engine& engine_;
  Columns columns_;
  PackedModel walked_;
  Diver::Shared shared_;
  std::deque<Diver> divers_;
  std::vector<std::vector<Word>> tree_;  // rows, whose origin is their parent
};

}  // namespace

void search_idastar(Informed informed, std::uint64_t most_expanded) {
  const PackedModel& packed = informed.engine.packed;
  const auto is_unfit = [&](const Move& move) {
    return move.guard != Node::kFalse && !packed.graph.range(move.cost).within({1, kMostDivingCost});
  };
  if (!packed.staged.empty()) throw StrategyError("IDA* cannot serve a boat with so many loads");
  if (std::ranges::any_of(packed.moves, is_unfit))
    throw StrategyError("IDA* needs every move to cost from 1 to about a million");
  SolveResult& result = informed.result;
  // A solution is already known to be deeper than it could dive.
  const auto depth = static_cast<std::uint64_t>(packed.same_cost > 0 ? result.cost / *packed.same_cost : 0);
  if (informed.engine.options.strategy == Strategy::kAuto &&
      depth > std::min<std::uint64_t>(kMostDepth, informed.engine.budget.room() / kBytesForEachDepth))
    throw OutOfBudget{Limit::kMemory};
  result.stats = {"idastar"};
  informed.estimator.add_perimeter();
  Idastar idastar(informed, most_expanded);
  for (std::optional<std::int64_t> limit = informed.first_limit; limit;) {
    informed.engine.proved_cost = result.cost;
    const std::uint64_t before = idastar.expanded();
    std::optional<Limit> stop;
    try {
      stop = within_budget([&] { result.path = idastar.search(*limit); });
    } catch (const BatchFault&) {
      // A search that keeps its states meets the fault too, and can show the way there.
      return search_astar(informed, {});
    }
    result.stats.stored = idastar.expanded();
    if (stop) throw OutOfBudget{*stop};
    if (result.path) {
      // It is less than the limit if an estimate overshoots.
      result.cost = total_cost(*result.path);
      return;
    }
    limit = informed.next_limit(*limit, idastar.expanded() - before, false);
  }
}

}  // namespace river
