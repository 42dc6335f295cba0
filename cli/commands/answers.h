#pragma once

#include <optional>

#include "compiler/compile.h"
#include "runtime/solve/solve.h"

namespace river::cli {

// Whether these can be answered only for a puzzle with a goal.
bool asks_for_solutions(const Expectation::Mentions& mentions);

// Adds to `answers` what is mentioned and not there yet, or says why a search gave up. Sets
// `trusts_estimate` if an answer does. Throws FaultError and EstimateError.
std::optional<Limit> find_answers(const Model& model, const Expectation::Mentions& mentions,
                                  const SearchOptions& options, Answers& answers, bool& trusts_estimate);

}  // namespace river::cli
