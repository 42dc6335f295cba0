#include "runtime/guided/informed.h"

#include <algorithm>
#include <cmath>

namespace river {
namespace {

// A limit that adds fewer states than this many times the last is raised by twice as much the next time.
constexpr double kLeastGrowth = 2.5;
constexpr double kMostGrowth = 16;
constexpr std::uint64_t kTellingPass = 10'000;

}  // namespace

std::optional<std::int64_t> Informed::next_limit(std::int64_t limit, std::uint64_t states,
                                                 bool may_overshoot) {
  const std::optional<std::int64_t> excess = estimator.take_least_excess();
  if (!excess || estimator.rules_out_start()) return std::nullopt;
  result.cost = std::max(result.cost, fold(Op::kAdd, limit, *excess));
  engine.proved_cost = result.cost;
  const double growth =
      static_cast<double>(states) / static_cast<double>(std::max<std::uint64_t>(states_before, 1));
  const bool slow = may_overshoot && growth < kLeastGrowth && states > kBatch;
  step = std::max(*excess, slow && step < INT32_MAX                                ? 2 * step
                           : growth < kLeastGrowth * kLeastGrowth && may_overshoot ? step
                                                                                   : 0);
  states_before = states;
  // Every limit up to the proved bound is still to come, though small passes say little about large ones.
  const double passes =
      states < kTellingPass
          ? 1
          : std::min(static_cast<double>(result.cost - limit) / static_cast<double>(step), 2.0);
  if (estimator.grow_for(static_cast<double>(states),
                         std::pow(std::clamp(growth, kLeastGrowth, kMostGrowth), std::max(passes, 1.0)))) {
    states_before = may_overshoot ? 0 : states;
    step = *excess;
  }
  return fold(Op::kAdd, limit, step);
}

}  // namespace river
