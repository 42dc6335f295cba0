#include "runtime/paths/alike_loads.h"

#include <algorithm>

namespace river {
namespace {

std::vector<std::int64_t> picked(const std::vector<std::int64_t>& values,
                                 const std::vector<std::uint32_t>& places) {
  std::vector<std::int64_t> found;
  found.reserve(places.size());
  for (const std::uint32_t place : places) found.push_back(values[place]);
  return found;
}

}  // namespace

std::vector<Counts::Ratio> loads_alike(const Symmetry& symmetry, const State& state, const Action& action) {
  std::vector<Counts::Ratio> multinomial;
  for (const Interchangeable& set : symmetry.sets) {
    Counts::Ratio runs;  // of equal rows, and within it of equal loads
    for (std::size_t i = 1; i < set.rows.size(); ++i) {
      const Interchangeable::Row& row = set.rows[i];
      const Interchangeable::Row& before = set.rows[i - 1];
      const bool same_row = picked(state, row.fields) == picked(state, before.fields);
      const bool same_load =
          same_row && picked(action.choices, row.choices) == picked(action.choices, before.choices);
      runs = {same_row ? runs.times + 1 : 1, same_load ? runs.over + 1 : 1};
      if (runs.times != runs.over) multinomial.push_back(runs);
    }
  }
  return multinomial;
}

Action with_real_names(const Symmetry& symmetry, const State& state, const Action& action) {
  Action real = action;
  for (const Interchangeable& set : symmetry.sets) {
    std::vector<Interchangeable::Row> sorted = set.rows;
    std::ranges::stable_sort(sorted, {},
                             [&](const Interchangeable::Row& row) { return picked(state, row.fields); });
    for (std::size_t row = 0; row < sorted.size(); ++row) {
      for (std::size_t i = 0; i < sorted[row].choices.size(); ++i) {
        real.choices[sorted[row].choices[i]] = action.choices[set.rows[row].choices[i]];
      }
    }
  }
  return real;
}

}  // namespace river
