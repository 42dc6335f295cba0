#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

#include "runtime/output/map/dot_labels.h"
#include "runtime/output/map/sideways.h"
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
constexpr std::size_t kMostDotSpans = 1200;
// More rings than this make a thread, not a picture.
constexpr std::size_t kMostDotRings = 130;

constexpr double kSlideShape = 16.0 / 9;
constexpr std::size_t kLinkColumns = 14;
constexpr std::size_t kMostLinkLabels = 3;
constexpr std::size_t kTitleColumns = 70;

// A label that needs two lines is broken near its middle.
std::size_t link_columns(const std::string& label) {
  return label.size() <= kLinkColumns ? kLinkColumns : std::min(kLinkColumns, label.size() / 2 + 3);
}

class MapDot {
 public:
  MapDot(std::ostream& out, const Model& model, const StateMap& map, const std::vector<Link>& links)
      : sink_(out), model_(model), map_(map), links_(links), style_(choose_style()) {}

  void write(bool letters) {
    if (style_ != MapStyle::kCloud) places_ = sideways_places(map_, links_);
    sink_.add("digraph map {\n  graph [fontname=\"Helvetica\", fontcolor=\"", kInkColour,
              "\", labelloc=t, size=\"48,48\", pad=0.3, outputorder=edgesfirst, tooltip=\" \",\n    label=<",
              heading(), ">]\n");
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
      if (!text.empty()) text += "\u2003\u2003";
      text += fmt::format(R"(<font color="{}">{}</font>{}{})", colour, mark, "\u2002", meaning);
    };
    add(!cards, "■", kInkColour, "start");
    add(!cards && std::ranges::any_of(map_.nodes, &StateMap::Node::goal), "◆", kGoalColour, "goal");
    add(std::ranges::any_of(links_, &Link::best), "━━━", kBestColour, "best solution");
    add(std::ranges::any_of(links_, &Link::both_ways), "───", kFaintColour, "both ways");
    add(std::ranges::any_of(
            links_,
            [&](const Link& link) { return !link.both_ways && !unsafe(link) && (map_.whole || !link.best); }),
        "→", kFaintColour, "one way");
    add(any(StateMap::Kind::kUnsafe), cards ? "- - -" : "▲", kUnsafeColour, "unsafe");
    add(any(StateMap::Kind::kUnreachable), cards ? "·····" : "○", kFaintColour, "unreachable");
    add(cards && map_.costs_vary, "(n)", kFaintColour, "cost");
    add(style_ != MapStyle::kCloud && is_merged(map_), "× n", kInkColour, "stands for n alike");
    return text.empty() ? ""
                        : fmt::format(R"(<tr><td><font color="{}">{}</font></td></tr>)", kFaintColour, text);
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
    constexpr double kLabelWidth = 50;
    constexpr double kLabelHeight = 55;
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
    sink_.add("  graph [",
              runs_across(labels) ? "rankdir=LR, ranksep=0.15, nodesep=0.45" : "ranksep=0.35, nodesep=0.3",
              ", nslimit=20]\n",
              "  node [shape=box, style=\"rounded,filled\", fillcolor=white, color=\"#8a949e\", margin=0.06, "
              "height=0.3, ",
              "fontname=\"Helvetica\", fontcolor=\"", kInkColour, "\"]\n",
              "  edge [dir=none, color=\"#8a949e\", arrowsize=0.8, fontname=\"Helvetica\", fontsize=13, "
              "fontcolor=\"",
              kFaintColour, "\"]\n");
    // `dot` starts from this order, and would not itself bring the ends of a line within a ring together.
    std::vector<std::uint32_t> order(map_.nodes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order.begin() + 1, order.end(), {},
                      [&](std::uint32_t id) { return std::tuple(map_.nodes[id].ring, places_[id], id); });
    for (const std::uint32_t id : order) {
      const StateMap::Node& node = map_.nodes[id];
      std::string tag = id == 0 ? (node.goal ? "START AND GOAL" : "START") : node.goal ? "GOAL" : "";
      if (node.alike > 1) tag += (tag.empty() ? "" : " ") + alike_mark(node);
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

  // Marks are drawn in this order, so that the rarer ones lie on top.
  enum class Mark : std::uint8_t { kPlain, kUnreachable, kUnsafe, kGoal, kBest, kBestGoal, kStart };

  Mark mark_of(std::uint32_t id) const {
    const StateMap::Node& node = map_.nodes[id];
    if (id == 0) return Mark::kStart;
    if (node.best) return node.goal ? Mark::kBestGoal : Mark::kBest;
    if (node.goal) return Mark::kGoal;
    if (node.kind == StateMap::Kind::kUnsafe) return Mark::kUnsafe;
    return node.kind == StateMap::Kind::kUnreachable ? Mark::kUnreachable : Mark::kPlain;
  }

  void add_marks(Mark mark, std::string_view shape, double inches, std::string_view outline,
                 std::string_view fill) {
    sink_.add(fmt::format("  node [shape={0}, width={1}, height={1}, color=\"{2}\", fillcolor=\"{3}\"]\n",
                          shape, inches, outline, fill));
    for (std::uint32_t id = 0; id < map_.nodes.size(); ++id) {
      if (mark_of(id) != mark) continue;
      sink_.add("  ", id);
      // A cloud has no room for labels.
      if (map_.nodes[id].alike > 1) {
        sink_.add(
            style_ == MapStyle::kCloud ? " [tooltip=\"" : R"( [fontname="Helvetica", fontsize=8, xlabel=")",
            alike_mark(map_.nodes[id]), "\"]");
      }
      sink_.add("\n");
    }
  }

  void add_dots() {
    // `ratio` stretches rings to the shape of a slide; `overlap=true` spares sfdp a step that some builds
    // lack.
    const bool cloud = style_ == MapStyle::kCloud;
    sink_.add(cloud ? "  graph [layout=sfdp, overlap=true, splines=false, quadtree=fast, size=\"24,12\", "
                      "ratio=expand]\n"
                    : "  graph [rankdir=LR, ranksep=0.3, nodesep=0.06, ratio=0.5, nslimit=2, mclimit=0.5, "
                      "splines=line]\n",
              "  node [label=\"\", style=filled, fixedsize=true, penwidth=0.6]\n",
              "  edge [dir=none, color=\"#8a949e", cloud ? "90" : "", "\", penwidth=0.7, arrowsize=0.4]\n");
    add_marks(Mark::kPlain, "point", cloud ? 0.03 : 0.07, kFaintColour, kFaintColour);
    add_marks(Mark::kUnreachable, "circle", 0.07, kFaintColour, "white");
    add_marks(Mark::kUnsafe, "triangle", 0.09, kUnsafeColour, kUnsafeColour);
    add_marks(Mark::kGoal, "diamond", 0.11, kInkColour, kGoalColour);
    add_marks(Mark::kBest, "point", cloud ? 0.06 : 0.1, kBestColour, kBestColour);
    add_marks(Mark::kBestGoal, "diamond", 0.32, kInkColour, kGoalColour);
    add_marks(Mark::kStart, "square", 0.22, kInkColour, kInkColour);
  }

  bool unsafe(const Link& link) const { return map_.nodes[link.to].kind == StateMap::Kind::kUnsafe; }

  std::string link_label(const Link& link) const {
    const std::vector<std::string> labels = link_labels(model_, map_, link);
    std::string text;
    for (std::size_t i = 0; i < std::min(labels.size(), kMostLinkLabels); ++i)
      text += (i == 0 ? "" : "<br/>or ") + dot_paragraph(labels[i], link_columns(labels[i]));
    if (labels.size() > kMostLinkLabels)
      text += fmt::format("<br/>or {} more", labels.size() - kMostLinkLabels);
    return R"(<table border="0" cellspacing="0" cellpadding="4"><tr><td>)" + text + "</td></tr></table>";
  }

  void add_link(const Link& link) {
    // Every edge points away from the start, which keeps `dot` quick; its arrow may point back.
    const bool back = span(link) == 0 && !places_.empty()
                          ? places_[link.to] < places_[link.from]
                          : map_.nodes[link.to].ring < map_.nodes[link.from].ring;
    sink_.add("  ", back ? link.to : link.from, " -> ", back ? link.from : link.to);
    bool open = false;
    const auto set = [&](const auto&... pieces) {
      sink_.add(std::exchange(open, true) ? ", " : " [", pieces...);
    };
    if (!link.both_ways) set(back ? "dir=back" : "dir=forward");
    if (link.best)
      set("penwidth=", style_ == MapStyle::kCards ? "3" : "1.8", ", color=\"", kBestColour, "\"");
    if (unsafe(link)) set("style=dashed, color=\"", kUnsafeColour, "\"");
    if (map_.nodes[link.from].kind == StateMap::Kind::kUnreachable) set("style=dotted");
    if (style_ != MapStyle::kCloud && span(link) != 1) set("minlen=", span(link));
    if (style_ == MapStyle::kCards) {
      if (span(link) == 1) set("weight=", link.best ? 8 : 6);
      if (link.best) set("fontcolor=\"", kInkColour, "\"");
      // Long ways back are the least of a map, and would otherwise be most of its ink.
      if (span(link) > 1 && !link.best && !unsafe(link)) set("fontsize=10, color=\"#b9c0c8\"");
      set("label=<", link_label(link), ">");
    }
    sink_.add(open ? "]\n" : "\n");
  }

  Sink sink_;
  const Model& model_;
  const StateMap& map_;
  const std::vector<Link>& links_;
  MapStyle style_;
  std::vector<double> places_;  // none in a cloud
};

}  // namespace

void write_map_dot(std::ostream& out, const Model& model, const StateMap& map, const std::vector<Link>& links,
                   bool letters) {
  MapDot(out, model, map, links).write(letters);
}

}  // namespace river::output
