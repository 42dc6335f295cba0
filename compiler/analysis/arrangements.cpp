#include "compiler/analysis/arrangements.h"

#include <algorithm>
#include <numeric>

namespace river {
namespace {

// Groups of fields between which values may travel.
std::vector<std::vector<std::uint32_t>> linked_fields(const Model& model,
                                                      const std::vector<Transition>& transitions) {
  std::vector<std::uint32_t> parent(model.fields.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::uint32_t field) {
    while (parent[field] != field) field = parent[field] = parent[parent[field]];
    return field;
  };
  const auto link = [&](std::uint32_t a, std::uint32_t b) {
    if (model.fields[a].variable == model.fields[b].variable) parent[root(a)] = root(b);
  };
  for (const Transition& transition : transitions) {
    // By the value that they held, and by their array.
    std::map<std::pair<std::int64_t, std::uint32_t>, std::vector<std::uint32_t>> vacated;
    for (const Write& write : transition.writes) {
      const auto known = transition.known.find(write.field);
      if (known != transition.known.end())
        vacated[{known->second, model.fields[write.field].variable}].push_back(write.field);
    }
    for (const Write& write : transition.writes) {
      const Expression& value = model.graph[write.value];
      if (value.op == Op::kField) link(write.field, static_cast<std::uint32_t>(value.number));
      if (value.op != Op::kConstant) continue;
      const auto sources = vacated.find({value.number, model.fields[write.field].variable});
      if (sources == vacated.end()) continue;
      for (const std::uint32_t source : sources->second) link(write.field, source);
      sources->second.resize(1);  // they are now one group
    }
  }
  std::vector<std::vector<std::uint32_t>> groups(parent.size());
  for (std::uint32_t field = 0; field < parent.size(); ++field) groups[root(field)].push_back(field);
  std::erase_if(groups, [](const auto& group) { return group.size() < 2; });
  return groups;
}

// The value that the guards fix most often.
std::optional<std::int64_t> gap_of(const Arrangement& arrangement,
                                   const std::vector<Transition>& transitions) {
  std::map<std::int64_t, std::size_t> sought;
  for (const Transition& transition : transitions) {
    for (const auto& [field, value] : transition.known) {
      if (std::ranges::binary_search(arrangement.values, value)) ++sought[value];
    }
  }
  if (sought.empty()) return std::nullopt;
  return std::ranges::max_element(sought, {}, [](const auto& entry) { return entry.second; })->first;
}

}  // namespace

std::vector<Arrangement> find_arrangements(const Model& model, const std::vector<Transition>& transitions) {
  std::vector<Arrangement> found;
  const auto groups = linked_fields(model, transitions);
  const auto parts = transitions_by_group(transitions, groups);
  for (std::size_t at = 0; at < groups.size(); ++at) {
    const std::vector<std::uint32_t>& group = groups[at];
    const auto rearranges = [&](const Transition& transition) {
      return rearrangement(model.graph, transition, group).has_value();
    };
    if (!std::ranges::all_of(parts[at], rearranges)) continue;
    Arrangement& arrangement = found.emplace_back(Arrangement{group});
    for (const std::uint32_t field : group) arrangement.values.push_back(model.start[field]);
    std::ranges::sort(arrangement.values);
    arrangement.permutation = std::ranges::adjacent_find(arrangement.values) == arrangement.values.end();
    if (arrangement.permutation) arrangement.gap = gap_of(arrangement, parts[at]);
  }
  std::ranges::sort(found, {}, &Arrangement::fields);
  return found;
}

}  // namespace river
