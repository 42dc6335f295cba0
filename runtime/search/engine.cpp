#include "runtime/search/engine.h"

#include <algorithm>
#include <cmath>

namespace river {
namespace {

// Rough cycles: for one instruction on one state, and to handle one successor with each kind of set.
constexpr double kInstructionCycles = 0.17;
constexpr double kCachedBitsetCycles = 5;
constexpr double kLargeBitsetCycles = 16;
constexpr double kHashCycles = 40;
constexpr std::uint64_t kMostCachedNumbers = std::uint64_t{1} << 27;

// No group cuts the states by quite its size, and no search has more than this many alike at once.
constexpr double kShareOfGroup = 0.75;
constexpr double kMostGain = 1e4;

}  // namespace

Engine::Engine(const Model& searched, const SearchOptions& chosen)
    : model(searched),
      options(chosen),
      budget(chosen.seconds, chosen.bytes, chosen.interrupt),
      kernels(kernels_named(chosen.vector_target)),
      packed(searched, chosen.most_unrolled_loads.value_or(kMostUnrolledLoads)),
      crew(chosen.threads != 0 ? chosen.threads : usable_cores()) {}

std::optional<Numbering> Engine::numbering(Direction direction) const {
  // Invariants hold where the start can lead, and a symmetry can take any other state outside them.
  const bool hold =
      !packed.canonical || (direction == Direction::kForward && !packed.canonical->symmetry.moves_start);
  return Numbering::of(model.encoding, hold ? model.invariants : Invariants{}, options.as_if_large);
}

Reversal* Engine::reversal() {
  if (!reversal_) reversal_.emplace(reverse_moves(packed));
  return *reversal_ ? &**reversal_ : nullptr;
}

bool Engine::pays(const Canonical& canonical) const {
  if (options.as_if_large || !packed.staged.empty()) return true;
  auto orders = static_cast<double>(canonical.symmetry.relabellings.size() + 1);
  for (const Interchangeable& set : canonical.symmetry.sets)
    orders *= std::tgamma(static_cast<double>(set.rows.size()) + 1);
  const std::optional<Numbering> numbers = numbering();
  const double plain = !numbers                               ? kHashCycles
                       : numbers->size() > kMostCachedNumbers ? kLargeBitsetCycles
                                                              : kCachedBitsetCycles;
  const double reduced = plain + kInstructionCycles * static_cast<double>(canonical.instructions());
  return reduced < plain * kShareOfGroup * std::min(orders, kMostGain);
}

std::shared_ptr<const Canonical> Engine::find_symmetry(Keeping keeping) {
  if (model.find_symmetry == nullptr) return nullptr;
  Symmetry symmetry = model.find_symmetry(model, keeping);
  return symmetry.any() ? std::make_shared<Canonical>(packed.graph, packed.encoding, std::move(symmetry))
                        : nullptr;
}

bool Engine::reduce_if_it_pays(Keeping keeping, Loads loads) {
  if (!options.symmetry) return false;
  std::shared_ptr<const Canonical> canonical = find_symmetry(keeping);
  if (!canonical || !pays(*canonical)) return false;
  packed.canonical = std::move(canonical);
  reversal_.reset();
  // The load of a move with no choices could not be given its real names again.
  const auto has_choices = [](const Move& move) { return !move.choices.empty(); };
  if (loads == Loads::kUpToSymmetry && std::ranges::all_of(model.moves, has_choices)) packed.order_loads();
  return true;
}

}  // namespace river
