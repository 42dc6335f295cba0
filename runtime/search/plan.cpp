#include <fmt/format.h>

#include "runtime/search/explorer.h"
#include "runtime/search/search.h"

namespace river {
namespace {

std::string why_this_set(const Engine& engine, const SetChoice& choice) {
  if (engine.options.set) return "it was asked for";
  if (!choice.numbering) return "one bit for each possible state would not fit in memory";
  const std::uint64_t bytes = (choice.numbering->size() + 7) / 8;
  std::string reason =
      fmt::format("one bit for each possible state takes {} byte{}", bytes, bytes == 1 ? "" : "s");
  if (choice.bitset_from > 0)
    reason += fmt::format("; a hash set holds the first {} states", choice.bitset_from);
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
