#include "lang/suggest.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "text/unicode.h"

namespace river {
namespace {

// Comparing is quadratic in length, and nobody types a longer name by hand.
constexpr std::size_t kMaxSuggestedLength = 64;

// Pairs of letters compared for one suggestion: some milliseconds, and thousands of ordinary names.
constexpr std::size_t kMostComparisons = 1'000'000;
constexpr std::size_t kComparisonsPerName = 100;

// The optimal string alignment distance: Levenshtein's, with a swap of neighbours as one edit.
std::size_t count_slips(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::string> closest_name(std::string_view word, const std::vector<std::string>& candidates) {
  const std::vector<std::string> typed = split_characters(to_lower(word));
  if (typed.size() > kMaxSuggestedLength) return std::nullopt;
  std::optional<std::string> best;
  std::size_t fewest = kMaxSuggestedLength;
  std::size_t compared = 0;
  for (const std::string& candidate : candidates) {
    if (candidate == word || candidate.size() > 4 * kMaxSuggestedLength) continue;
    compared += kComparisonsPerName + typed.size() * candidate.size();
    if (compared > kMostComparisons) break;
    const std::vector<std::string> meant = split_characters(to_lower(candidate));
    const std::size_t slips = count_slips(typed, meant);
    // One slip in three letters: any more, and short names all look alike.
    if (slips < fewest && slips * 3 <= std::max(typed.size(), meant.size())) {
      best = candidate;
      fewest = slips;
    }
  }
  return best;
}

std::optional<int> spelt_number(std::string_view word) {
  static constexpr auto kNumbers = std::to_array<std::string_view>(
      {"zero",     "one",     "two",     "three",     "four",     "five",     "six",
       "seven",    "eight",   "nine",    "ten",       "eleven",   "twelve",   "thirteen",
       "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"});
  const auto* found = std::find(kNumbers.begin(), kNumbers.end(), to_lower(word));
  if (found == kNumbers.end()) return std::nullopt;
  return static_cast<int>(found - kNumbers.begin());
}

}  // namespace river
