#include "compiler/evaluate/errors.h"

#include <algorithm>

#include "compiler/limits.h"

namespace river::compiling {
namespace {

// Repeats and echoes count too, as each takes far longer than a step of evaluation.
constexpr int kMostFailures = 500;

}  // namespace

void Errors::add(const Failure& failure, Time time) {
  // Finding the words for errors is work too, so it may be they that used it up.
  if (failure.kind == Failure::Kind::kTooMuchWork && mistaken_) throw GiveUp();
  const Excerpt& place = failure.diagnostic.place;
  const auto same_place = [&](const auto& other) {
    const Excerpt& known = other.second.place;
    return known.line == place.line && known.column == place.column && known.file == place.file &&
           (place.line != 0 || other.second.message == failure.diagnostic.message);
  };
  if (failure.kind != Failure::Kind::kEcho && std::ranges::none_of(found_, same_place)) {
    found_.emplace_back(time, failure.diagnostic);
    mistaken_ |= failure.kind != Failure::Kind::kFailedCheck && failure.kind != Failure::Kind::kUnsafeStart;
  }
  const bool fatal = failure.kind == Failure::Kind::kFatal || failure.kind == Failure::Kind::kTooMuchWork ||
                     failure.kind == Failure::Kind::kFailedCheck;
  if (fatal || found_.size() >= kMaxErrors || ++failures_ > kMostFailures) {
    throw GiveUp();
  }
}

std::vector<Diagnostic> Errors::in_order() const {
  std::vector<std::size_t> order;
  for (std::size_t at = 0; at < found_.size(); ++at) order.push_back(at);
  std::ranges::sort(order, {}, [&](std::size_t at) { return std::pair(found_[at].first, at); });
  std::vector<Diagnostic> diagnostics;
  diagnostics.reserve(order.size());
  for (const std::size_t at : order) diagnostics.push_back(found_[at].second);
  return diagnostics;
}

}  // namespace river::compiling
