#include "runtime/map/builder.h"

#include <algorithm>
#include <numeric>

#include "runtime/batch/expander.h"
#include "runtime/model/describer.h"
#include "runtime/solve/solve.h"

namespace river {
namespace {

// The best solutions of a puzzle can make a small map of a large search.
constexpr std::uint64_t kMostStatesBehindSolutions = 5'000'000;

// The Model's own encoding holds only what the start might reach.
Model able_to_hold(Model model, const MapRequest& request) {
  if (!request.unreachable) return model;
  model.encoding = {};
  model.invariants = {};
  for (const Field& field : model.fields) model.encoding.append(0, field.size);
  return model;
}

// A fault where the start cannot lead is no mistake, so what meets one there counts for nothing.
template <class Work>
auto unless_it_faults(Work work) {
  try {
    return work();
  } catch (const FaultError&) {
    return decltype(work()){};
  }
}

// The moves from one batch of states, in the order in which a map lists them.
class SortedMoves {
 public:
  struct Found {
    Word origin;
    std::uint32_t action;  // in `actions`
    std::int64_t cost;
    std::size_t state;  // where its words start
  };

  SortedMoves(Engine& engine, bool unsafe_too)
      : engine_(engine),
        expansion_(engine.packed, {.safe_only = !unsafe_too, .cost = true, .trace = true}),
        expander_(expansion_, engine.kernels, [this](Rows& rows) { receive(rows); }),
        actions_(engine.packed.actions),
        ranks_(actions_.size()) {
    std::vector<std::uint32_t> order(actions_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, [this](std::uint32_t a, std::uint32_t b) { return comes_before(actions_[a], actions_[b]); });
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) ranks_[order[rank]] = rank;
  }

  std::span<const Found> from(const Batch& states) {
    actions_.resize(ranks_.size());
    found_.clear();
    words_.clear();
    expander_.expand(states);
    expander_.flush();
    std::ranges::sort(found_, [this](const Found& a, const Found& b) {
      if (a.origin != b.origin) return a.origin < b.origin;
      if (is_unrolled(a) && is_unrolled(b)) return ranks_[a.action] < ranks_[b.action];
      return comes_before(action(a), action(b));
    });
    return found_;
  }

  bool is_unrolled(const Found& move) const { return move.action < ranks_.size(); }
  const Action& action(const Found& move) const { return actions_[move.action]; }
  Batch state(const Found& move) { return {&words_[move.state], 1, 1}; }

 private:
  void receive(const Rows& rows) {
    engine_.budget.check();
    if (found_.size() > kMostMapMoves / 16 && actions_.size() > ranks_.size())
      throw MapRefused{MapRefused::Reason::kMoves};
    const Columns columns = engine_.packed.columns;
    for (std::size_t row = 0; row < rows.count; ++row) {
      Found move{rows.column(columns.origin())[row], rows.column(columns.branch())[row],
                 columns.cost_of(rows, row), words_.size()};
      if (!is_unrolled(move)) {
        move.action = static_cast<std::uint32_t>(actions_.size());
        actions_.push_back(engine_.packed.action(rows, row));
      }
      for (std::uint32_t word = 0; word < columns.words; ++word) words_.push_back(rows.column(word)[row]);
      found_.push_back(move);
    }
  }

  Engine& engine_;
  Expansion expansion_;
  Expander expander_;
  std::vector<Action> actions_;  // the unrolled ones, and then the loads of this batch
  std::vector<std::uint32_t> ranks_;
  std::vector<Found> found_;
  std::vector<Word> words_;
};

}  // namespace

StateMap::Builder::Builder(StateMap& map, const Model& model, const MapRequest& request,
                           const SearchOptions& options)
    : map_(map),
      request_(request),
      model_(able_to_hold(model, request)),
      engine_(model_, options),
      index_(model_.encoding.words),
      most_states_(request.solutions ? std::max(request.most_states, kMostStatesBehindSolutions)
                                     : request.most_states) {
  map.encoding_ = model_.encoding;
}

void StateMap::Builder::build() {
  if (request_.unreachable && model_.encoding.possible_states() > kMostMapPositions) {
    throw MapRefused{MapRefused::Reason::kPositions};
  }
  try {
    add_reachable();
  } catch (const BatchFault&) {
    // This meets the same fault, and throws it with the moves that lead there.
    throw OutOfBudget{rings(model_, 0, engine_.options_for_helper()).limit.value()};
  }
  if (request_.unreachable) add_unreachable();
}

std::pair<std::uint32_t, bool> StateMap::Builder::add_node(const Batch& rows, std::size_t row, Node node) {
  const auto [number, added] = index_.add(rows, row);
  if (!added) return {number, false};
  if (number >= most_states_) {
    const bool by_ring = node.kind != Kind::kUnreachable && node.ring > 0;
    throw MapRefused{MapRefused::Reason::kStates,
                     by_ring ? std::optional<std::uint64_t>(node.ring - 1) : std::nullopt};
  }
  engine_.budget.take(sizeof(Node) + sizeof(Word) * (5 * model_.encoding.words + 3));
  map_.nodes.push_back(node);
  map_.states_.insert(map_.states_.end(), index_[number].begin(), index_[number].end());
  return {number, true};
}

std::pair<std::uint32_t, bool> StateMap::Builder::add_node(const State& state, Node node) {
  std::vector<Word> words = model_.encoding.pack(state);
  return add_node({words.data(), 1, 1}, 0, node);
}

void StateMap::Builder::add_edge(const Edge& edge) {
  if (map_.edges.size() >= kMostMapMoves)
    throw MapRefused{MapRefused::Reason::kMoves, map_.nodes[edge.from].ring - 1};
  if (map_.edges.size() == map_.edges.capacity()) engine_.budget.take(sizeof(Edge) * (map_.edges.size() + 1));
  map_.costs_vary = map_.costs_vary || edge.cost != 1;
  map_.edges.push_back(edge);
}

std::uint32_t StateMap::Builder::number_of(const Action& action) {
  const auto [entry, added] = action_numbers_.try_emplace(action, map_.actions.size());
  if (added) map_.actions.push_back(action);
  return entry->second;
}

void StateMap::Builder::add_reachable() {
  PackedModel& packed = engine_.packed;
  if (request_.merge) packed.canonical = engine_.find_symmetry(Keeping::kBoth);
  if (packed.canonical) packed.order_loads();
  SortedMoves moves(engine_, request_.unsafe);
  const BatchCondition goal(packed, packed.goal);
  Machine machine(engine_.kernels);
  Stepper stepper(model_);
  std::vector<std::optional<std::uint32_t>> unrolled_numbers(packed.actions.size());
  std::optional<std::uint64_t> last_ring = request_.depth;
  Rows batch(packed.columns.words);
  Rows one(packed.columns.words);
  std::vector<std::uint32_t> sources;
  // Small batches refuse the map of a big boat before it has millions of moves.
  const std::size_t most_sources = packed.staged.empty() ? kBatch : 16;

  add_node(model_.start, {});
  for (std::uint32_t next = 0; next < map_.nodes.size();) {
    const std::uint32_t ring = map_.nodes[next].ring;
    batch.count = 0;
    sources.clear();
    for (; next < map_.nodes.size() && map_.nodes[next].ring == ring && batch.count < most_sources; ++next) {
      if (map_.nodes[next].kind == Kind::kUnsafe) continue;
      sources.push_back(next);
      batch.append(index_[next]);
    }
    if (sources.empty()) continue;
    for_each_row(engine_.kernels.select(goal.test(machine, batch), batch.count), [&](std::size_t row) {
      map_.nodes[sources[row]].goal = true;
      if (request_.solutions && packed.same_cost && !request_.unreachable) last_ring = ring;
    });
    const std::span<const SortedMoves::Found> found = moves.from(batch);
    for (std::size_t i = 0; i < found.size(); ++i) {
      constexpr std::size_t kAhead = 16;
      if (i + kAhead < found.size()) index_.prefetch(moves.state(found[i + kAhead]), 0);
      const SortedMoves::Found& move = found[i];
      const std::uint32_t from = sources[move.origin];
      if (ring == last_ring && !index_.find(moves.state(move), 0)) {
        map_.nodes[from].cut = true;
        map_.whole = false;
        continue;
      }
      const auto [to, added] = add_node(moves.state(move), 0, {.ring = ring + 1});
      // Of the moves that lead to states that are alike, the first stands for all.
      const auto repeats = [&, target = to](const Edge& edge) {
        return edge.to == target && edge.cost == move.cost;
      };
      if (to == from || (packed.canonical && std::ranges::any_of(map_.edges_from(from), repeats))) continue;
      if (added && packed.canonical) {
        one.count = 0;
        one.append(index_[to]);
        map_.nodes[to].alike = packed.canonical->states_alike(machine, one);
      }
      if (added && request_.unsafe && !is_safe(stepper, to)) map_.nodes[to].kind = Kind::kUnsafe;
      std::optional<std::uint32_t> load;
      auto& number = moves.is_unrolled(move) ? unrolled_numbers[move.action] : load;
      if (!number) number = number_of(moves.action(move));
      add_edge({from, to, *number, false, move.cost});
    }
  }
}

bool StateMap::Builder::is_safe(Stepper& stepper, std::uint32_t node) const {
  try {
    return stepper.is_safe(map_.state(node));
  } catch (const FaultError&) {
    throw BatchFault{};
  }
}

// Counts the positions, and gives the safe ones.
std::vector<State> StateMap::Builder::safe_positions(Stepper& stepper) {
  const Scene& scene = model_.describer->scene();
  // On three banks or more, the counts of a counted entity can be written so as to add up to too many.
  const bool may_overcount =
      scene.banks.size() > 2 &&
      std::ranges::any_of(scene.entities, [](const Scene::Entity& e) { return e.count > 1; });
  const auto overcounts = [&](const State& state) {
    return std::ranges::any_of(model_.describer->view(state).present,
                               [](const auto& counts) { return counts.back() < 0; });
  };
  Positions& tally = map_.positions.emplace(Positions{});
  std::vector<State> safe;
  State state(model_.fields.size());
  for (bool more = true; more;) {
    if (!may_overcount || !overcounts(state)) {
      if (++tally.all % kBatch == 0) engine_.budget.check();
      if (unless_it_faults([&] { return stepper.is_safe(state); })) safe.push_back(state);
      if (safe.size() > most_states_) throw MapRefused{};
    }
    more = false;
    for (std::size_t field = state.size(); field-- > 0 && !more;) {
      state[field] = (state[field] + 1) % model_.fields[field].size;
      more = state[field] != 0;
    }
  }
  tally.safe = safe.size();
  return safe;
}

void StateMap::Builder::add_unreachable() {
  Stepper stepper(model_);
  const std::vector<State> safe = safe_positions(stepper);
  // A map that is cut short does not hold all the reachable states, and those it lacks stay out of it.
  const RingsResult reachable = rings(model_, map_.whole ? 0 : safe.size(), engine_.options_for_helper());
  if (reachable.limit) throw OutOfBudget{*reachable.limit};
  map_.positions->reachable = reachable.states;
  for (const std::vector<State>& ring : reachable.members) beyond_.insert(ring.begin(), ring.end());
  for (const State& state : safe) {
    if (!beyond_.contains(state)) add_part(state, stepper);
  }
}

void StateMap::Builder::add_part(const State& first, Stepper& stepper) {
  const auto [begin, added] = add_node(first, {Kind::kUnreachable});
  for (std::uint32_t from = begin; added && from < map_.nodes.size(); ++from) {
    engine_.budget.check();
    const State state = map_.state(from);
    map_.nodes[from].goal = unless_it_faults([&] { return stepper.is_goal(state); });
    for (const Step& step : unless_it_faults([&] { return stepper.steps(state); })) {
      std::vector<Word> words = model_.encoding.pack(step.state);
      if (beyond_.contains(step.state) && !index_.find({words.data(), 1, 1}, 0)) continue;
      const Node next{.kind = Kind::kUnreachable, .ring = map_.nodes[from].ring + 1};
      add_edge({from, add_node(step.state, next).first, number_of(step.action), false, step.cost});
    }
  }
}

}  // namespace river
