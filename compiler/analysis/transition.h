#pragma once

#include <map>
#include <vector>

#include "runtime/model/model.h"

namespace river {

// One case of a move, as the proofs of invariants see it.
struct Transition {
  std::vector<Write> writes;
  std::map<std::uint32_t, std::int64_t> known;  // the fields whose value the guard fixes
};

// It needs the Model's encoding, to leave out the fields that never change.
std::vector<Transition> transitions_of(Model& model);

}  // namespace river
