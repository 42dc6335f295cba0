#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "runtime/output/map/dot_labels.h"
#include "runtime/output/map/sink.h"
#include "runtime/output/map/writers.h"

namespace river::output {
namespace {

enum class MapStyle : std::uint8_t {
  kCards,  // ring by ring, with labels
  kDots,   // ring by ring
  kCloud,  // dots, placed by sfdp
};

// The time that `dot` takes grows fast with its lines, counted once for each ring that they pass.
constexpr std::size_t kMostCards = 150;
constexpr std::size_t kMostCardSpans = 400;
constexpr std::size_t kMostDotSpans = 1000;
// More rings than this make a thread, not a picture.
constexpr std::size_t kMostDotRings = 130;

constexpr double kSlideShape = 16.0 / 9;
constexpr std::size_t kLinkColumns = 14;
constexpr std::size_t kMostLinkLabels = 3;
constexpr std::size_t kTitleColumns = 70;

class MapDot {
 public:
  MapDot(std::ostream& out, const Model& model, const StateMap& map, const std::vector<Link>& links)
      : sink_(out), model_(model), map_(map), links_(links), style_(choose_style()) {}

  void write(bool letters) {
    sink_.add("digraph map {\n  graph [fontname=\"Helvetica\", fontcolor=\"", kInkColour,
              "\", labelloc=t, pad=0.3, outputorder=edgesfirst, tooltip=\" \",\n    label=<", heading(),
              ">]\n");
    if (style_ == MapStyle::kCards) {
      add_cards(letters);
    } else {
      add_dots();
    }
    if (style_ != MapStyle::kCloud) {
      for (const auto& [ring, members] : rings()) {
        sink_.add("  {rank=same;");
        for (const std::uint32_t id : members) sink_.add(" ", id);
        sink_.add("}\n");
      }
    }
    // The best lines come last, to lie on top.
    for (const bool best : {false, true}) {
      for (const Link& link : links_) {
        if (link.best == best) add_link(link);
      }
    }
    sink_.add("}\n");
    sink_.flush();
  }

 private:
  std::uint32_t span(const Link& link) const {
    const auto [low, high] = std::minmax(map_.nodes[link.from].ring, map_.nodes[link.to].ring);
    return high - low;
  }

  MapStyle choose_style() const {
    std::size_t spans = 0;
    for (const Link& link : links_) spans += std::max(span(link), 1U);
    if (map_.nodes.size() <= kMostCards && spans <= kMostCardSpans) return MapStyle::kCards;
    const bool few = std::max(spans, map_.nodes.size()) <= kMostDotSpans && rings().size() <= kMostDotRings;
    return few ? MapStyle::kDots : MapStyle::kCloud;
  }

  std::map<std::uint32_t, std::vector<std::uint32_t>> rings() const {
    std::map<std::uint32_t, std::vector<std::uint32_t>> members;
    for (std::uint32_t id = 0; id < map_.nodes.size(); ++id) members[map_.nodes[id].ring].push_back(id);
    return members;
  }

  bool any(StateMap::Kind kind) const {
    return std::ranges::find(map_.nodes, kind, &StateMap::Node::kind) != map_.nodes.end();
  }

  // It explains only the marks that this map has.
  std::string legend() const {
    const bool cards = style_ == MapStyle::kCards;
    std::string text;
    const auto add = [&](bool used, std::string_view mark, std::string_view colour,
                         std::string_view meaning) {
      if (!used) return;
      text += fmt::format(
          R"(<td><font color="{}">{}</font></td><td><font color="{}">{}</font></td><td width="10"></td>)",
          colour, mark, kFaintColour, meaning);
    };
    add(!cards, "■", kInkColour, "start");
    add(!cards && std::ranges::any_of(map_.nodes, &StateMap::Node::goal), "◆", kGoalColour, "goal");
    add(std::ranges::any_of(links_, &Link::best), "▬▬", kBestColour, "best solution");
    add(std::ranges::any_of(links_, &Link::both_ways), "——", kFaintColour, "both ways");
    add(std::ranges::any_of(links_, [&](const Link& link) { return !link.both_ways && !unsafe(link); }), "→",
        kFaintColour, "one way");
    add(any(StateMap::Kind::kUnsafe), cards ? "- - -" : "▲", kUnsafeColour, "unsafe");
    add(any(StateMap::Kind::kUnreachable), cards ? "·····" : "○", kFaintColour, "unreachable");
    add(cards && map_.costs_vary, "(n)", kFaintColour, "cost");
    return text.empty()
               ? ""
               : R"(<tr><td><table border="0" cellspacing="0"><tr>)" + text + "</tr></table></td></tr>";
  }

  std::string heading() const {
    return fmt::format(
        R"(<table border="0" cellspacing="2"><tr><td><font point-size="26"><b>{}</b></font></td></tr>)"
        R"(<tr><td>{}</td></tr>{}<tr><td height="8"></td></tr></table>)",
        dot_paragraph(model_.title, kTitleColumns), dot_text(map_summary(model_, map_, links_.size())),
        legend());
  }

  // Whether the map is shown larger on a slide with its rings side by side than one under another.
  bool runs_across(const CardLabels& labels) const {
    constexpr double kLabelWidth = 70;
    constexpr double kLabelHeight = 45;
    constexpr double kGap = 20;
    const auto members = rings();
    double widest_ring = 0;
    for (const auto& [ring, ids] : members)
      widest_ring = std::max(widest_ring, static_cast<double>(ids.size()));
    const auto length = static_cast<double>(members.size());
    return std::max(length * (labels.width() + kLabelWidth),
                    kSlideShape * widest_ring * (labels.height() + kGap)) <=
           std::max(widest_ring * (labels.width() + kGap),
                    kSlideShape * length * (labels.height() + kLabelHeight));
  }

  void add_cards(bool letters) {
    const std::vector<Card> cards = cards_of(model_, map_, letters);
    const CardLabels labels(model_.describer->scene(), cards);
    sink_.add("  graph [rankdir=", runs_across(labels) ? "LR" : "TB",
              ", ranksep=0.2, nodesep=0.3, nslimit=20]\n",
              "  node [shape=box, style=\"rounded,filled\", fillcolor=white, color=\"#8a949e\", margin=0.06, "
              "height=0.3, ",
              "fontname=\"Helvetica\", fontcolor=\"", kInkColour, "\"]\n",
              "  edge [dir=none, color=\"#8a949e\", arrowsize=0.8, fontname=\"Helvetica\", fontsize=13, "
              "fontcolor=\"",
              kFaintColour, "\"]\n");
    for (std::uint32_t id = 0; id < map_.nodes.size(); ++id) {
      const StateMap::Node& node = map_.nodes[id];
      const std::string_view tag = id == 0     ? (node.goal ? "START AND GOAL" : "START")
                                   : node.goal ? "GOAL"
                                               : "";
      sink_.add("  ", id, " [");
      if (node.kind == StateMap::Kind::kUnsafe) {
        sink_.add(R"(style="rounded,filled,dashed", fillcolor="#fdf3ec", color=")", kUnsafeColour, "\", ");
      } else if (node.kind == StateMap::Kind::kUnreachable) {
        sink_.add(R"(style="rounded,filled,dotted", fillcolor="#f1f2f4", penwidth=1.5, color=")",
                  kFaintColour, "\", ");
      } else if (id == 0) {
        sink_.add(R"(style=filled, fillcolor="#eef6fb", penwidth=3.5, color=")", kInkColour, "\", ");
      } else if (node.best) {
        sink_.add("penwidth=2.2, color=\"", kBestColour, "\", ");
      }
      if (node.goal) sink_.add(R"(peripheries=2, fillcolor="#fff3d1", )");
      sink_.add("label=<", labels.label(cards[id], tag), ">]\n");
    }
  }

  void add_dots() {
    // `ratio` stretches rings to the shape of a slide; `overlap=true` spares sfdp a step that some builds
    // lack.
    sink_.add(style_ == MapStyle::kDots
                  ? "  graph [rankdir=LR, ranksep=0.3, nodesep=0.08, ratio=0.5, nslimit=2, mclimit=0.5, "
                    "splines=line]\n"
                  : "  graph [layout=sfdp, overlap=true, splines=false, quadtree=fast]\n",
              "  node [shape=point, width=0.07, height=0.07, label=\"\", style=filled, color=\"",
              kFaintColour, "\"]\n", "  edge [dir=none, color=\"#8a949e90\", penwidth=0.7, arrowsize=0.4]\n");
    for (std::uint32_t id = 0; id < map_.nodes.size(); ++id) {
      const StateMap::Node& node = map_.nodes[id];
      sink_.add("  ", id);
      if (id == 0) {
        sink_.add(" [shape=square, width=0.24, height=0.24, color=\"", kInkColour, "\"]");
      } else if (node.goal) {
        sink_.add(" [shape=diamond, ", node.best ? "width=0.32, height=0.32" : "width=0.14, height=0.14",
                  ", fillcolor=\"", kGoalColour, "\"]");
      } else if (node.best) {
        sink_.add(" [width=0.11, height=0.11, color=\"", kBestColour, "\"]");
      } else if (node.kind == StateMap::Kind::kUnsafe) {
        sink_.add(" [shape=triangle, color=\"", kUnsafeColour, "\"]");
      } else if (node.kind == StateMap::Kind::kUnreachable) {
        sink_.add(" [shape=circle, fillcolor=white]");
      }
      sink_.add("\n");
    }
  }

  bool unsafe(const Link& link) const { return map_.nodes[link.to].kind == StateMap::Kind::kUnsafe; }

  std::string link_label(const Link& link) const {
    const std::vector<std::string> labels = link_labels(model_, map_, link);
    std::string text;
    for (std::size_t i = 0; i < std::min(labels.size(), kMostLinkLabels); ++i)
      text += (i == 0 ? "" : "<br/>or ") + dot_paragraph(labels[i], kLinkColumns);
    if (labels.size() > kMostLinkLabels)
      text += fmt::format("<br/>or {} more", labels.size() - kMostLinkLabels);
    return R"(<table border="0" cellspacing="0" cellpadding="3"><tr><td>)" + text + "</td></tr></table>";
  }

  void add_link(const Link& link) {
    // Every edge points away from the start, which keeps `dot` quick; its arrow may point back.
    const bool back = map_.nodes[link.to].ring < map_.nodes[link.from].ring;
    sink_.add("  ", back ? link.to : link.from, " -> ", back ? link.from : link.to);
    bool open = false;
    const auto set = [&](const auto&... pieces) {
      sink_.add(std::exchange(open, true) ? ", " : " [", pieces...);
    };
    if (!link.both_ways) set(back ? "dir=back" : "dir=forward");
    if (link.best) set("penwidth=3, color=\"", kBestColour, "\"");
    if (unsafe(link)) set("style=dashed, color=\"", kUnsafeColour, "\"");
    if (map_.nodes[link.from].kind == StateMap::Kind::kUnreachable) set("style=dotted");
    if (style_ != MapStyle::kCloud && span(link) != 1) set("minlen=", span(link));
    if (style_ == MapStyle::kCards) {
      if (link.best) set("weight=4, fontcolor=\"", kInkColour, "\"");
      set("label=<", link_label(link), ">");
    }
    sink_.add(open ? "]\n" : "\n");
  }

  Sink sink_;
  const Model& model_;
  const StateMap& map_;
  const std::vector<Link>& links_;
  MapStyle style_;
};

}  // namespace

void write_map_dot(std::ostream& out, const Model& model, const StateMap& map, const std::vector<Link>& links,
                   bool letters) {
  MapDot(out, model, map, links).write(letters);
}

}  // namespace river::output
