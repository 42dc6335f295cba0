#include "runtime/output/least.h"

#include <fmt/format.h>

#include "runtime/output/screen/layout.h"
#include "runtime/output/screen/words.h"
#include "runtime/output/solution_text.h"

namespace river::output {
namespace {

// More than these would bury the answer. JSON has them all.
constexpr std::size_t kMostSkippedRuns = 10;

std::string values_phrase(Range values) {
  return values.single() ? std::to_string(values.low) : fmt::format("{}..{}", values.low, values.high);
}

Line least_headline(const Model& model, const Least& least) {
  Line line = model.title.empty() ? Line() : headline(model);
  const std::string range = values_phrase(least.range);
  if (least.result.path) {
    return line.add(fmt::format("{} = {}", least.param, least.value), Tone::kGood)
        .add(fmt::format(" is the least in {} that is solvable.", range));
  }
  if (least.result.limit) {
    return line.add("no answer", Tone::kBad)
        .add(fmt::format(". The search {} at {} = {}.", limit_phrase(*least.result.limit), least.param,
                         least.value));
  }
  return line.add("no solution", Tone::kBad).add(fmt::format(" for any {} in {}.", least.param, range));
}

}  // namespace

Lines least_lines(const Model& model, const Least& least, const Screen& screen) {
  const SolveResult& result = least.result;
  Lines lines{least_headline(model, least)};
  if (!result.path && result.limit && least.value > least.range.low) {
    const Range settled{least.range.low, least.value - 1};
    lines.emplace_back(settled.single() ? fmt::format("{} is not solvable.", settled.low)
                                        : fmt::format("None of {} is solvable.", values_phrase(settled)));
  }
  if (least.trusts_estimate) lines.emplace_back("Values were ruled out by trusting the puzzle's estimate.");
  for (std::size_t i = 0; i < least.skipped.size() && i < kMostSkippedRuns; ++i) {
    const auto& [values, reason] = least.skipped[i];
    lines.emplace_back(fmt::format("Skipped {}{}: {}.", values_phrase(values),
                                   values.single() ? "" : fmt::format("; at {}", values.low), reason));
  }
  if (least.skipped.size() > kMostSkippedRuns) {
    lines.emplace_back(
        fmt::format("Skipped {} of values.", quantity(least.skipped.size() - kMostSkippedRuns, "more run")));
  }
  if (!result.path) return lines;

  lines.push_back(add_solved(Line("It is "), model, result));
  lines.emplace_back();
  place_below(lines, solution_lines(model, *result.path, screen));
  return lines;
}

}  // namespace river::output
