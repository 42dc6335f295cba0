// Results as JSON. Each function returns one object on one line, with no line end.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/output/explanation.h"
#include "runtime/output/least.h"
#include "runtime/output/trail.h"
#include "runtime/output/why_not.h"
#include "runtime/solve/solve.h"

namespace river::output {

// An error, or an expectation that fails. Parts that are empty or 0 are left out.
struct Problem {
  std::string message;
  std::string file;
  std::int64_t line = 0;
  std::int64_t column = 0;
  std::string help;
  std::string expect;  // the `expect` line
  std::string found;   // the answers that it mentions
};

// What is known of why a puzzle may be unsolvable.
struct Advice {
  std::optional<std::string> unsafe_goal;
  std::vector<std::string> hints;
  std::optional<WhyNot> why;
};

struct TestReport {
  std::uint64_t files = 0;
  std::uint64_t passed = 0;
  std::vector<Problem> failures;
  std::vector<Problem> unknown;  // the search gave up
  std::vector<Problem> errors;
  std::vector<std::string> trusting;  // the files with an answer that trusts an estimate
};

// These three throw TrailError. The last gives a list of steps.
std::string solve_json(const Model& model, const SolveResult& result, const Advice& advice);
std::string least_json(const Model& model, const Least& least);
std::string steps_json(const Model& model, const Path& path);

std::string rings_json(const Model& model, const RingsResult& result);
std::string explain_json(const Model& model, const std::vector<Param>& params, const SearchPlan& plan);
std::string test_json(const TestReport& report);
std::string errors_json(const std::vector<Problem>& errors);
std::string trail_json(const Model& model, const Trail& trail);

// For a command that ran out of memory outside a search.
std::string limit_json(Limit limit, std::optional<std::uint64_t> depth = std::nullopt);

Problem problem_of(const Mistake& mistake);

}  // namespace river::output
