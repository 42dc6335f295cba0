#include <fmt/format.h>

#include "runtime/output/page/words.h"
#include "runtime/search/explorer.h"
#include "runtime/search/search.h"

namespace river {
namespace {

std::string why_this_set(const Engine& engine, const SetChoice& choice) {
  if (engine.options.set) return "it was asked for";
  if (!choice.numbering) return "one bit for each possible state would not fit in memory";
  std::string reason = "one bit for each of " + output::quantity(choice.numbering->size(), "state");
  if (choice.bitset_from > 0)
    reason += ", after a hash set for the first " + output::with_commas(choice.bitset_from);
  return reason;
}

}  // namespace

SearchPlan plan_search(const Model& model, const SearchOptions& options) {
  Engine engine(model, options);
  const std::optional<std::int64_t> cost = engine.packed.same_cost;
  const SetChoice choice = choose_set(engine);
  return {.strategy = "bfs",
          .reason = cost
                        ? fmt::format("every move costs {}, so the first ring with a goal is the best", *cost)
                        : "moves differ in cost, so states are taken cheapest first",
          .set = choice.numbering ? SetKind::kBitset : SetKind::kHash,
          .set_reason = why_this_set(engine, choice),
          .vector_target = std::string(engine.kernels.name),
          .unrolled_moves = engine.packed.moves.size(),
          .enumerated_moves = engine.packed.staged.size(),
          .instructions = Expansion(engine.packed, {.cost = !cost}).instructions()};
}

std::vector<std::string> vector_targets() {
  std::vector<std::string> names;
  for (const Kernels& kernels : available_kernels()) names.emplace_back(kernels.name);
  return names;
}

}  // namespace river
