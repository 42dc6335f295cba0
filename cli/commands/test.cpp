#include <fmt/format.h>

#include <ostream>

#include "cli/commands/answers.h"
#include "cli/commands/commands.h"
#include "cli/session/files.h"
#include "cli/session/search_scope.h"
#include "runtime/output/screen/words.h"

namespace river::cli {
namespace {

using output::Tone;

output::Line test_summary(const output::TestReport& report, Exit exit) {
  std::string text = quantity(report.passed, "expectation") + " passed";
  if (!report.failures.empty()) text += ", " + with_commas(report.failures.size()) + " failed";
  if (!report.unknown.empty()) text += ", " + with_commas(report.unknown.size()) + " could not be checked";
  text += " in " + quantity(report.files, "file");
  if (!report.errors.empty()) text += ", with " + quantity(report.errors.size(), "error");
  return output::Line(text + ".", exit == Exit::kYes ? Tone::kGood : Tone::kBad);
}

Exit write_test_report(const output::TestReport& report, Console& console) {
  const Exit exit = !report.errors.empty()     ? Exit::kMistake
                    : !report.failures.empty() ? Exit::kNo
                    : !report.unknown.empty()  ? Exit::kUnknown
                                               : Exit::kYes;
  if (console.json) {
    console.write_json(output::test_json(report));
  } else {
    console.out.write({test_summary(report, exit)});
  }
  return exit;
}

// Checks one file at a time. Each gets a line as soon as it is done, and under it whatever went wrong.
class Tester {
 public:
  Tester(const Options& options, const Console& console) : options_(options), console_(&console) {}

  void check_file(const std::string& path, std::istream& in) {
    const Tally before = tally();
    ++report_.files;
    std::size_t expectations = 0;
    const auto stopped_here = [&](Limit limit, Console& last) {
      Tester so_far(*this, last);
      so_far.add_finding(so_far.report_.unknown, "the rest of this file could not be checked",
                         {.place = {.file = path}}, fmt::format("river {}", output::limit_phrase(limit)));
      so_far.close_file(path, expectations, before);
      return write_test_report(so_far.report_, last);
    };
    console_->if_stopped(stopped_here);
    try {
      const Compiled puzzle = compile(read_puzzle(path, in), options_.compile);
      add_errors(puzzle.errors);
      expectations = puzzle.ok() ? puzzle.expectations.size() : 0;
      Answers answers;
      for (std::size_t i = 0; i < expectations && !stopped_; ++i) {
        console_->update_if_stopped(stopped_here);
        check_line(puzzle, i, answers);
      }
    } catch (const UsageError& error) {
      add_errors({error.diagnostic});
    }
    close_file(path, expectations, before);
  }

  // Whether time is up, or Ctrl-C was pressed.
  bool stopped() const { return stopped_; }
  const output::TestReport& report() const { return report_; }

 private:
  struct Tally {
    std::size_t passed, failed, unknown, errors;
  };

  Tester(const Tester& other, const Console& console) : Tester(other) { console_ = &console; }

  void close_file(const std::string& path, std::size_t expectations, const Tally& before) {
    if (!console_->json) write_outcome(path, expectations, before);
    if (trusts_estimate_) report_.trusting.push_back(path);
    trusts_estimate_ = false;
    findings_.clear();
    mistakes_.clear();
  }

  Tally tally() const {
    return {report_.passed, report_.failures.size(), report_.unknown.size(), report_.errors.size()};
  }

  // Lines without `with` share their answers.
  void check_line(const Compiled& puzzle, std::size_t index, Answers& shared) {
    if (!puzzle.expectations[index].has_with) return check_subject(puzzle, index, puzzle, shared);
    const Compiled subject = compile_expectation(puzzle, index);
    if (!subject.ok()) return add_errors(subject.errors);
    Answers answers;
    check_subject(puzzle, index, subject, answers);
  }

  void check_subject(const Compiled& puzzle, std::size_t index, const Compiled& subject, Answers& answers) {
    const Expectation& line = puzzle.expectations[index];
    const Model& model = subject.model;
    if (asks_for_solutions(line.mentions) && !model.goal) {
      return add_errors({{.message = "this line is about solutions, but the puzzle has no goal",
                          .place = line.place,
                          .help = "add a `goal` line, or expect only `states` and `rings`"}});
    }

    std::optional<Limit> limit;
    try {
      limit = find_answers(model, line.mentions, SearchScope(options_.search_from_now(), *console_).options(),
                           answers, trusts_estimate_);
    } catch (const FaultError& error) {
      return add_trail(model, line, output::trail_of(model, error.fault));
    } catch (const EstimateError& error) {
      return add_trail(model, line, output::trail_of(model, error));
    } catch (const StrategyError& error) {
      Diagnostic refusal = refusal_of(error);
      refusal.place = line.place;
      return add_errors({refusal});
    }
    if (limit) {
      stopped_ = limit != Limit::kMemory;
      const std::string cause = fmt::format("the search {}", output::limit_phrase(*limit));
      return add_finding(report_.unknown, "this expectation could not be checked", line, cause);
    }

    const Verdict verdict = check_expectation(puzzle, index, subject, answers);
    if (!verdict.errors.empty()) return add_errors(verdict.errors);
    if (!verdict.holds) return add_finding(report_.failures, "this expectation fails", line, verdict.found);
    ++report_.passed;
  }

  void add_trail(const Model& model, const Expectation& line, const output::Trail& trail) {
    report_.errors.push_back(output::problem_of(trail.mistake));
    report_.errors.back().expect = line.text;
    mistakes_ += "\n" + trail_text(model, trail, console_->err.screen);
  }

  void add_errors(const std::vector<Diagnostic>& errors) {
    for (const Diagnostic& error : errors) {
      report_.errors.push_back(problem_of(error));
      mistakes_ += "\n" + render(error, console_->err.screen.colour);
    }
  }

  void add_finding(std::vector<output::Problem>& list, const std::string& message, const Expectation& line,
                   const std::string& found) {
    list.push_back(problem_of(Diagnostic{message, line.place}));
    list.back().expect = line.text;
    list.back().found = found;
    findings_ += "\n" + render(Diagnostic{message, line.place, found}, console_->out.screen.colour);
  }

  void write_outcome(const std::string& path, std::size_t expectations, const Tally& before) const {
    const Tally after = tally();
    output::Line line = after.errors > before.errors     ? output::Line("ERROR", Tone::kBad)
                        : after.failed > before.failed   ? output::Line("FAIL", Tone::kBad)
                        : after.unknown > before.unknown ? output::Line("?", Tone::kBad)
                                                         : output::Line("ok", Tone::kGood);
    line.pad_to(kStatusWidth).add(path);
    if (expectations > 0) {
      line.add(
          fmt::format("  {} of {}", with_commas(after.passed - before.passed), with_commas(expectations)),
          Tone::kFaint);
      line.add(output::proviso(trusts_estimate_), Tone::kFaint);
    } else if (after.errors == before.errors && after.unknown == before.unknown) {
      line.add("  no `expect` lines", Tone::kFaint);
    }
    console_->out.write({line});
    if (!findings_.empty()) console_->out.write(findings_ + "\n");
    console_->out.flush();
    if (!mistakes_.empty()) console_->err.write(mistakes_ + "\n");
  }

  static constexpr std::size_t kStatusWidth = 6;

  const Options& options_;
  const Console* console_;
  output::TestReport report_;
  bool stopped_ = false;
  bool trusts_estimate_ = false;  // some answer for this file does
  std::string findings_;          // of this file, for the results
  std::string mistakes_;          // and for the error stream
};

}  // namespace

Exit test_command(const std::vector<std::string>& paths, std::istream& in, const Options& options,
                  Console& console) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    for (std::string& file : puzzles_under(path)) files.push_back(std::move(file));
  }

  Tester tester(options, console);
  std::size_t checked = 0;
  while (checked < files.size() && !tester.stopped() && console.out.stream)
    tester.check_file(files[checked++], in);
  if (tester.stopped() && checked < files.size())
    console.hint(fmt::format("the run stopped with {} to go", quantity(files.size() - checked, "file")));

  return write_test_report(tester.report(), console);
}

}  // namespace river::cli
