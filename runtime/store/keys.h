// Programs that say where a state belongs in a set. They write the key columns of their own input.
#pragma once

#include <optional>

#include "runtime/batch/program.h"
#include "runtime/model/encoding.h"

namespace river {

// 32 well-mixed bits, in the first key column.
Program hash_program(Columns columns);

// A number for each possible state, different for each.
struct Numbering {
  std::uint64_t size = 0;
  std::optional<Program> program;  // none where the packed state is its own number
  std::uint32_t columns = 0;       // the leading columns that hold the state and its number
  std::uint32_t key_column = 0;
  std::uint32_t bit_column = 0;
  int shift = 0;

  BitKeys keys(const Batch& rows) const { return {rows.column(key_column), rows.column(bit_column), shift}; }
};

// Nothing if there are too many possible states for a bitset on any machine that river can address.
std::optional<Numbering> number_states(const Encoding& encoding);

}  // namespace river
