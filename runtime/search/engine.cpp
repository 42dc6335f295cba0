#include "runtime/search/engine.h"

#include <algorithm>

#include "runtime/store/allowance.h"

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
constexpr double kFewOrders = 100;

// What one more thread reserves: its stack, and batches for successors and for each stage of a big boat.
constexpr std::uint64_t kStackBytes = 8 << 20;
constexpr std::uint64_t kBatchesForEachThread = 64;
constexpr std::uint64_t kBatchesForEachStage = 4;

// The threads get at most a quarter of the memory.
unsigned crew_size(unsigned wanted, const PackedModel& packed, const Budget& budget) {
  std::uint64_t stages = 0;
  for (const StagedMove& move : packed.staged)
    stages = std::max<std::uint64_t>(stages, move.encoding.fields.size() - packed.encoding.fields.size());
  const std::uint64_t batch_bytes = packed.row_width * kStride * sizeof(Word);
  const std::uint64_t each =
      kStackBytes + (kBatchesForEachThread + kBatchesForEachStage * stages) * batch_bytes;
  return static_cast<unsigned>(
      std::min<std::uint64_t>(wanted != 0 ? wanted : usable_cores(), 1 + budget.room() / 4 / each));
}

}  // namespace

Engine::Engine(const Model& searched, const SearchOptions& chosen)
    : model(searched),
      options(chosen),
      budget(chosen.seconds, chosen.bytes, chosen.interrupt),
      kernels(kernels_named(chosen.vector_target)),
      packed(searched, chosen.most_unrolled_loads.value_or(kMostUnrolledLoads), [this] { budget.check(); }),
      crew(crew_size(chosen.threads, packed, budget)) {}

std::optional<Numbering> Engine::numbering(Direction direction) const {
  // Invariants hold where the start can lead, and a symmetry can take any other state outside them.
  const bool hold =
      !packed.canonical || (direction == Direction::kForward && !packed.canonical->symmetry.moves_start);
  return Numbering::of(model.encoding, hold ? model.invariants : Invariants{}, options.as_if_large);
}

std::vector<Batch> Engine::shares_of(const std::vector<Chunk>& chunks) const {
  std::vector<Batch> shares;
  for (const Chunk& chunk : chunks) {
    for (std::size_t first = 0; first < chunk.count; first += share_size()) {
      shares.push_back(chunk.slice(first, std::min(share_size(), chunk.count - first)));
    }
  }
  return shares;
}

void Engine::report(Progress progress) const {
  if (!options.progress) return;
  progress.cost = proved_cost.value_or(progress.cost);
  progress.bytes = budget.used();
  progress.seconds = budget.elapsed();
  options.progress(progress);
}

SearchOptions Engine::options_for_helper() const {
  SearchOptions left = options;
  left.threads = crew.size();
  left.bytes = budget.room();
  if (left.seconds) *left.seconds -= budget.elapsed();
  if (!left.progress) return left;
  left.progress = [this, began = budget.elapsed()](Progress progress) {
    progress.cost = proved_cost.value_or(progress.cost);
    progress.seconds += began;
    options.progress(progress);
  };
  return left;
}

Reversal* Engine::reversal() {
  if (!reversal_) reversal_.emplace(reverse_moves(packed));
  return *reversal_ ? &**reversal_ : nullptr;
}

bool Engine::pays(const Canonical& canonical) const {
  if (options.as_if_large) return true;
  const double orders = canonical.symmetry.orders();
  const std::optional<Numbering> numbers = numbering();
  const double plain = !numbers || !packed.staged.empty()     ? kHashCycles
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
  // Ordered loads cannot be run backwards, so they must save more than a search from both ends would.
  const bool worth_ordering = options.as_if_large || packed.canonical->symmetry.orders() > kFewOrders;
  if (loads == Loads::kUpToSymmetry && worth_ordering && std::ranges::all_of(model.moves, has_choices))
    packed.order_loads();
  return true;
}

}  // namespace river
