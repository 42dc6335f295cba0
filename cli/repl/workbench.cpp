#include "cli/repl/workbench.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "cli/play/move_reader.h"
#include "cli/repl/edits.h"
#include "compiler/analysis/analyse.h"
#include "runtime/model/describer.h"
#include "runtime/model/stepper.h"

namespace river::cli {

Compiled compile_draft(const PuzzleText& text, const std::vector<ParamSetting>& params) {
  // Strictly first, so that the variants that a command compiles from a finished puzzle are strict too.
  Compiled puzzle = compile(text, {.params = params, .needs_goal = false});
  if (puzzle.ok()) return puzzle;
  return compile(text, {.params = params, .needs_goal = false, .unfinished = true});
}

Compiled compile_setting(PuzzleText& text, const std::vector<ParamSetting>& params) {
  Compiled wanted = compile_draft(text, params);
  if (!wanted.ok()) return wanted;
  text.text = make_source(text.name, text.text)->text();
  if (params.empty()) return wanted;

  std::vector<ParamValue> values;
  for (const ParamSetting& setting : params) {
    const auto value =
        std::ranges::find(wanted.params, make_source("", setting.name)->text(), &ParamValue::name);
    if (value != wanted.params.end()) values.push_back(*value);
  }
  for (const ParamValue& value : values) text.text = with_param(text, value);
  Compiled written = compile_draft(text);
  for (const ParamValue& value : values) {
    const auto found = std::ranges::find(written.params, value.name, &ParamValue::name);
    if (found != written.params.end() && found->spelling == value.spelling) continue;
    return {.errors = {{.message = fmt::format("this puzzle's text cannot set `{}`", value.name),
                        .help = "give it a `param` line in the file that this puzzle uses, and pass it on"}}};
  }
  return written;
}

Workbench::Workbench() : puzzle_(compile_draft(text_)) {}

std::optional<std::string> Workbench::adopt(PuzzleText text, Compiled puzzle) {
  text_ = std::move(text);
  puzzle_ = std::move(puzzle);
  const Path steps = std::exchange(played_, {});
  const std::vector<std::string> labels = std::exchange(labels_, {});
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (const auto obstacle = replay(steps[i].action, labels[i])) {
      return fmt::format("Back {}, as move {} (`{}`) can no longer be played: {}.",
                         i == 0 ? "at the start" : fmt::format("after move {}", i), i + 1, labels[i],
                         *obstacle);
    }
  }
  return std::nullopt;
}

std::optional<std::string> Workbench::replay(const Action& action, const std::string& old_label) {
  try {
    // Only the action tells apart two moves with one label.
    if (action.move < model().moves.size() && action.choices.empty() &&
        model().moves[action.move].choices.empty()) {
      Stepper stepper(model());
      const std::optional<Step> same = stepper.attempt(state(), action);
      if (same && stepper.is_safe(same->state) && label(*same) == old_label) {
        play(*same);
        return std::nullopt;
      }
    }
    const Played outcome = MoveReader(model()).play(state(), old_label);
    if (const auto* refused = std::get_if<Refused>(&outcome)) return refused->reason;
    if (const auto* unreadable = std::get_if<Unreadable>(&outcome)) return unreadable->message;
    play(std::get<Step>(outcome));
    return std::nullopt;
  } catch (const FaultError& error) {
    return model().describer->mistake(error.fault.state, error.fault.action).message;
  } catch (const MistakeError& error) {
    return error.mistake.message;
  }
}

std::string Workbench::label(const Step& next) const {
  return model().describer->label(state(), next.action);
}

std::vector<Step> Workbench::legal_moves() const { return Stepper(model()).steps(state()); }

void Workbench::play(const Step& step) {
  labels_.push_back(label(step));
  played_.push_back(step);
}

void Workbench::keep_moves(std::size_t count) {
  played_.resize(count);
  labels_.resize(count);
}

Compiled Workbench::from_here() const {
  Compiled here = puzzle_;
  if (played_.empty()) return here;
  here.model.start = state();
  analyse(here.model);
  return here;
}

}  // namespace river::cli
