// Turns Graph nodes into instructions on packed states, each in the narrowest column that its range allows.
// A field's node stands for what its pieces hold: the Placement's base is not added.
#pragma once

#include <optional>
#include <unordered_map>

#include "runtime/batch/assembler.h"
#include "runtime/model/encoding.h"
#include "runtime/model/graph.h"

namespace river {

class Lowering {
 public:
  Lowering(const Graph& graph, const Encoding& encoding, Assembler& assembler)
      : graph_(graph), encoding_(encoding), assembler_(assembler) {}

  Value truth(Node node);

  // The node's 32 bits from `shift` up.
  Value narrow(Node node, std::uint32_t shift = 0);

  // Makes a field's node stand for a narrow value that was computed some other way.
  void bind(Node field, Value value) { lowered_[field] = {Kind::kNarrow, value}; }

 private:
  enum class Kind : std::uint8_t { kMask, kNarrow, kWide };
  struct Lowered {
    Kind kind;
    Value value;
  };

  void lower_cone(Node root);
  Lowered lower(Node node);
  Value as(Kind kind, Node node);
  Kind number_kind(const Expression& expression) const;
  Lowered read_field(const Placement& field);
  Value field_equals(std::uint32_t field, Word value);
  Value logic(const Expression& expression);
  Value comparison(const Expression& expression);
  Lowered selection(const Expression& expression);
  Lowered sum(Node node);
  Lowered arithmetic(const Expression& expression);
  std::optional<Value> divide(Op op, Node dividend, std::int64_t divisor);
  Lowered look_up(const Expression& expression);
  Value wide(Op op, Value a, Value b) { return assembler_.emit(Code::kWide, {a, b}, static_cast<Word>(op)); }

  const Graph& graph_;
  const Encoding& encoding_;
  Assembler& assembler_;
  std::unordered_map<Node, Lowered> lowered_;
  std::unordered_map<Node, std::pair<std::uint32_t, Word>>
      bit_sums_;                                            // nodes that count some bits of one word
  std::unordered_map<std::uint32_t, std::uint32_t> tests_;  // by field
};

}  // namespace river
