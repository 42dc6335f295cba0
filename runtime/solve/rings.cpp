#include <algorithm>
#include <numeric>
#include <utility>

#include "runtime/paths/faults.h"
#include "runtime/solve/solve.h"

namespace river {
namespace {

using EachRing = std::function<void(const RingsResult&)>;

class Surveyor {
 public:
  Surveyor(const Model& model, std::uint64_t most_members, const SearchOptions& options,
           const EachRing& each_ring)
      : engine_(model, options), most_members_(most_members), each_ring_(each_ring) {}

  RingsResult survey() && {
    const auto limit = within_budget([this] {
      try {
        if (engine_.surely_large()) reduce();
        explore(false);
      } catch (const BatchFault&) {
        // There were no layers to trace the fault's path through.
        explore(true);
      }
    });
    result_.limit = limit;
    result_.stats = {"bfs", stored_, engine_.budget.elapsed(), engine_.packed.canonical != nullptr};
    return std::move(result_);
  }

 private:
  bool reduce() {
    return !std::exchange(reduction_tried_, true) &&
           engine_.reduce_if_it_pays(Keeping::kStart, Engine::Loads::kUpToSymmetry);
  }

  void explore(bool keep_layers) {
    result_.members.clear();
    Explorer explorer(engine_, {.keep_layers = keep_layers});
    try {
      do {
        stored_ = explorer.stored();
        add_ring(explorer.last());
        if (engine_.packed.goal.fault != Node::kFalse) explorer.goals();
        if (stored_ >= kSmallSearch && stored_ > most_members_ && reduce()) return explore(keep_layers);
      } while (explorer.advance());
    } catch (const BatchFault&) {
      if (keep_layers) report_fault(engine_, explorer);
      throw;
    }
    result_.farthest = least_state(explorer.last());
  }

  std::uint64_t true_size(const Layer& ring) {
    if (!engine_.packed.canonical) return ring.states;
    std::vector<std::uint64_t> sizes(engine_.crew.size());
    engine_.crew.run(engine_.worth_sharing(ring.states), ring.chunks.size(), [&](unsigned member) {
      Machine machine(engine_.kernels);
      while (const auto item = engine_.crew.next_item(member)) {
        sizes[member] =
            add_states(sizes[member], engine_.packed.canonical->states_alike(machine, ring.chunks[*item]));
      }
    });
    return std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0}, add_states);
  }

  void add_ring(const Layer& ring) {
    // A search that begins again keeps the rings that it had.
    if (ring.depth.moves == result_.sizes.size()) {
      result_.sizes.push_back(true_size(ring));
      result_.states = add_states(result_.states, result_.sizes.back());
      if (each_ring_) each_ring_(result_);
    }
    if (result_.states > most_members_ || engine_.packed.canonical) {
      result_.members.clear();
      return;
    }
    std::vector<State>& members = result_.members.emplace_back();
    for (const Chunk& chunk : ring.chunks) {
      for (std::size_t row = 0; row < chunk.count; ++row) members.push_back(engine_.unpack(chunk, row));
    }
    std::ranges::sort(members);
  }

  State least_state(const Layer& ring) const {
    Batch least = ring.chunks[0];
    for (const Chunk& chunk : ring.chunks) {
      for (std::size_t row = 0; row < chunk.count; ++row) {
        if (chunk.slice(row, 1).starts_below(least, engine_.packed.columns.words))
          least = chunk.slice(row, 1);
      }
    }
    return engine_.unpack(least, 0);
  }

  Engine engine_;
  std::uint64_t most_members_;
  const EachRing& each_ring_;
  RingsResult result_;
  std::uint64_t stored_ = 0;
  bool reduction_tried_ = false;
};

}  // namespace

RingsResult rings(const Model& model, std::uint64_t most_members, const SearchOptions& options,
                  const EachRing& each_ring) {
  RingsResult result{.stats = {"bfs"}};
  const auto limit = within_budget([&] {
    result = Surveyor(model, most_members, options, each_ring).survey();
    if (!result.stats.symmetry || result.limit || result.states > most_members) return;
    // They are few enough to list, and a reduced search did not meet them all.
    SearchOptions unreduced = options;
    unreduced.symmetry = false;
    if (unreduced.seconds) *unreduced.seconds -= result.stats.seconds;
    result = Surveyor(model, most_members, unreduced, each_ring).survey();
  });
  if (limit) result.limit = limit;
  return result;
}

}  // namespace river
