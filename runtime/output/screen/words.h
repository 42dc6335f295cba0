// Words that many kinds of result share.
#pragma once

#include <string>
#include <string_view>

#include "runtime/model/model.h"
#include "runtime/output/screen/line.h"
#include "runtime/search/search.h"
#include "text/figures.h"

namespace river::output {

// "crossing" if every move is one, else "move".
std::string_view move_noun(const Model& model);

// Whether some move may cost other than 1.
bool has_costs(const Model& model);

// "ran out of time", to follow "the search".
std::string_view limit_phrase(Limit limit);

// To end a claim that holds only if the puzzle's estimate is a true lower bound; else empty.
std::string_view proviso(bool trusts_estimate);

// Whether the bound of a result that is not known to be best may rest on the puzzle's estimate.
bool bound_trusts_estimate(const Model& model, const SolveResult& result);

// As JSON gives it.
std::string_view proof_name(Proof proof);

// The puzzle's title and a colon, to open a result.
Line headline(const Model& model);

}  // namespace river::output
