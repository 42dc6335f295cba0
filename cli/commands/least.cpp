#include "runtime/output/least.h"

#include <fmt/format.h>

#include <limits>

#include "cli/commands/commands.h"
#include "cli/commands/countdown.h"
#include "cli/session/search_scope.h"
#include "compiler/variants.h"

namespace river::cli {
namespace {

Exit write_least(const Model& model, const output::Least& least, Console& console) {
  const SolveResult& result = least.result;
  if (console.json) {
    console.write_json(output::least_json(model, least));
  } else {
    console.out.write(output::least_lines(model, least, console.out.screen));
    if (result.limit) hint_at_limit(*result.limit, console);
  }
  return result.path ? Exit::kYes : result.limit ? Exit::kUnknown : Exit::kNo;
}

// Tries every value in order, since a larger one may well be harder.
class LeastSearch {
 public:
  LeastSearch(const PuzzleText& text, const Options& options)
      : least{.param = options.least.param, .range = options.least.range}, text_(text), options_(options) {}

  // Returns the errors that ended it, if any. Throws FaultError.
  std::vector<Diagnostic> run(const SearchOptions& search, const Console& console) {
    const Countdown time(search.seconds.value_or(std::numeric_limits<double>::infinity()));
    for (least.value = least.range.low;; ++least.value) {
      if (*search.interrupt || time.left() <= 0) {
        least.result = {.limit = *search.interrupt ? Limit::kInterrupt : Limit::kTime};
        return {};
      }
      console.update_if_stopped([this](Limit limit, Console& last) {
        output::Least so_far = least;
        so_far.result = {.limit = limit};
        return write_least(puzzle.model, so_far, last);
      });
      Variant variant = compile_variant(text_, options_.compile, least.param, least.value);
      if (variant.refused) {
        skip(variant.puzzle.errors.front());
      } else if (!variant.puzzle.ok()) {
        for (Diagnostic& error : variant.puzzle.errors) error.with_note("this is with " + setting());
        return variant.puzzle.errors;
      } else {
        puzzle = std::move(variant.puzzle);
        solve_in_time(search, time);
        if (least.result.path || least.result.limit) return {};
        if (least.result.proof == Proof::kTrustsEstimate) least.trusts_estimate = true;
      }
      if (least.value == least.range.high) break;
    }
    if (least.skipped.empty() || least.skipped.front().values != least.range) return {};
    return {first_refusal_.with_note(
        fmt::format("every `{}` in {}..{} is refused", least.param, least.range.low, least.range.high))};
  }

  std::string setting() const { return fmt::format("`{} = {}`", least.param, least.value); }

  output::Least least;
  Compiled puzzle;  // the last that compiled

 private:
  void solve_in_time(SearchOptions search, const Countdown& time) {
    if (search.seconds) search.seconds = time.left();
    least.result = puzzle.unsafe_goal ? SolveResult{} : solve(puzzle.model, {}, search);
  }

  void skip(const Diagnostic& refusal) {
    if (least.skipped.empty()) first_refusal_ = refusal;
    if (least.skipped.empty() || least.skipped.back().values.high != least.value - 1)
      least.skipped.push_back({{least.value, least.value}, refusal.message});
    least.skipped.back().values.high = least.value;
  }

  const PuzzleText& text_;
  const Options& options_;
  Diagnostic first_refusal_;
};

}  // namespace

Exit least_command(const PuzzleText& text, const Options& options, Console& console) {
  if (const auto errors = check_number_param(text, options.compile, options.least.param); !errors.empty())
    return console.report(errors);

  LeastSearch search(text, options);
  const Model& model = search.puzzle.model;
  std::vector<Diagnostic> errors;
  const Exit exit = reporting_mistakes(model, console, [&] {
    errors = search.run(SearchScope(options.search_from_now(), console).options(), console);
    return errors.empty() ? write_least(model, search.least, console) : console.report(errors);
  });
  if (exit == Exit::kMistake && errors.empty() && !console.json)
    console.hint("this is with " + search.setting());
  return exit;
}

}  // namespace river::cli
