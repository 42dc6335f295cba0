#include "cli/session/search_scope.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <ostream>
#include <utility>

#include "runtime/output/screen/words.h"

namespace river::cli {
namespace {

// Most searches are over before anyone could read a line.
constexpr double kQuietSeconds = 0.5;
constexpr double kSecondsBetweenReports = 0.1;
// By now the wait is felt.
constexpr double kSecondsBeforeOffer = 2;

}  // namespace

SearchScope::SearchScope(SearchOptions options, const Console& console)
    : options_(std::move(options)), err_(console.err), next_report_(kQuietSeconds) {
  options_.interrupt = &InterruptScope::flag();
  if (err_.screen.terminal) options_.progress = [this](const Progress& progress) { show(progress); };
}

SearchScope::~SearchScope() { end_progress(); }

void SearchScope::follow(std::function<void(const Progress&)> follower) {
  options_.progress = [shown = options_.progress, follower = std::move(follower)](const Progress& progress) {
    follower(progress);
    if (shown) shown(progress);
  };
}

void SearchScope::show_bound(std::string quick) {
  bound_ = true;
  quick_ = std::move(quick);
}

void SearchScope::end_progress() {
  if (shown_) err_.stream << kClearLine;
  shown_ = false;
  next_report_ = std::numeric_limits<double>::infinity();
}

void SearchScope::show(const Progress& progress) {
  if (progress.seconds < next_report_) return;
  next_report_ = progress.seconds + kSecondsBetweenReports;
  shown_ = true;
  const auto states = static_cast<double>(progress.states);
  // The offer takes the room of the rate and the share done, so that the line fits 80 columns.
  const bool offer = !quick_.empty() && progress.seconds >= kSecondsBeforeOffer;
  std::string text = bound_ ? fmt::format("best is {} or more", with_commas(progress.cost))
                            : "ring " + with_commas(progress.ring);
  text += ", " + quantity(progress.states, "state");
  if (!offer) text += fmt::format(", {:.1f} million a second", states / progress.seconds / 1e6);
  text += fmt::format(", {} MiB", with_commas(progress.bytes >> 20));
  if (offer) {
    text += fmt::format("; {} takes any solution", quick_);
  } else if (progress.most_states) {
    text += fmt::format(", {:.0f}% or more done", std::floor(100 * states / *progress.most_states));
  }
  // A line that wrapped could not be written over.
  err_.stream << std::string(kClearLine) + text.substr(0, err_.screen.width - 1);
}

void hint_at_limit(Limit limit, const Console& console, std::string_view quick) {
  if (!quick.empty())
    console.hint(fmt::format("{} looks for any solution, which is often far easier", quick));
  if (limit == Limit::kTime) console.hint("a longer --timeout lets the search go further");
  if (limit == Limit::kMemory)
    console.hint("a larger --max-memory lets the search go further, if the machine has it");
}

}  // namespace river::cli
