// What a move's writes do to the words of a packed state.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "runtime/batch/lowering.h"
#include "runtime/model/model.h"

namespace river {

struct WordEffect {
  struct Part {
    Node value;
    std::uint32_t skipped_bits;
    std::uint32_t shift;
    Word mask;
  };

  Edit edit;
  // Bits that come from the same word and go the same distance are moved together.
  std::map<std::pair<std::uint32_t, std::uint32_t>, Word> copies;  // word and rotation, to mask
  // Fields of four bits that come from one word through the same table are looked up together.
  std::map<std::pair<std::uint32_t, std::vector<std::int64_t>>, std::map<std::uint32_t, Word>> tables;
  std::vector<Part> parts;

  bool is_edit() const { return copies.empty() && tables.empty() && parts.empty(); }
  void set(const Graph& graph, const Part& part);
  Value lower(std::uint32_t column, Assembler& assembler, Lowering& lowering) const;
};

// By column. It has one for each word that is written.
using Effect = std::map<std::uint32_t, WordEffect>;

Effect effect_of(const Graph& graph, const Encoding& encoding, std::span<const Write> writes);

// Each word of the state after the writes.
std::vector<Value> lower_state(const Graph& graph, const Encoding& encoding, std::span<const Write> writes,
                               Assembler& assembler, Lowering& lowering);

}  // namespace river
