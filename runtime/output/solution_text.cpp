#include "runtime/output/solution_text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "runtime/output/compact.h"
#include "runtime/output/screen/layout.h"
#include "runtime/output/screen/words.h"
#include "runtime/output/states/drawing.h"

namespace river::output {
namespace {

// A heading, the start and the steps, with costs and running totals where moves have costs.
Lines step_captions(const Path& path, const std::vector<std::string>& labels, bool costs) {
  const std::size_t digits = std::to_string(path.size()).size();
  std::vector<Row> rows{{}, {Line().pad_to(digits + 2).add("start", Tone::kFaint)}};
  if (costs) rows[0] = {Line(), Line("cost", Tone::kStrong), Line("total", Tone::kStrong)};

  std::int64_t total = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    Row& row = rows.emplace_back();
    row.push_back(Line(fmt::format("{:>{}}. ", i + 1, digits), Tone::kFaint).add(labels[i]));
    if (!costs) continue;
    total += path[i].cost;
    row.emplace_back(with_commas(path[i].cost));
    row.emplace_back(with_commas(total));
  }
  return tabulate(rows, "lrr");
}

Lines step_cards(const Path& path, const std::vector<std::string>& labels, bool costs, const Drawing& drawing,
                 const Screen& screen) {
  std::vector<Lines> cards{{Line("start", Tone::kStrong)}};
  if (costs) cards[0].emplace_back();
  std::int64_t total = 0;
  for (std::size_t i = 0; i < path.size(); ++i) {
    cards.push_back({Line(fmt::format("{}. {}", i + 1, labels[i]), Tone::kStrong)});
    if (!costs) continue;
    total += path[i].cost;
    cards.back().emplace_back(fmt::format("cost {}, total {}", with_commas(path[i].cost), with_commas(total)),
                              Tone::kFaint);
  }
  for (std::size_t i = 0; i < cards.size(); ++i) place_below(cards[i], drawing.pictures[i]);

  Lines page;
  place_below(page, side_by_side(cards, room_left(screen.width, kIndent)), kIndent);
  return page;
}

Lines draw_path(const Model& model, const Path& path, const std::vector<std::string>& labels, bool use_show,
                const Screen& screen) {
  std::vector<const State*> states{&model.start};
  for (const Step& step : path) states.push_back(&step.state);

  const bool costs = has_costs(model) && !path.empty();
  const Lines captions = step_captions(path, labels, costs);
  DrawingOptions options = room_for(captions, screen);
  options.mark_changes = screen.colour;
  options.use_show = use_show;
  const Drawing drawing = draw_states(model, states, options);
  return drawing.cards ? step_cards(path, labels, costs, drawing, screen)
                       : captioned(captions, drawing, options);
}

void add_bound(Lines& lines, const Model& model, const SolveResult& result, std::int64_t bound) {
  if (bound == 0) return;
  const std::string claim = has_costs(model)
                                ? "No solution costs less than " + with_commas(bound)
                                : "Any solution takes at least " + quantity(bound, move_noun(model));
  lines.emplace_back(fmt::format("{}{}.", claim, proviso(bound_trusts_estimate(model, result))));
}

Lines solved_summary(const Model& model, const SolveResult& result) {
  Lines lines{add_solved(headline(model), model, result)};
  if (result.proof == Proof::kNone) add_bound(lines, model, result, result.lower_bound);
  if (!result.solutions.empty()) {
    lines.emplace_back(fmt::format("There {} {}.", result.solutions == "1" ? "is" : "are",
                                   quantity(result.solutions, "best solution")));
  }
  return lines;
}

Lines given_up_summary(const Model& model, const SolveResult& result) {
  Lines lines{headline(model).add("no answer", Tone::kBad)};
  lines[0].add(fmt::format(". The search {} after {}.", limit_phrase(*result.limit),
                           quantity(result.stats.stored, "state")));
  add_bound(lines, model, result, std::max(result.cost, result.lower_bound));
  return lines;
}

// What shows that there is no solution, as a sentence.
std::string unsolvable_reason(const Model& model, const SolveResult& result) {
  if (!result.reason.empty()) return result.reason;
  if (result.stats.stored == 1) return fmt::format("No {} is possible from the start.", move_noun(model));
  return fmt::format("All {} reachable states were searched.", with_commas(result.stats.stored));
}

// More than these would bury the rest. JSON has them all.
constexpr std::size_t kMostRemedies = 10;

std::string remedy_phrase(const Model& model, const Remedy& remedy) {
  return fmt::format(
      "{} ({}{}{})", remedy.change, has_costs(model) ? "a cost of " + with_commas(remedy.cost) + " in " : "",
      quantity(remedy.moves, move_noun(model)), remedy.smaller_may_do ? "; less room may do" : "");
}

Lines remedy_lines(const Model& model, const WhyNot& why) {
  Lines lines;
  for (std::size_t i = 0; i < why.remedies.size() && i < kMostRemedies; ++i) {
    lines.emplace_back((i == 0 ? "It becomes solvable if " : "Or if ") +
                       remedy_phrase(model, why.remedies[i]) + ".");
  }
  if (why.remedies.size() > kMostRemedies)
    lines.emplace_back("Or in " + quantity(why.remedies.size() - kMostRemedies, "more way") + ".");
  if (why.remedies.empty() && !why.useless.empty())
    lines.emplace_back(fmt::format("It stays unsolvable {}.", fmt::join(why.useless, ", or ")));
  if (why.unsettled > 0) {
    lines.emplace_back(fmt::format("Time ran out with {} of {} not settled.", with_commas(why.unsettled),
                                   quantity(why.changes, "single change")));
  }
  return lines;
}

Lines closest_lines(const Model& model, const Path& path, const Screen& screen) {
  const Lines captions = tabulate({{}, {Line("after " + quantity(path.size(), move_noun(model)))}}, "l");
  const DrawingOptions options = room_for(captions, screen);
  Lines lines{Line(), Line("The closest it gets to the goal:"), Line()};
  try {
    place_below(lines, captioned(captions, draw_states(model, {&path.back().state}, options), options));
  } catch (const DrawingError& error) {
    throw mistake_on(path, path.size(), error);
  }
  return lines;
}

}  // namespace

Line add_solved(Line line, const Model& model, const SolveResult& result) {
  const std::string moves = quantity(result.path->size(), move_noun(model));
  if (result.path->empty()) return line.add("already solved", Tone::kGood).add(". The start is a goal.");
  const bool known = result.proof != Proof::kNone;
  if (has_costs(model)) {
    line.add("solved at a cost of " + with_commas(result.cost), Tone::kGood);
    line.add((known ? ", the least possible, in " : ", not known to be the least, in ") + moves);
  } else {
    line.add("solved in " + moves, Tone::kGood);
    line.add(known ? ", the fewest possible" : ", not known to be the fewest");
  }
  return line.add(proviso(result.proof == Proof::kTrustsEstimate)).add(".");
}

Lines solve_summary(const Model& model, const SolveResult& result) {
  if (result.path) return solved_summary(model, result);
  if (result.limit) return given_up_summary(model, result);
  return {headline(model)
              .add("no solution", Tone::kBad)
              .add(proviso(result.proof == Proof::kTrustsEstimate))
              .add(". " + unsolvable_reason(model, result))};
}

Lines unsafe_goal_summary(const Model& model, const std::string& reason) {
  return {headline(model).add("no solution", Tone::kBad).add(". The goal is unsafe: " + reason + ".")};
}

Lines why_not_lines(const Model& model, const WhyNot& why, const Screen& screen) {
  Lines lines = remedy_lines(model, why);
  if (why.closest_sought && !why.closest)
    lines.emplace_back("Time ran out before the closest state was found.");
  if (why.closest && !why.closest->empty()) place_below(lines, closest_lines(model, *why.closest, screen));
  return lines;
}

Lines path_lines(const Model& model, const Path& path, const Screen& screen) {
  try {
    return draw_path(model, path, labels_of(model, path), true, screen);
  } catch (const DrawingError& error) {
    throw mistake_on(path, error.state, error);
  }
}

Lines solution_lines(const Model& model, const Path& path, const Screen& screen) {
  Lines lines = path_lines(model, path, screen);
  if (const auto compact = compact_moves(model, path)) place_below(lines, {Line(), Line(*compact)});
  return lines;
}

Lines trail_lines(const Model& model, const Trail& trail, const Screen& screen) {
  const std::vector<std::string> labels = labels_of(model, trail);
  const std::string when =
      trail.path.empty() ? "at the start" : "after " + quantity(trail.path.size(), move_noun(model));
  const std::string what = trail.action ? fmt::format(", on trying `{}`", labels.back()) : "";
  Lines lines{Line(fmt::format("This happens {}{}:", when, what)), Line()};
  place_below(lines, draw_path(model, trail.path, labels, false, screen));
  return lines;
}

}  // namespace river::output
