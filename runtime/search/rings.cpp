#include <algorithm>

#include "runtime/search/faults.h"
#include "runtime/search/search.h"

namespace river {
namespace {

void add_ring(const Engine& engine, const Layer& ring, std::uint64_t most_members, RingsResult& result) {
  result.sizes.push_back(ring.states);
  result.states += ring.states;
  if (result.states > most_members) {
    result.members.clear();
    return;
  }
  std::vector<State>& members = result.members.emplace_back();
  for (const Chunk& chunk : ring.chunks) {
    for (std::size_t row = 0; row < chunk.count; ++row) members.push_back(engine.unpack(chunk, row));
  }
  std::ranges::sort(members);
}

State least_state(const Engine& engine, const Layer& ring) {
  const std::size_t words = engine.packed.columns.words;
  Batch least = ring.chunks[0];
  for (const Chunk& chunk : ring.chunks) {
    for (std::size_t row = 0; row < chunk.count; ++row) {
      if (chunk.slice(row, 1).starts_below(least, words)) least = chunk.slice(row, 1);
    }
  }
  return engine.unpack(least, 0);
}

// Returns false at a fault, if there are no layers to trace its path through.
bool explore(Engine& engine, bool keep_layers, std::uint64_t most_members, RingsResult& result) {
  result = {};
  Explorer explorer(engine, {.keep_layers = keep_layers});
  try {
    do {
      add_ring(engine, explorer.last(), most_members, result);
      if (engine.packed.goal.fault != Node::kFalse) explorer.goals();
    } while (explorer.advance());
  } catch (const BatchFault&) {
    if (keep_layers) report_fault(engine, explorer);
    return false;
  }
  result.farthest = least_state(engine, explorer.last());
  return true;
}

}  // namespace

RingsResult rings(const Model& model, std::uint64_t most_members, const SearchOptions& options) {
  Engine engine(model, options);
  RingsResult result;
  const auto limit = within_budget([&] {
    if (!explore(engine, false, most_members, result)) explore(engine, true, 0, result);
  });
  result.limit = limit;
  result.stats = {"bfs", result.states, engine.budget.elapsed()};
  return result;
}

}  // namespace river
