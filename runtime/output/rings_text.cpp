#include "runtime/output/rings_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "runtime/output/screen/layout.h"
#include "runtime/output/screen/words.h"
#include "runtime/output/states/drawing.h"
#include "runtime/output/trail.h"

namespace river::output {
namespace {

// More rings than this are added up in groups, so that the chart stays about a screen high.
constexpr std::size_t kMostChartRows = 64;
constexpr std::size_t kLongestBar = 60;
// So that a ring of one state does not fill the line.
constexpr double kMostCellsForAState = 4;

Lines rings_summary(const Model& model, const RingsResult& result) {
  const std::uint64_t states = std::accumulate(result.sizes.begin(), result.sizes.end(), std::uint64_t{0});
  const std::string found = quantity(states, "state") + " in " + quantity(result.sizes.size(), "ring");
  if (result.limit) {
    return {headline(model)
                .add("unfinished", Tone::kBad)
                .add(fmt::format(". The search {} after {}.", limit_phrase(*result.limit), found))};
  }
  const std::string reach =
      result.sizes.size() == 1
          ? fmt::format(". No {} is possible from the start.", move_noun(model))
          : fmt::format(", up to {} from the start.", quantity(result.sizes.size() - 1, move_noun(model)));
  return {headline(model).add(found, Tone::kGood).add(reach)};
}

// The least of 1, 2, 5, 10, 20, … that makes few enough groups.
std::size_t rings_to_a_row(std::size_t rings) {
  for (std::size_t power = 1;; power *= 10) {
    for (const std::size_t size : {power, 2 * power, 5 * power}) {
      if (size * kMostChartRows >= rings) return size;
    }
  }
}

std::string bar(double cells) {
  constexpr std::array kEighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
  const auto eighths = static_cast<std::size_t>(std::max(std::lround(cells * 8), 1L));
  std::string text;
  for (std::size_t i = 0; i < eighths / 8; ++i) text += "█";
  return text + kEighths[eighths % 8];
}

Lines ring_chart(const std::vector<std::uint64_t>& sizes, const Screen& screen) {
  const std::size_t group = rings_to_a_row(sizes.size());
  std::vector<std::uint64_t> sums((sizes.size() + group - 1) / group);
  for (std::size_t ring = 0; ring < sizes.size(); ++ring) sums[ring / group] += sizes[ring];

  std::vector<Row> rows{{Line(group == 1 ? "ring" : "rings", Tone::kStrong), Line("states", Tone::kStrong)}};
  for (std::size_t row = 0; row < sums.size(); ++row) {
    const std::size_t first = row * group;
    const std::size_t last = std::min(first + group, sizes.size()) - 1;
    rows.push_back({Line(with_commas(first) + (last > first ? " to " + with_commas(last) : "")),
                    Line(with_commas(sums[row]))});
  }
  Lines page;
  place_below(page, tabulate(rows, "rr"), kIndent);

  if (screen.terminal) {
    const std::size_t column = widest(page) + kColumnGap;
    const auto room = static_cast<double>(std::min(room_left(screen.width, column), kLongestBar));
    const double scale = std::min(room / static_cast<double>(std::ranges::max(sums)), kMostCellsForAState);
    for (std::size_t row = 0; row < sums.size(); ++row) {
      page[row + 1].pad_to(column).add(bar(static_cast<double>(sums[row]) * scale), Tone::kBar);
    }
  }
  if (group > 1) {
    page.emplace_back();
    page.emplace_back(fmt::format("A row adds up {}. --json lists every ring.", quantity(group, "ring")));
  }
  return page;
}

// Walks back through the rings from one of their states.
Path path_through(const Model& model, const RingsResult& result, State state) {
  Stepper stepper(model);
  Path path;
  for (auto ring = result.members.rbegin(); ring != result.members.rend(); ++ring) {
    if (path.empty() && (ring == result.members.rbegin() || std::ranges::count(ring[-1], state) == 0))
      continue;
    for (const State& before : *ring) {
      const std::vector<Step> steps = stepper.steps(before);
      const auto step = std::ranges::find(steps, state, &Step::state);
      if (step == steps.end()) continue;
      path.insert(path.begin(), *step);
      state = before;
      break;
    }
  }
  return path;
}

Lines ring_cards(const RingsResult& result, const Drawing& drawing, const std::vector<bool>& goals,
                 const Screen& screen) {
  Lines page;
  std::size_t state = 0;
  for (std::size_t ring = 0; ring < result.members.size(); ++ring) {
    std::vector<Lines> cards;
    for (std::size_t i = 0; i < result.members[ring].size(); ++i, ++state) {
      cards.push_back(drawing.pictures[state]);
      if (goals[state]) cards.back().emplace_back("goal", Tone::kGood);
    }
    if (ring > 0) page.emplace_back();
    const Line heading(fmt::format("ring {}: {}", ring, quantity(cards.size(), "state")), Tone::kStrong);
    place_below(page, {heading}, kIndent);
    place_below(page, side_by_side(cards, room_left(screen.width, 2 * kIndent)), 2 * kIndent);
  }
  return page;
}

Lines ring_members(const Model& model, const RingsResult& result, const Screen& screen) {
  Stepper stepper(model);
  std::vector<const State*> states;
  std::vector<bool> goals;
  std::vector<Row> rows{{}};
  for (std::size_t ring = 0; ring < result.members.size(); ++ring) {
    for (const State& state : result.members[ring]) {
      states.push_back(&state);
      goals.push_back(model.goal && stepper.is_goal(state));
      const bool first = &state == &result.members[ring].front();
      rows.push_back({Line(first ? fmt::format("ring {}", ring) : "", Tone::kStrong),
                      Line(goals.back() ? "goal" : "", Tone::kGood)});
    }
  }

  const Lines captions = tabulate(rows, "ll");
  const DrawingOptions options = room_for(captions, screen);
  try {
    const Drawing drawing = draw_states(model, states, options);
    return drawing.cards ? ring_cards(result, drawing, goals, screen) : captioned(captions, drawing, options);
  } catch (const DrawingError& error) {
    throw TrailError({error.mistake, path_through(model, result, *states[error.state])});
  }
}

}  // namespace

Lines rings_lines(const Model& model, const RingsResult& result, const Screen& screen) {
  Lines page = rings_summary(model, result);
  if (result.sizes.empty()) return page;
  page.emplace_back();
  place_below(page, ring_chart(result.sizes, screen));
  if (result.members.empty()) return page;
  page.emplace_back();
  place_below(page, ring_members(model, result, screen));
  return page;
}

}  // namespace river::output
