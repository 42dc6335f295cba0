// Guesses at what a misspelt word was meant to be.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace river {

// The candidate that is fewest slips (a letter added, dropped, changed, or two swapped) from `word`,
// ignoring case, if one is near enough to be a likely slip. The first wins a tie; `word` itself never does.
std::optional<std::string> closest_name(std::string_view word, const std::vector<std::string>& candidates);

// 2 for "two", from zero to twenty: for the hint when `boat holds two` finds no such name.
std::optional<int> spelt_number(std::string_view word);

}  // namespace river
