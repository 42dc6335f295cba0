#include "runtime/output/explanation.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

#include "runtime/model/proofs.h"
#include "runtime/output/screen/layout.h"
#include "runtime/output/screen/words.h"

namespace river::output {
namespace {

// Fewer alike fields of an array than this are listed one by one.
constexpr std::size_t kFewestFolded = 4;

constexpr std::size_t kLongestParam = 300;

void add_section(Lines& page, std::string_view name, const std::string& summary, const Lines& body) {
  page.emplace_back();
  page.push_back(Line(name, Tone::kStrong).add(summary.empty() ? "" : ": " + summary));
  place_below(page, body, kIndent);
}

std::string possible_states_phrase(const Encoding& encoding) {
  const double states = encoding.possible_states();
  if (states <= kMostExactStates) return quantity(static_cast<std::uint64_t>(states), "possible state");
  double digits = 0;  // by logarithms, since the product can pass what a double holds
  for (const Placement& field : encoding.fields) digits += std::log10(static_cast<double>(field.size));
  const double tenths = std::floor(std::pow(10.0, digits - std::floor(digits) + 1));
  return fmt::format("about {:.1f} × 10^{:.0f} possible states", tenths / 10, std::floor(digits));
}

Lines field_table(const Model& model) {
  const std::vector<Placement>& placements = model.encoding.fields;
  const auto array_of = [&](std::size_t field) {
    const std::string_view name = model.fields[field].name;
    return name.substr(0, name.find('[') + 1);
  };

  std::vector<Row> rows{
      {Line("field", Tone::kFaint), Line("values", Tone::kFaint), Line("bits", Tone::kFaint)}};
  for (std::size_t field = 0; field < placements.size();) {
    std::size_t end = field + 1;
    while (end < placements.size() && !array_of(field).empty() && array_of(end) == array_of(field) &&
           placements[end].size == placements[field].size) {
      ++end;
    }
    if (end - field < kFewestFolded) end = field + 1;

    Row& row =
        rows.emplace_back(Row{Line(model.fields[field].name), Line(with_commas(placements[field].size)),
                              Line(std::to_string(bits_of(placements[field])))});
    std::string remark;
    if (end > field + 1) {
      row[0].add(" … " + model.fields[end - 1].name);
      remark = fmt::format("each of {}", with_commas(end - field));
    }
    if (placements[field].size == 1) remark += remark.empty() ? "never changes" : " never changes";
    row.emplace_back(remark);
    field = end;
  }

  Lines lines = placements.empty() ? Lines{} : tabulate(rows, "lrrl");
  const Scene& scene = model.describer->scene();
  for (const Scene::Boat& boat : scene.boats) {
    if (!boat.sole_rower) continue;
    lines.emplace_back(fmt::format("`{}` needs no field: it is always with `{}`.", boat.name,
                                   scene.entities[*boat.sole_rower].name));
  }
  return lines;
}

Lines move_table(const Model& model) {
  std::vector<Row> rows;
  for (const MoveGroup& group : move_groups(model)) {
    rows.push_back({Line(group.name), Line(quantity(group.moves, group.crossings ? "route" : "move"))});
  }
  return tabulate(rows, "ll");
}

Lines plan_table(const SearchPlan& plan) {
  std::string program =
      quantity(plan.instructions, "instruction") + " for " + quantity(plan.unrolled_moves, "move");
  if (plan.enumerated_moves > 0) {
    program += fmt::format(" and {} whose loads are found during the search",
                           quantity(plan.enumerated_moves, "route"));
  }
  std::vector<Row> rows{{Line("strategy"), Line(plan.strategy + ": " + plan.reason)},
                        {Line("seen states"),
                         Line((plan.set == SetKind::kBitset ? "bitset: " : "hash set: ") + plan.set_reason)},
                        {Line("program"), Line(program)},
                        {Line("vector code"), Line(plan.vector_target)}};
  if (!plan.bounds.empty()) rows.insert(rows.begin() + 1, Row{Line("bounds"), Line(plan.bounds)});
  return tabulate(rows, "ll");
}

}  // namespace

std::vector<MoveGroup> move_groups(const Model& model) {
  std::vector<MoveGroup> groups;
  std::map<std::pair<std::string, bool>, std::size_t> places;
  for (std::uint32_t move = 0; move < model.moves.size(); ++move) {
    const MoveGroup group{model.describer->move_name(move), 0, model.describer->crossing(move).has_value()};
    const auto [place, added] = places.try_emplace({group.name, group.crossings}, groups.size());
    if (added) groups.push_back(group);
    ++groups[place->second].moves;
  }
  return groups;
}

std::uint32_t bits_of(const Placement& field) {
  std::uint32_t bits = 0;
  for (const Piece& piece : field.pieces) bits += piece.bits;
  return bits;
}

Lines explanation_lines(const Model& model, const std::vector<Param>& params, const SearchPlan& plan) {
  Lines page{Line(model.title, Tone::kStrong)};

  Lines settings;
  for (const Param& param : params) {
    // A whole collection of levels would bury the rest.
    const std::size_t cut = param.spelling.find(' ', kLongestParam);
    settings.emplace_back(param.name + " = " + param.spelling.substr(0, cut) +
                          (cut == std::string::npos ? "" : " …"));
  }
  if (!settings.empty()) add_section(page, "Params", "", settings);

  add_section(page, "State",
              quantity(model.encoding.bits, "bit") + ", " + possible_states_phrase(model.encoding),
              field_table(model));

  Lines rules;
  for (const std::string& rule : model.describer->rules()) rules.emplace_back(rule);
  add_section(page, "Rules", rules.empty() ? "none" : "", rules);

  const std::string costs = has_costs(model) ? "with costs" : "each costs 1";
  add_section(page, "Moves", model.moves.empty() ? "none" : costs, move_table(model));
  Lines facts;
  for (const std::string& fact : proved_facts(model)) facts.emplace_back(fact);
  if (!facts.empty()) add_section(page, "Proved", "", facts);
  Lines symmetries;
  for (const std::string& symmetry : plan.symmetries) symmetries.emplace_back(symmetry);
  if (!symmetries.empty()) add_section(page, "Symmetry", plan.symmetry_use, symmetries);
  add_section(page, "Search", "", plan_table(plan));
  return page;
}

}  // namespace river::output
