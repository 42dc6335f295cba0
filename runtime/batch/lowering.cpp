#include "runtime/batch/lowering.h"

#include <algorithm>
#include <bit>
#include <limits>

namespace river {
namespace {

constexpr Range kNarrowRange{std::numeric_limits<std::int32_t>::min(),
                             std::numeric_limits<std::int32_t>::max()};

Code narrow_code(Op op) {
  switch (op) {
    case Op::kAdd: return Code::kAdd;
    case Op::kSub: return Code::kSub;
    case Op::kMul: return Code::kMul;
    case Op::kMin: return Code::kMin;
    case Op::kMax: return Code::kMax;
    case Op::kEqual: return Code::kEqual;
    default: return Code::kLess;
  }
}

}  // namespace

Value Lowering::truth(Node node) {
  lower_cone(node);
  return as(Kind::kMask, node);
}

Value Lowering::narrow(Node node, std::uint32_t shift) {
  lower_cone(node);
  return shift == 0 ? as(Kind::kNarrow, node) : assembler_.emit(Code::kHalf, {as(Kind::kWide, node)}, shift);
}

// In the order that the nodes were made, which keeps few of them alive at once. What a pattern makes
// needless is lowered all the same, and dropped by the Assembler.
void Lowering::lower_cone(Node root) {
  std::vector<Node> fresh;
  const auto meet = [&](Node node) {
    if (graph_[node].op != Op::kConstant && lowered_.try_emplace(node).second) fresh.push_back(node);
  };
  meet(root);
  for (std::size_t next = 0; next < fresh.size();)
    std::ranges::for_each(graph_[fresh[next++]].inputs(), meet);
  std::ranges::sort(fresh);
  for (const Node node : fresh) lowered_[node] = lower(node);
}

Value Lowering::as(Kind kind, Node node) {
  if (const auto number = graph_.constant_value(node)) {
    if (kind == Kind::kWide) return assembler_.wide_constant(*number);
    const Value constant = assembler_.narrow_constant(static_cast<Word>(*number));
    return kind == Kind::kNarrow ? constant : assembler_.emit(Code::kLess, {Value::kZero, constant});
  }
  auto [have, value] = lowered_.at(node);
  if (have == kind) return value;
  const Expression& expression = graph_[node];
  if (expression.op == Op::kField && kind == Kind::kMask) {
    return field_equals(static_cast<std::uint32_t>(expression.number), 1);
  }
  if (have == Kind::kMask) value = assembler_.emit(Code::kCount, {value, Value::kZero});
  if (have == Kind::kWide) value = assembler_.emit(Code::kHalf, {value});
  if (kind == Kind::kMask) return assembler_.emit(Code::kLess, {Value::kZero, value});
  return kind == Kind::kWide ? assembler_.emit(Code::kWiden, {value}) : value;
}

Lowering::Kind Lowering::number_kind(const Expression& expression) const {
  const auto fits = [this](Node node) { return graph_.range(node).within(kNarrowRange); };
  return expression.range.within(kNarrowRange) && std::ranges::all_of(expression.inputs(), fits)
             ? Kind::kNarrow
             : Kind::kWide;
}

Lowering::Lowered Lowering::lower(Node node) {
  const Expression& expression = graph_[node];
  switch (expression.op) {
    case Op::kField: {
      const Placement& field = encoding_.fields[expression.number];
      if (field.size == 2) bit_sums_[node] = {field.pieces[0].word, Word{1} << field.pieces[0].shift};
      return read_field(field);
    }
    case Op::kAdd: return sum(node);
    case Op::kNot:
    case Op::kAnd:
    case Op::kOr: return {Kind::kMask, logic(expression)};
    case Op::kEqual:
    case Op::kLess: return {Kind::kMask, comparison(expression)};
    case Op::kSelect: return selection(expression);
    case Op::kTable: return look_up(expression);
    default: return arithmetic(expression);
  }
}

Lowering::Lowered Lowering::read_field(const Placement& field) {
  const auto read = [this](const Piece& piece) {
    const bool alone = piece.mask() == encoding_.used_bits[piece.word];
    const Word mask = alone ? ~Word{0} : piece.mask() >> piece.shift;
    return assembler_.splice(Value::kZero, assembler_.input(piece.word), 32 - piece.shift, mask);
  };
  if (field.pieces.size() == 1) return {Kind::kNarrow, read(field.pieces[0])};
  Value sum = assembler_.wide_constant(0);
  for (auto piece = field.pieces.rbegin(); piece != field.pieces.rend(); ++piece) {
    sum = wide(Op::kMul, sum, assembler_.wide_constant(std::int64_t{1} << piece->bits));
    sum = wide(Op::kAdd, sum, assembler_.emit(Code::kWiden, {read(*piece)}));
  }
  return {Kind::kWide, sum};
}

// A field that is compared with many constants is read once as one truth for each of its bits. Each
// comparison is then a little logic, on columns a thirty-second of the size.
Value Lowering::field_equals(std::uint32_t field, Word value) {
  const Piece& piece = encoding_.fields[field].pieces[0];
  const Value word = assembler_.input(piece.word);
  if (piece.bits > 2 && ++tests_[field] <= piece.bits / 2) {
    return assembler_.emit(Code::kTest, {word}, piece.mask(), value << piece.shift);
  }
  std::optional<Value> equal;
  for (std::uint32_t bit = piece.bits; bit-- > 0;) {
    const Word place = Word{1} << (piece.shift + bit);
    const Value set = assembler_.emit(Code::kTest, {word}, place, place);
    const bool wanted = (value >> bit & 1) != 0;
    if (equal) {
      equal = assembler_.emit(wanted ? Code::kAnd : Code::kAndNot, {*equal, set});
    } else {
      equal = wanted ? set : assembler_.emit(Code::kNot, {set, set});
    }
  }
  return equal.value_or(Value::kZero);
}

Value Lowering::logic(const Expression& expression) {
  auto [a, b, unused] = expression.operands;
  if (expression.op == Op::kNot) return assembler_.emit(Code::kNot, {as(Kind::kMask, a), as(Kind::kMask, a)});
  Code code = expression.op == Op::kAnd ? Code::kAnd : Code::kOr;
  if (graph_[a].op == Op::kNot) std::swap(a, b);
  if (code == Code::kAnd && graph_[b].op == Op::kNot) {
    code = Code::kAndNot;
    b = graph_[b].operands[0];
  }
  return assembler_.emit(code, {as(Kind::kMask, a), as(Kind::kMask, b)});
}

Value Lowering::comparison(const Expression& expression) {
  const auto [a, b, unused] = expression.operands;
  const Kind kind = number_kind(expression);
  if (kind == Kind::kWide) {
    return assembler_.emit(Code::kWideCompare, {as(kind, a), as(kind, b)}, static_cast<Word>(expression.op));
  }
  if (expression.op == Op::kEqual && graph_[a].op == Op::kField && graph_.range(b).single()) {
    return field_equals(static_cast<std::uint32_t>(graph_[a].number), static_cast<Word>(graph_.range(b).low));
  }
  return assembler_.emit(narrow_code(expression.op), {as(kind, a), as(kind, b)});
}

Lowering::Lowered Lowering::selection(const Expression& expression) {
  const auto [test, then, otherwise] = expression.operands;
  const Value picked = as(Kind::kMask, test);
  if (expression.range.within(kTruth)) {
    const Value yes = assembler_.emit(Code::kAnd, {as(Kind::kMask, then), picked});
    const Value no = assembler_.emit(Code::kAndNot, {as(Kind::kMask, otherwise), picked});
    return {Kind::kMask, assembler_.emit(Code::kOr, {yes, no})};
  }
  const Kind kind = number_kind(expression);
  const Code code = kind == Kind::kWide ? Code::kWideSelect : Code::kSelect;
  return {kind, assembler_.emit(code, {picked, as(kind, then), as(kind, otherwise)})};
}

// A head count is one instruction, however many heads there are.
Lowering::Lowered Lowering::sum(Node node) {
  const auto a = bit_sums_.find(graph_[node].operands[0]);
  const auto b = bit_sums_.find(graph_[node].operands[1]);
  if (a == bit_sums_.end() || b == bit_sums_.end() || a->second.first != b->second.first ||
      (a->second.second & b->second.second) != 0) {
    return arithmetic(graph_[node]);
  }
  const std::uint32_t word = a->second.first;
  const Word bits = a->second.second | b->second.second;
  bit_sums_[node] = {word, bits};
  return {Kind::kNarrow, assembler_.emit(Code::kCountBits, {assembler_.input(word)}, bits)};
}

Lowering::Lowered Lowering::arithmetic(const Expression& expression) {
  const auto [a, b, unused] = expression.operands;
  const Op op = expression.op;
  if (number_kind(expression) == Kind::kNarrow) {
    for (const auto& [counted, rest] : {std::pair{a, b}, std::pair{b, a}}) {
      if (op == Op::kAdd && lowered_.contains(counted) && lowered_.at(counted).kind == Kind::kMask) {
        return {Kind::kNarrow,
                assembler_.emit(Code::kCount, {as(Kind::kMask, counted), as(Kind::kNarrow, rest)})};
      }
    }
    if (op != Op::kDiv && op != Op::kMod) {
      return {Kind::kNarrow, assembler_.emit(narrow_code(op), {as(Kind::kNarrow, a), as(Kind::kNarrow, b)})};
    }
    if (const auto divisor = graph_.constant_value(b); divisor > 0) {
      if (const auto quick = divide(op, a, *divisor)) return {Kind::kNarrow, *quick};
    }
  }
  return {Kind::kWide, wide(op, as(Kind::kWide, a), as(Kind::kWide, b))};
}

// Division by a positive constant, as a mask, a subtraction or a multiplication.
std::optional<Value> Lowering::divide(Op op, Node dividend, std::int64_t divisor) {
  const auto constant = [this](std::int64_t number) {
    return assembler_.narrow_constant(static_cast<Word>(number));
  };
  const auto with = [&](Code code, Value value, std::int64_t number) {
    return number == 0 ? value : assembler_.emit(code, {value, constant(number)});
  };
  const Range range = graph_.range(dividend);
  const std::int64_t wholes = fold(Op::kDiv, range.low, divisor);
  const std::int64_t most = range.high - wholes * divisor;
  if (most > kNarrowRange.high) return std::nullopt;
  const Value value = with(Code::kSub, as(Kind::kNarrow, dividend), wholes * divisor);
  const auto unsigned_divisor = static_cast<Word>(divisor);
  if (op == Op::kMod && std::has_single_bit(unsigned_divisor)) {
    return assembler_.splice(Value::kZero, value, 0, unsigned_divisor - 1);
  }
  if (op == Op::kMod && most < 2 * divisor) {
    return assembler_.emit(Code::kMinUnsigned, {value, with(Code::kSub, value, divisor)});
  }
  for (std::uint32_t shift = 0; shift < 32; ++shift) {
    const std::int64_t scale = std::int64_t{1} << shift;
    const std::int64_t factor = (scale + divisor - 1) / divisor;
    if (factor * most > std::numeric_limits<Word>::max()) break;
    if ((factor * divisor - scale) * most >= scale) continue;
    const Value scaled = factor == 1 ? value : with(Code::kMul, value, factor);
    const Value quotient = assembler_.splice(Value::kZero, scaled, 32 - shift, ~Word{0} >> shift);
    if (op == Op::kDiv) return with(Code::kAdd, quotient, wholes);
    return assembler_.emit(Code::kSub, {value, with(Code::kMul, quotient, divisor)});
  }
  return std::nullopt;
}

Lowering::Lowered Lowering::look_up(const Expression& expression) {
  const Node index = expression.operands[0];
  const std::vector<std::int64_t>& table = graph_.values(expression);
  Value position = as(Kind::kNarrow, index);
  if (!graph_.range(index).within(kNarrowRange)) {
    const Value positive = wide(Op::kMax, as(Kind::kWide, index), assembler_.wide_constant(0));
    position =
        assembler_.emit(Code::kHalf, {wide(Op::kMin, positive, assembler_.wide_constant(std::ssize(table)))});
  } else if (graph_.range(index).low < 0) {
    position = assembler_.emit(Code::kMax, {position, Value::kZero});
  }
  // A table of truths that fits one vector as bits is a shuffle and a shift.
  if (expression.range.within(kTruth) && table.size() > 8 && table.size() <= 8 * 32) {
    std::vector<std::int64_t> words((table.size() + 31) / 32);
    for (std::size_t i = 0; i < table.size(); ++i) words[i / 32] |= table[i] << i % 32;
    position = assembler_.emit(Code::kMinUnsigned,
                               {position, assembler_.narrow_constant(static_cast<Word>(table.size() - 1))});
    const Value word = assembler_.look_up(assembler_.splice(Value::kZero, position, 27, 7), words, false);
    return {Kind::kMask, assembler_.emit(Code::kBit, {word, position})};
  }
  const bool is_wide = !expression.range.within(kNarrowRange);
  return {is_wide ? Kind::kWide : Kind::kNarrow, assembler_.look_up(position, table, is_wide)};
}

}  // namespace river
