#include <fmt/format.h>

#include <algorithm>

#include "cli/play/move_reader.h"
#include "cli/repl/repl.h"
#include "runtime/output/screen/layout.h"
#include "runtime/output/screen/words.h"
#include "runtime/output/states/drawing.h"

namespace river::cli {
namespace {

// Where labels are numbers, as the tiles of a sliding puzzle may be, a typed number means the label.
bool labels_are_numbers(const Workbench& bench, const std::vector<Step>& steps) {
  return std::ranges::any_of(steps,
                             [&](const Step& step) { return typed_number(bench.label(step)).has_value(); });
}

std::string progress_of(const Workbench& bench) {
  std::string text = quantity(bench.played().size(), output::move_noun(bench.model()));
  if (!output::has_costs(bench.model())) return text;
  std::int64_t cost = 0;
  for (const Step& step : bench.played()) {
    if (__builtin_add_overflow(cost, step.cost, &cost)) return text;
  }
  return text + ", at a cost of " + with_commas(cost);
}

Played numbered_or_read(const Workbench& bench, const std::string& typed) {
  if (const auto number = typed_number(typed)) {
    const std::vector<Step> steps = bench.legal_moves();
    if (!labels_are_numbers(bench, steps)) {
      if (*number >= 1 && *number <= steps.size()) return steps[*number - 1];
      return Unreadable{fmt::format("there is no move number {}", typed),
                        fmt::format("`:moves` lists {}", quantity(steps.size(), "legal move"))};
    }
  }
  return MoveReader(bench.model()).play(bench.state(), typed);
}

}  // namespace

Exit list_moves(Repl& repl, const std::string& /*operand*/) {
  const Workbench& bench = repl.bench;
  const std::vector<Step> steps = bench.legal_moves();
  if (steps.empty()) repl.say(fmt::format("No {} is possible here.", output::move_noun(bench.model())));
  const bool numbered = !labels_are_numbers(bench, steps);
  const bool costs = output::has_costs(bench.model());
  const std::size_t digits = std::to_string(steps.size()).size();
  std::vector<output::Row> rows;
  for (const Step& step : steps) {
    output::Line line(numbered ? fmt::format("{:>{}}. ", rows.size() + 1, digits) : "", output::Tone::kFaint);
    rows.push_back({line.add(bench.label(step)),
                    output::Line(costs ? "costs " + with_commas(step.cost) : "", output::Tone::kFaint)});
  }
  output::Lines page;
  output::place_below(page, output::tabulate(rows, "ll"), output::kIndent);
  repl.console.out.write(page);
  return Exit::kYes;
}

Exit play_move(Repl& repl, const std::string& typed) {
  const Played outcome = numbered_or_read(repl.bench, typed);
  if (const auto* unreadable = std::get_if<Unreadable>(&outcome))
    throw UsageError(unreadable->message, unreadable->help);
  if (const auto* refused = std::get_if<Refused>(&outcome)) {
    repl.console.out.write(
        {output::Line("Not allowed:", output::Tone::kBad).add(" " + refused->reason + ".")});
    return Exit::kNo;
  }
  repl.bench.play(std::get<Step>(outcome));
  return show_position(repl, "");
}

Exit undo_move(Repl& repl, const std::string& /*operand*/) {
  if (repl.bench.played().empty()) {
    repl.say("No move has been played.");
    return Exit::kNo;
  }
  repl.say(fmt::format("Took back `{}`.", repl.bench.last_label()));
  repl.bench.keep_moves(repl.bench.played().size() - 1);
  return show_position(repl, "");
}

Exit reset_position(Repl& repl, const std::string& /*operand*/) {
  repl.bench.keep_moves(0);
  return show_position(repl, "");
}

Exit show_position(Repl& repl, const std::string& /*operand*/) {
  const Workbench& bench = repl.bench;
  if (bench.model().fields.empty()) {
    repl.say("There is nothing to show: the puzzle has no entities and no variables.");
    return Exit::kYes;
  }
  output::Line caption("start", output::Tone::kFaint);
  if (!bench.played().empty())
    caption = output::Line(fmt::format("{}. ", bench.played().size()), output::Tone::kFaint)
                  .add(bench.last_label());
  const output::Lines captions = output::tabulate({{}, {caption}}, "l");
  const output::DrawingOptions room = output::room_for(captions, repl.console.out.screen);
  repl.console.out.write(
      output::captioned(captions, output::draw_states(bench.model(), {&bench.state()}, room), room));

  if (bench.played().empty()) return Exit::kYes;
  if (bench.model().goal && Stepper(bench.model()).is_goal(bench.state())) {
    repl.say(fmt::format("Solved in {}.", progress_of(bench)), output::Tone::kGood);
  } else if (output::has_costs(bench.model())) {
    repl.say(fmt::format("So far {}.", progress_of(bench)), output::Tone::kFaint);
  }
  return Exit::kYes;
}

}  // namespace river::cli
