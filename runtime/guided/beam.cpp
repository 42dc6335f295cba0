#include <algorithm>

#include "runtime/guided/informed.h"
#include "runtime/paths/best_paths.h"
#include "runtime/paths/faults.h"

namespace river {
namespace {

constexpr std::size_t kFirstWidth = 256;
constexpr std::size_t kWidening = 6;

// With a solution in hand, the beam widens again only after a pass of fewer states than this: under a second.
constexpr std::uint64_t kCheapPass = 1'500'000;

// The states with the least bounds. Ties go by a hash and then by the words, so every run keeps the same.
std::vector<Chunk> nearest(Informed& informed, const Layer& layer, std::size_t width) {
  Engine& engine = informed.engine;
  const std::size_t words = engine.packed.columns.words;
  struct Candidate {
    std::uint64_t rank;
    Batch state;
  };
  std::vector<std::vector<Candidate>> found(engine.crew.size());
  engine.crew.run(engine.worth_sharing(layer.states), layer.chunks.size(), [&](unsigned member) {
    Rows rows(engine.packed.columns.cost());
    while (const auto item = engine.crew.next_item(member)) {
      engine.budget.check();
      const Chunk& chunk = layer.chunks[*item];
      rows.count = 0;
      rows.append(chunk, words);
      const Word* bounds = informed.estimator.bounds(member, rows);
      for (std::size_t row = 0; row < chunk.count; ++row) {
        Word hash = 0;
        for (std::size_t word = 0; word < words; ++word)
          hash = (hash ^ hash >> 16 ^ chunk.column(word)[row]) * kGoldenRatio;
        found[member].push_back({std::uint64_t{bounds[row]} << 32 | hash, chunk.slice(row, 1)});
      }
    }
  });
  std::vector<Candidate>& all = found[0];
  for (std::size_t member = 1; member < found.size(); ++member)
    all.insert(all.end(), found[member].begin(), found[member].end());
  std::ranges::nth_element(all, all.begin() + static_cast<std::ptrdiff_t>(width),
                           [&](const Candidate& a, const Candidate& b) {
                             return a.rank != b.rank ? a.rank < b.rank : a.state.starts_below(b.state, words);
                           });
  Pile pile(engine.budget, words);
  for (std::size_t i = 0; i < width; ++i) pile.add(all[i].state);
  std::vector<Chunk> kept;
  pile.empty_into(kept);
  return kept;
}

struct Pass {
  std::optional<Path> path;
  bool trimmed = false;
  std::uint64_t states = 0;
};

Pass run_beam(Informed& informed, std::size_t width, std::uint64_t most_moves) {
  Engine& engine = informed.engine;
  const std::span<const Word> words(kRowNumbers.data(), engine.packed.columns.words);
  Explorer explorer(engine, {.keep_layers = true});
  // Pieces that are only permuted are seldom stuck, so looking for dead states would only double the work.
  if (!informed.estimator.follows_tokens()) {
    explorer.sift_with([&](unsigned member, Batch& rows, std::int64_t /*cost*/) {
      informed.estimator.sift(member, rows, Estimator::kDead, words);
    });
  }
  Pass pass;
  try {
    do {
      pass.states = explorer.stored();
      if (const std::vector<Chunk> goals = explorer.goals(); !goals.empty()) {
        pass.path =
            with_true_costs(engine.model, BestPaths(engine, explorer, goals, BestPaths::Keep::kOne).first());
        break;
      }
      if (explorer.last().states > width) {
        explorer.replace_last(nearest(informed, explorer.last(), width));
        pass.trimmed = true;
      }
    } while ((!pass.trimmed || explorer.last().depth.moves < most_moves) && explorer.advance());
  } catch (const BatchFault&) {
    report_fault(engine, explorer);
  }
  return pass;
}

}  // namespace

void search_quickly(Informed informed) {
  SolveResult& result = informed.result;
  result.stats.strategy = "beam";
  result.lower_bound = result.cost;
  informed.engine.proved_cost = result.cost;
  const Proof if_best = result.proof;
  const std::optional<std::int64_t> step = informed.engine.packed.same_cost;
  // A beam that has gone this far has most likely lost its way, and a wider one does better.
  std::uint64_t most_moves = 1000;
  const auto limit = within_budget([&] {
    for (std::size_t width = informed.engine.options.as_if_large ? 2 : kFirstWidth;;
         width *= kWidening, most_moves += most_moves / 2) {
      Pass pass = run_beam(informed, width, result.path ? result.path->size() : most_moves);
      result.stats.stored = pass.states;
      const std::int64_t cost = pass.path ? total_cost(*pass.path) : 0;
      if (pass.path && (!result.path || cost < result.cost)) {
        result.path = std::move(pass.path);
        result.cost = cost;
      }
      if (result.path && !pass.trimmed && step) result.lower_bound = result.cost;
      if (result.path) result.proof = result.cost <= result.lower_bound ? if_best : Proof::kNone;
      if (!pass.trimmed || (result.path && (result.proof != Proof::kNone || pass.states > kCheapPass)))
        return;
      informed.estimator.grow_for(static_cast<double>(pass.states), kWidening);
    }
  });
  if (limit && !result.path) throw OutOfBudget{*limit};
}

}  // namespace river
