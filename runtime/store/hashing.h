#pragma once

#include "runtime/batch/program.h"

namespace river {

// Writes 32 well-mixed bits of each state in its first key column.
Program hash_program(Columns columns);

}  // namespace river
