#pragma once

#include "runtime/batch/program.h"

namespace river {

// Writes 32 well-mixed bits of each state in one column.
Program hash_program(std::uint32_t words, std::uint32_t column);

// The same, and in the next column a second hash, whose high bits tell apart most states that share the
// first.
Program double_hash_program(std::uint32_t words, std::uint32_t column);

}  // namespace river
