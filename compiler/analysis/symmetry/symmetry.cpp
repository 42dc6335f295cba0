#include "compiler/analysis/symmetry/symmetry.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <utility>

#include "compiler/analysis/symmetry/shape.h"

namespace river {
namespace {

// Vertices looked at, in all: about half a second. What was found by then is still used.
constexpr std::int64_t kMostWork = 100'000'000;
constexpr std::int64_t kWorkOfProving = 6;

// Every relabelling is applied to every state, so a larger group would cost more than it saves.
constexpr std::size_t kMostRelabellings = 120;
constexpr std::int64_t kMostSwappedValues = 16;

// A row is sorted as one number.
constexpr double kMostRowBits = 60;

Permutation identity(std::size_t points) {
  Permutation same(points);
  std::iota(same.begin(), same.end(), 0);
  return same;
}

std::vector<std::uint32_t> moved_by(const Permutation& permutation) {
  std::vector<std::uint32_t> moved;
  for (std::uint32_t point = 0; point < permutation.size(); ++point) {
    if (permutation[point] != point) moved.push_back(point);
  }
  return moved;
}

using Cells = std::map<std::uint64_t, std::vector<std::uint32_t>>;

Cells cells_of(const Colours& colours) {
  Cells cells;
  for (std::uint32_t point = 0; point < colours.size(); ++point) cells[colours[point]].push_back(point);
  return cells;
}

// The first points that are alike, or none.
std::vector<std::uint32_t> first_alike(const Colours& colours) {
  std::vector<std::uint32_t> first;
  for (auto& [colour, cell] : cells_of(colours)) {
    if (cell.size() > 1 && (first.empty() || cell < first)) first = cell;
  }
  return first;
}

struct Found {
  std::vector<Permutation> generators;
  std::vector<Interchangeable> sets;
};

class Finder {
 public:
  Finder(const Model& model, const Shape& shape) : model_(model), shape_(shape) {}

  Found find(bool keep_start) {
    Colours colours(shape_.points());
    for (std::size_t field = 0; field < model_.fields.size(); ++field) {
      const Placement& placement = model_.encoding.fields[field];
      const std::uint64_t own =
          placement.size == 1 ? field : mix(model_.fields[field].size, keep_start ? model_.start[field] : 0);
      colours[field] = mix(mix(placement.base, placement.size), own);
    }
    Found found;
    colours = refine(colours);
    for (auto alike = first_alike(colours);
         !alike.empty() && alike[0] < model_.fields.size() && work_ < kMostWork;
         alike = first_alike(colours)) {
      const Colours first = tell_apart(colours, alike[0]);
      std::vector<Permutation> maps;
      for (std::size_t i = 1; i < alike.size() && work_ < kMostWork; ++i) {
        if (auto map = match(first, tell_apart(colours, alike[i]))) maps.push_back(std::move(*map));
      }
      colours = first;
      if (auto set = rows_swapped_by(maps)) {
        for (const Interchangeable::Row& row : set->rows) {
          for (const std::uint32_t field : row.fields) colours[field] = mix(colours[field], field);
          for (const std::uint32_t choice : row.choices) colours[model_.fields.size() + choice] += choice + 1;
        }
        colours = refine(colours);
        found.sets.push_back(std::move(*set));
      }
      found.generators.insert(found.generators.end(), maps.begin(), maps.end());
    }
    return found;
  }

 private:
  Colours refine(Colours colours) {
    for (std::size_t before = 0, now = cells_of(colours).size(); now > before && work_ < kMostWork;) {
      colours = shape_.refined(colours);
      work_ += static_cast<std::int64_t>(shape_.size() + 20 * shape_.points());
      before = std::exchange(now, cells_of(colours).size());
    }
    return colours;
  }

  Colours tell_apart(Colours colours, std::uint32_t point) {
    colours[point] = mix(colours[point], 1);
    return refine(std::move(colours));
  }

  // A symmetry that takes each point to one of the same colour. It tries first the one that moves fewest.
  std::optional<Permutation> match(const Colours& from, const Colours& to) {
    const Cells targets = cells_of(to);
    Permutation map = identity(from.size());
    for (const auto& [colour, cell] : cells_of(from)) {
      const auto target = targets.find(colour);
      if (target == targets.end() || target->second.size() != cell.size()) return std::nullopt;
      auto free = target->second.begin();
      for (const std::uint32_t point : cell) {
        if (to[point] == colour) continue;
        while (from[*free] == colour) ++free;
        map[point] = *free++;
      }
    }
    work_ += kWorkOfProving * static_cast<std::int64_t>(shape_.size());
    if (keeps_fields(map) && shape_.is_kept_by(map)) return map;
    const std::vector<std::uint32_t> alike = first_alike(from);
    if (alike.empty()) return std::nullopt;
    const Colours finer = tell_apart(from, alike[0]);
    for (const std::uint32_t image : targets.at(from[alike[0]])) {
      if (work_ >= kMostWork) break;
      if (auto found = match(finer, tell_apart(to, image))) return found;
    }
    return std::nullopt;
  }

  // Colours are hashes, so what they stand for is checked too.
  bool keeps_fields(const Permutation& map) const {
    const std::vector<Placement>& fields = model_.encoding.fields;
    for (std::size_t field = 0; field < fields.size(); ++field) {
      const std::uint32_t image = map[field];
      if (image >= fields.size() || fields[image].base != fields[field].base ||
          fields[image].size != fields[field].size)
        return false;
    }
    return true;
  }

  // The most rows for which there is a map that swaps just that row with the first.
  std::optional<Interchangeable> rows_swapped_by(const std::vector<Permutation>& maps) const {
    std::vector<const Permutation*> swaps;
    for (const Permutation& map : maps) {
      if (std::ranges::all_of(moved_by(map), [&](std::uint32_t point) { return map[map[point]] == point; }))
        swaps.push_back(&map);
    }
    if (swaps.empty()) return std::nullopt;
    const std::vector<std::uint32_t> moved = moved_by(*swaps[0]);
    std::vector<std::uint32_t> first;
    const auto also_moved = [&](std::uint32_t point) { return (*swaps.back())[point] != point; };
    std::ranges::copy_if(moved, std::back_inserter(first), also_moved);
    if (2 * first.size() != moved.size() ||
        std::ranges::any_of(first, [&](std::uint32_t point) { return also_moved((*swaps[0])[point]); })) {
      first.clear();
      std::ranges::copy_if(moved, std::back_inserter(first),
                           [&](std::uint32_t point) { return point < (*swaps[0])[point]; });
    }
    double bits = 0;
    for (const std::uint32_t point : first)
      bits += point < model_.fields.size() ? std::ceil(std::log2(model_.encoding.fields[point].size)) : 0;
    if (bits > kMostRowBits) return std::nullopt;

    Interchangeable set;
    std::set<std::uint32_t> taken;
    const auto add_row = [&](const Permutation& map) {
      if (std::ranges::any_of(first, [&](std::uint32_t point) { return taken.contains(map[point]); })) return;
      Interchangeable::Row& row = set.rows.emplace_back();
      const auto fields = static_cast<std::uint32_t>(model_.fields.size());
      for (const std::uint32_t point : first) {
        taken.insert(map[point]);
        point < fields ? row.fields.push_back(map[point]) : row.choices.push_back(map[point] - fields);
      }
    };
    add_row(identity(shape_.points()));
    for (const Permutation* swap : swaps) {
      if (moved_by(*swap).size() == 2 * first.size()) add_row(*swap);
    }
    return set.rows.size() > 1 ? std::optional(set) : std::nullopt;
  }

  const Model& model_;
  const Shape& shape_;
  std::int64_t work_ = 0;
};

bool keeps_start(const Model& model, const Interchangeable& set) {
  const auto value = [&](std::uint32_t field) { return model.start[field]; };
  return std::ranges::all_of(set.rows, [&](const Interchangeable::Row& row) {
    return std::ranges::equal(row.fields, set.rows[0].fields, {}, value, value);
  });
}

Relabelling relabelling_of(const Permutation& map, std::size_t fields) {
  return {{map.begin(), map.begin() + static_cast<std::ptrdiff_t>(fields)},
          std::vector<std::vector<std::int64_t>>(fields)};
}

// The swaps of two values, in one variable, that keep the start and the Shape.
std::vector<Relabelling> value_swaps(const Model& model, const Shape& shape) {
  std::map<std::uint32_t, std::vector<std::uint32_t>> variables;
  for (std::uint32_t field = 0; field < model.fields.size(); ++field)
    variables[model.fields[field].variable].push_back(field);
  const Permutation same = identity(shape.points());
  std::int64_t work = 0;
  std::vector<Relabelling> found;
  for (const auto& entry : variables) {
    const std::vector<std::uint32_t>& fields = entry.second;
    const auto is_spare = [&](std::int64_t value) {
      return std::ranges::all_of(fields, [&](std::uint32_t field) {
        const Placement& placement = model.encoding.fields[field];
        return model.start[field] != value && model.fields[field].size <= kMostSwappedValues &&
               Range{placement.base, placement.base + placement.size - 1}.contains(value);
      });
    };
    for (std::int64_t b = 0; b < kMostSwappedValues; ++b) {
      for (std::int64_t a = b - 1; a >= 0 && is_spare(b); --a) {
        const ValueSwap swap{entry.first, a, b};
        if (!is_spare(a) || work >= kMostWork) continue;
        work += kWorkOfProving * static_cast<std::int64_t>(shape.size());
        if (!shape.is_kept_by(same, swap)) continue;
        Relabelling& relabelling = found.emplace_back(relabelling_of(same, model.fields.size()));
        for (const std::uint32_t field : fields) {
          for (std::int64_t value = 0; value < model.fields[field].size; ++value)
            relabelling.values[field].push_back(swap(value));
        }
        break;
      }
    }
  }
  return found;
}

Relabelling one_after(const Relabelling& second, const Relabelling& first) {
  Relabelling both = second;
  for (std::size_t field = 0; field < both.sources.size(); ++field) {
    const std::uint32_t middle = second.sources[field];
    both.sources[field] = first.sources[middle];
    std::vector<std::int64_t>& values = both.values[field];
    if (!first.values[middle].empty()) {
      values = first.values[middle];
      for (std::int64_t& value : values)
        value = second.values[field].empty() ? value : second.values[field][value];
    }
    if (std::ranges::is_sorted(values)) values.clear();
  }
  return both;
}

// The group that the generators make, less any generator that would make it too large. The identity is first.
std::vector<Relabelling> group_of(const std::vector<Relabelling>& generators, std::size_t fields) {
  std::vector<Relabelling> group{relabelling_of(identity(fields), fields)};
  std::vector<const Relabelling*> used;
  for (const Relabelling& generator : generators) {
    if (std::ranges::count(group, generator) > 0) continue;
    used.push_back(&generator);
    std::vector<Relabelling> larger = group;
    std::set<Relabelling> known(group.begin(), group.end());
    for (std::size_t i = 0; i < larger.size() && larger.size() <= kMostRelabellings; ++i) {
      for (const Relabelling* step : used) {
        if (Relabelling next = one_after(*step, larger[i]); known.insert(next).second)
          larger.push_back(std::move(next));
      }
    }
    if (larger.size() > kMostRelabellings) used.pop_back();
    if (larger.size() <= kMostRelabellings) group = std::move(larger);
  }
  return group;
}

}  // namespace

Symmetry find_symmetry(const Model& model, Keeping keeping) {
  const Shape shape(model, keeping != Keeping::kStart);
  if (!shape.exists()) return {};
  Finder finder(model, shape);
  // Rows that start apart soon mingle, so they are worth sorting. A state seldom meets its mirror image
  // unless the start is its own.
  Found found = finder.find(keeping != Keeping::kGoal);
  const auto moves_start = [&](const Interchangeable& set) { return !keeps_start(model, set); };
  if (Symmetry{found.sets}.orders() > kMostRelabellings ||
      (Symmetry{found.sets}.orders() > 2 && std::ranges::any_of(found.sets, moves_start))) {
    const bool moved = std::ranges::any_of(found.sets, moves_start);
    return moved && keeping != Keeping::kGoal ? Symmetry{} : Symmetry{found.sets, {}, moved};
  }
  const auto moves = [&](const Permutation& map) {
    for (std::size_t field = 0; field < model.start.size(); ++field) {
      if (model.start[map[field]] != model.start[field]) return true;
    }
    return false;
  };
  if (std::ranges::any_of(found.generators, moves)) found = finder.find(true);
  std::erase_if(found.generators, moves);
  std::erase_if(found.sets, moves_start);

  std::vector<Relabelling> generators;
  generators.reserve(found.generators.size());
  for (const Permutation& map : found.generators)
    generators.push_back(relabelling_of(map, model.fields.size()));
  for (Relabelling& swap : value_swaps(model, shape)) generators.push_back(std::move(swap));
  const std::vector<Relabelling> group = group_of(generators, model.fields.size());
  if (static_cast<double>(group.size()) < Symmetry{found.sets}.orders() + 0.5) return {found.sets};
  return {{}, {group.begin() + 1, group.end()}};
}

}  // namespace river
