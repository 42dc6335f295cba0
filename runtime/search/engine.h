// What every search of one Model works with.
#pragma once

#include "runtime/batch/kernels.h"
#include "runtime/batch/packed_model.h"
#include "runtime/batch/reversal.h"
#include "runtime/search/crew.h"
#include "runtime/search/search.h"
#include "runtime/store/budget.h"
#include "runtime/store/numbering.h"

namespace river {

struct Engine {
  Engine(const Model& searched, const SearchOptions& chosen)
      : model(searched),
        options(chosen),
        budget(chosen.seconds, chosen.bytes, chosen.interrupt),
        kernels(kernels_named(chosen.vector_target)),
        packed(searched, chosen.most_unrolled_loads.value_or(kMostUnrolledLoads)),
        crew(chosen.threads != 0 ? chosen.threads : usable_cores()) {}

  // Whether this many states are worth waking the other threads for.
  bool worth_sharing(std::uint64_t states) const {
    return crew.size() > 1 &&
           (options.as_if_large || states >= (packed.staged.empty() ? 2 * kBatch : kBatch + 1));
  }

  std::optional<Numbering> numbering() const {
    return Numbering::of(model.encoding, model.invariants, options.as_if_large);
  }

  // Made when first asked for. Null if the moves cannot be run backwards.
  Reversal* reversal() {
    if (!reversal_) reversal_.emplace(reverse_moves(packed));
    return *reversal_ ? &**reversal_ : nullptr;
  }

  State unpack(const Batch& rows, std::size_t row) const {
    return packed.encoding.unpack(rows.row(row, packed.columns.words));
  }

  const Model& model;
  const SearchOptions& options;
  Budget budget;
  const Kernels& kernels;
  PackedModel packed;
  Crew crew;

 private:
  std::optional<std::optional<Reversal>> reversal_;
};

}  // namespace river
