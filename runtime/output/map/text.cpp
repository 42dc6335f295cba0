#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/output/map/cards.h"
#include "runtime/output/map/sink.h"
#include "runtime/output/map/writers.h"
#include "runtime/output/screen/layout.h"

namespace river::output {
namespace {

// Banks are parted by `|`, and the rows of a picture by `/`.
Line card_on_one_line(const Scene& scene, const Card& card) {
  std::vector<std::string> banks;
  for (std::size_t bank = 0; bank < card.banks.size(); ++bank) {
    std::vector<std::string> names = card.banks[bank];
    std::erase(names, "");
    for (std::size_t boat = 0; boat < scene.boats.size(); ++boat) {
      if (card.boat_banks[boat] == bank && !scene.boats[boat].sole_rower)
        names.push_back("(" + scene.boats[boat].name + ")");
    }
    banks.push_back(names.empty() ? "-" : fmt::format("{}", fmt::join(names, ", ")));
  }
  Line line(fmt::format("{}", fmt::join(banks, " | ")));
  for (const Line& row : card.picture) line.add(line.width() == 0 ? "" : " / ").add(row.text());
  return line;
}

Line node_remarks(const StateMap::Node& node, bool start, const Card& card) {
  std::vector<std::string> remarks;
  if (node.alike > 1) remarks.push_back(alike_mark(node));
  if (start) remarks.emplace_back("start");
  if (node.goal) remarks.emplace_back("goal");
  if (node.best) remarks.emplace_back("best");
  if (node.kind == StateMap::Kind::kUnsafe) remarks.push_back("unsafe: " + card.reason);
  return Line(fmt::format("{}", fmt::join(remarks, ", ")));
}

}  // namespace

void write_map_text(std::ostream& out, const Model& model, const StateMap& map) {
  const bool letters = has_letters(model);
  const std::vector<Card> cards = cards_of(model, map, letters);
  const std::vector<Link> links = links_of(map);
  const auto name = [&](std::uint32_t id) {
    return letters ? cards[id].picture[0].text() : std::to_string(id);
  };

  std::vector<Row> rows;
  for (std::uint32_t id = 0; id < map.nodes.size(); ++id) {
    const StateMap::Node& node = map.nodes[id];
    rows.push_back(
        {Line(name(id)), letters ? Line() : card_on_one_line(model.describer->scene(), cards[id]),
         Line(node.kind == StateMap::Kind::kUnreachable ? "unreachable" : fmt::format("ring {}", node.ring)),
         node_remarks(node, id == 0, cards[id])});
  }
  Sink sink(out);
  sink.add(Line(model.title + ": " + map_summary(model, map, links.size())).render({}), "\nPositions\n",
           render(tabulate(rows, "llll"), {}), "\nLines\n");
  for (const Link& link : links) {
    const std::vector<std::string> labels = link_labels(model, map, link);
    sink.add(name(link.from), link.both_ways ? " - " : " -> ", name(link.to), "  ",
             Line(fmt::format("{}", fmt::join(labels, "; "))).render({}));
  }
  sink.flush();
}

}  // namespace river::output
