// What the compiler proved, in words.
#pragma once

#include <string>
#include <vector>

#include "runtime/model/model.h"

namespace river {

// "board[1, 1] … board[3, 3]", or all the names if they are few.
std::string field_list(const Model& model, const std::vector<std::uint32_t>& fields);

// "the sum of twist[URF] … twist[DRB], modulo 3"
std::string checksum_phrase(const Model& model, const Checksum& checksum);

std::vector<std::string> symmetry_phrases(const Model& model, const Symmetry& symmetry);

// One sentence for each fact.
std::vector<std::string> proved_facts(const Model& model);

}  // namespace river
