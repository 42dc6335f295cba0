// What every search of one Model works with.
#pragma once

#include "runtime/batch/packed_model.h"
#include "runtime/batch/reversal.h"
#include "runtime/kernels/kernels.h"
#include "runtime/search/crew.h"
#include "runtime/search/search.h"
#include "runtime/store/chunk.h"
#include "runtime/store/numbering.h"

namespace river {

// A search this small takes a few milliseconds, which no cleverer method would win back.
inline constexpr std::uint64_t kSmallSearch = 20'000;

enum class Direction : std::uint8_t { kForward, kBackward };

struct Engine {
  enum class Loads : std::uint8_t { kAll, kUpToSymmetry };

  Engine(const Model& searched, const SearchOptions& chosen);

  // How many states a thread takes at a time. Each state of a big boat has batches of successors.
  std::size_t share_size() const { return packed.staged.empty() ? kBatch : kGroup; }
  std::vector<Batch> shares_of(const std::vector<Chunk>& chunks) const;

  // Whether this many states are worth waking the other threads for.
  bool worth_sharing(std::uint64_t states) const {
    return crew.size() > 1 && (options.as_if_large || states >= 2 * share_size());
  }

  // Whether to do without a first try by plain search. Even one state of a big boat can be too much for it.
  bool surely_large() const { return options.as_if_large || !packed.staged.empty(); }

  std::optional<Numbering> numbering(Direction direction = Direction::kForward) const;

  // Made when first asked for. Null if the moves cannot be run backwards.
  Reversal* reversal();

  // Null if there is none.
  std::shared_ptr<const Canonical> find_symmetry(Keeping keeping);
  bool pays(const Canonical& canonical) const;

  // If it returns true, all successors are canonical from now on, and searches must begin again.
  bool reduce_if_it_pays(Keeping keeping, Loads loads);

  // Passes it on with the time, the memory and `proved_cost`.
  void report(Progress progress) const;

  // The options for a search that is part of this one, and may use what is left of its time and memory.
  SearchOptions options_for_helper() const;

  State unpack(const Batch& rows, std::size_t row) const {
    return packed.encoding.unpack(rows.row(row, packed.columns.words));
  }

  const Model& model;
  const SearchOptions& options;
  Budget budget;
  const Kernels& kernels;
  PackedModel packed;
  Crew crew;
  std::optional<std::int64_t> proved_cost;  // where that is not the cost of the layer in hand

 private:
  std::optional<std::optional<Reversal>> reversal_;
};

}  // namespace river
