// A different number for each state that the start might reach, with as few unused numbers as the Model's
// invariants allow. It is a mixed-radix number. Its digits are ranks of permutations and of multisets, and
// runs of the other fields, leaving out those that a checksum gives.
#pragma once

#include <optional>
#include <vector>

#include "runtime/batch/program.h"
#include "runtime/model/encoding.h"
#include "runtime/model/invariants.h"

namespace river {

// Writes each state's number in its key columns.
struct NumberProgram {
  std::optional<Program> program;  // none where the packed state is its own number
  std::uint32_t columns = 0;       // the leading columns that hold the state and its number
  std::uint32_t key_column = 0;
  std::uint32_t bit_column = 0;
  int shift = 0;

  void run(Machine& machine, const Batch& rows) const {
    if (program) machine.run(*program, rows, rows);
  }
  BitKeys keys(const Batch& rows) const { return {rows.column(key_column), rows.column(bit_column), shift}; }
};

class Numbering {
 public:
  // Nothing if the numbers are too many for a bitset on any machine.
  // Invariants are left unused where the packed state is small, unless `tight` asks for them.
  static std::optional<Numbering> of(const Encoding& encoding, const Invariants& invariants, bool tight);

  std::uint64_t size() const { return static_cast<std::uint64_t>(size_); }

  // This builds tables, so it waits until the numbers are needed.
  NumberProgram compile() const;

 private:
  struct Digit {
    enum class Kind : std::uint8_t { kBits, kClosedUp, kPermutation, kMultiset };

    Kind kind = Kind::kBits;
    double radix = 1;
    std::vector<Placement> fields;
    Arrangement arrangement;
  };

  class Compiler;

  void add_field(const Placement& field, bool allow_gaps);

  Encoding encoding_;
  std::vector<Digit> digits_;  // lowest first
  double size_ = 1;
};

}  // namespace river
