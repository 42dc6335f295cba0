// Ways to rename a puzzle's parts that map its rules, moves and costs to themselves.
#pragma once

#include <cmath>
#include <compare>
#include <cstdint>
#include <vector>

namespace river {

// Rows that may be put in any order: like entities, couples, tubes. All rows have the same shape.
struct Interchangeable {
  struct Row {
    std::vector<std::uint32_t> fields;
    std::vector<std::uint32_t> choices;  // of every move that has any
  };

  std::vector<Row> rows;
};

// One renaming, such as a reflection of a board or a swap of two spare pegs.
struct Relabelling {
  std::vector<std::uint32_t> sources;             // for each field, the one whose value it takes
  std::vector<std::vector<std::int64_t>> values;  // and what each value becomes; empty if they stay

  auto operator<=>(const Relabelling&) const = default;
};

// It is one kind or the other: sets of rows that share no field, or a whole small group.
struct Symmetry {
  std::vector<Interchangeable> sets;
  std::vector<Relabelling> relabellings;  // all but the one that changes nothing
  bool moves_start = false;

  bool any() const { return !sets.empty() || !relabellings.empty(); }

  // How many renamings it holds, as a floating-point number because it can be huge.
  double orders() const {
    auto count = static_cast<double>(relabellings.size() + 1);
    for (const Interchangeable& set : sets) count *= std::tgamma(static_cast<double>(set.rows.size()) + 1);
    return count;
  }
};

// What a symmetry must leave as it is, besides the rules, moves and costs.
enum class Keeping : std::uint8_t { kStart, kGoal, kBoth };

}  // namespace river
