// Depth-first search runs in batches too: each depth has a buffer, which is expanded whenever it fills.
// The top of the tree is listed first, in a fixed order, and threads share out the subtrees below it. The
// first subtree with a goal wins, so every run gives the same solution. No state below the top keeps its way
// there; the search just goes on from the root of that subtree.
#include <algorithm>

#include "runtime/estimate/informed.h"
#include "runtime/estimate/redundancy.h"
#include "runtime/search/best_paths.h"

namespace river {
namespace {

constexpr std::size_t kRoots = 2048;

// Subtrees are searched together so that their batches fill, in shares of about this many states.
constexpr std::uint64_t kStatesInShare = 20'000;
constexpr std::uint64_t kMostShares = 256;

// Each depth takes a few hundred kilobytes, and a frame of the stack.
constexpr std::size_t kMostDepth = 1000;
constexpr std::uint64_t kBytesForEachDepth = 400'000;

constexpr Word kNoBranch = UINT32_MAX;

// A row's cost, branch and origin columns hold its cost so far, its last move and its root.
class Diver {
 public:
  using Receive = std::function<void(const Batch&)>;

  struct Shared {
    Informed& informed;
    Expansion expansion;
    BatchCondition goal;
    std::vector<std::uint8_t> redundant;
    std::int64_t limit = 0;
  };

  Diver(Shared& shared, unsigned member)
      : shared_(shared), engine_(shared.informed.engine), member_(member), machine_(engine_.kernels) {}

  // Gives the successors that may still be on a solution within the limit.
  void expand(std::size_t depth, const Batch& states, const Receive& receive) {
    engine_.budget.check();
    states_ += states.count;
    Level& level = level_at(depth);
    level.receive = [&](Rows& rows) { pass_on(states, rows, receive); };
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
  std::optional<Word> dive(const Batch& roots, const std::function<bool()>& stop) {
    found_.reset();
    stop_ = stop;
    descend(0, roots);
    for (std::size_t depth = 1; depth < levels_.size(); ++depth) drain(depth);
    return found_;
  }

  std::uint64_t take_states() { return std::exchange(states_, 0); }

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

  void pass_on(const Batch& parents, Rows& rows, const Receive& receive) {
    const Columns columns = engine_.packed.columns;
    const std::size_t branches = engine_.packed.branches();
    Word* costs = rows.column(columns.cost());
    Word* origins = rows.column(columns.origin());
    std::fill_n(mask_.words.begin(), (rows.count + 63) / 64, 0);
    Word least = UINT32_MAX;
    Word most = 0;
    for (std::size_t row = 0; row < rows.count; ++row) {
      const Word parent = origins[row];
      const Word last = parents.column(columns.branch())[parent];
      const bool wanted = last == kNoBranch || shared_.redundant.empty() ||
                          shared_.redundant[last * branches + rows.column(columns.branch())[row]] == 0;
      mask_.words[row / 64] |= std::uint64_t{wanted} << row % 64;
      costs[row] += parents.column(columns.cost())[parent];
      origins[row] = parents.column(columns.origin())[parent];
      least = std::min(least, costs[row]);
      most = std::max(most, costs[row]);
    }
    Batch kept = rows;
    const Selection needed = engine_.kernels.select(mask_, rows.count);
    for (const std::uint32_t column : shared_.expansion.filled) {
      if (column != columns.cost() + 1)
        engine_.kernels.compress(needed, rows.column(column), rows.column(column), {});
    }
    kept.count = needed.count;
    shared_.informed.estimator.sift(member_, kept, shared_.limit - least, shared_.expansion.filled);
    if (least != most) drop_dear(kept);
    if (kept.count > 0) receive(kept);
  }

  // Where costs so far differ, `sift` had to go by the least.
  void drop_dear(Batch& rows) {
    const Word* bounds = shared_.informed.estimator.bounds(member_, rows);
    std::fill_n(mask_.words.begin(), (rows.count + 63) / 64, 0);
    for (std::size_t row = 0; row < rows.count; ++row) {
      const std::int64_t excess =
          std::int64_t{rows.column(engine_.packed.columns.cost())[row]} + bounds[row] - shared_.limit;
      if (excess > 0) shared_.informed.estimator.note_excess(member_, excess);
      mask_.words[row / 64] |= std::uint64_t{excess <= 0} << row % 64;
    }
    keep_rows(engine_.kernels, mask_, rows, engine_.packed.row_width);
  }

  void descend(std::size_t depth, const Batch& states) {
    if (found_ || stop_()) return;
    if (const auto row = first_goal(states)) {
      found_ = states.column(engine_.packed.columns.origin())[*row];
      return;
    }
    expand(depth, states, [&](const Batch& rows) {
      if (!level_at(depth + 1).waiting.fits(rows.count)) drain(depth + 1);
      levels_[depth + 1].waiting.append(rows, engine_.packed.columns.load());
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
  std::uint64_t states_ = 0;
};

class Idastar {
 public:
  explicit Idastar(Informed& informed)
      : engine_(informed.engine),
        columns_(engine_.packed.columns),
        shared_{informed, Expansion(engine_.packed, {.cost = true, .trace = true}),
                BatchCondition(engine_.packed, engine_.packed.goal), redundant_pairs(engine_.packed)} {
    for (unsigned member = 0; member < engine_.crew.size(); ++member) divers_.emplace_back(shared_, member);
  }

  std::optional<Path> search(std::int64_t limit) {
    shared_.limit = limit;
    tree_ = {{engine_.packed.encoding.pack(engine_.model.start)}};
    tree_[0].row.resize(columns_.load());
    tree_[0].row[columns_.branch()] = kNoBranch;
    for (std::size_t first = 0, end = 1; first < end;) {
      if (const auto goal = goal_among(first, end)) return path_to(*goal);
      if (end - first >= (engine_.options.as_if_large ? 4 : kRoots)) {
        const std::optional<std::size_t> root = root_of_goal(first, end);
        if (!root) break;
        first = *root;
        end = first + 1;
      }
      const std::size_t next = tree_.size();
      each_batch(first, end, kBatch, [this](const Batch& rows) { grow_tree(rows); });
      first = next;
      end = tree_.size();
    }
    return std::nullopt;
  }

  std::uint64_t take_states() {
    std::uint64_t states = 0;
    for (Diver& diver : divers_) states += diver.take_states();
    return states;
  }

 private:
  struct Branching {
    std::vector<Word> row;  // its origin is its parent
    Action action;
  };

  void each_batch(std::size_t first, std::size_t end, std::size_t most, const Diver::Receive& visit) const {
    Rows rows(columns_.load());
    while (first < end) {
      for (rows.count = 0; rows.count < most && first < end; ++first) {
        rows.append(tree_[first].row);
        rows.column(columns_.origin())[rows.count - 1] = static_cast<Word>(first);
      }
      visit(rows);
    }
  }

  void grow_tree(const Batch& parents) {
    divers_[0].expand(0, parents, [this](const Batch& rows) {
      for (std::size_t row = 0; row < rows.count; ++row)
        tree_.push_back({rows.row(row, columns_.load()), engine_.packed.action(rows, row)});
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

  std::optional<std::size_t> root_of_goal(std::size_t first, std::size_t end) {
    const std::uint64_t shares =
        std::clamp<std::uint64_t>(shared_.informed.states_before / kStatesInShare, 2, kMostShares);
    const std::size_t together = std::min<std::size_t>((end - first + shares - 1) / shares, kBatch);
    std::atomic<std::size_t> next = first;
    std::atomic<std::size_t> winner = end;
    engine_.crew.run(true, 0, [&](unsigned member) {
      for (std::size_t begin = next.fetch_add(together); begin < winner; begin = next.fetch_add(together)) {
        if (member == 0) engine_.report({.cost = shared_.limit});
        each_batch(begin, std::min(begin + together, end), together, [&](const Batch& roots) {
          const std::optional<Word> root = divers_[member].dive(roots, [&] { return winner < begin; });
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
    for (; node != 0; node = tree_[node].row[columns_.origin()]) path.push_back({tree_[node].action});
    std::ranges::reverse(path);
    return with_true_costs(engine_.model, std::move(path));
  }

  Engine& engine_;
  Columns columns_;
  Diver::Shared shared_;
  std::deque<Diver> divers_;
  std::vector<Branching> tree_;
};

}  // namespace

void search_idastar(Informed informed) {
  const PackedModel& packed = informed.engine.packed;
  const auto is_unfit = [&](const Move& move) {
    return move.guard != Node::kFalse && !packed.graph.range(move.cost).within({1, 1 << 20});
  };
  if (std::ranges::any_of(packed.moves, is_unfit) ||
      std::ranges::any_of(packed.staged, is_unfit, &StagedMove::whole)) {
    throw StrategyError("IDA* needs every move to cost from 1 to about a million");
  }
  SolveResult& result = informed.result;
  result.stats = {"idastar"};
  Idastar idastar(informed);
  for (std::optional<std::int64_t> limit = informed.first_limit; limit;) {
    informed.engine.proved_cost = result.cost;
    try {
      result.path = idastar.search(*limit);
    } catch (const BatchFault&) {
      // A search that keeps its states meets the fault too, and can show the way there.
      return search_astar(informed, {});
    }
    if (result.path) return;
    limit = informed.next_limit(*limit, idastar.take_states(), false);
  }
}

}  // namespace river
