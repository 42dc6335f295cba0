#include "runtime/batch/assembler.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace river {
namespace {

std::size_t line_of(Value value) { return static_cast<std::size_t>(value); }

Area result_area(Code code) {
  if (code <= Code::kBit || code == Code::kWideCompare) return Area::kMask;
  return code < Code::kWiden || code == Code::kHalf ? Area::kNarrow : Area::kWide;
}

// Hands out scratch columns, most recently freed first because those are in cache.
class ColumnPool {
 public:
  explicit ColumnPool(std::array<std::uint32_t, kScratchAreas>& used) : used_(used) {}

  void take(Operand& operand) {
    const auto area = static_cast<std::size_t>(operand.area);
    if (area >= kScratchAreas) return;
    if (free_[area].empty()) free_[area].push_back(used_[area]++);
    operand.index = free_[area].back();
    free_[area].pop_back();
  }

  void give_back(Operand operand) {
    const auto area = static_cast<std::size_t>(operand.area);
    if (area < kScratchAreas) free_[area].push_back(operand.index);
  }

 private:
  std::array<std::uint32_t, kScratchAreas>& used_;
  std::array<std::vector<std::uint32_t>, kScratchAreas> free_;
};

}  // namespace

Assembler::Assembler() { constant_block(0); }

Value Assembler::add(const Line& line) {
  lines_.push_back(line);
  return static_cast<Value>(lines_.size() - 1);
}

Value Assembler::input(std::uint32_t column) {
  const auto [entry, added] = inputs_.try_emplace(column);
  if (added) entry->second = add({{.out = {Area::kInput, column}}});
  return entry->second;
}

Value Assembler::constant_block(std::int64_t pattern) {
  const auto [entry, added] = constants_.try_emplace(pattern);
  if (added) {
    entry->second = add({{.out = {Area::kConstant, static_cast<std::uint32_t>(program_.data.size())}}});
    program_.data.emplace_back().data.fill(pattern);
  }
  return entry->second;
}

Value Assembler::narrow_constant(Word word) {
  return constant_block(static_cast<std::int64_t>(std::uint64_t{word} << 32 | word));
}

Value Assembler::wide_constant(std::int64_t number) { return constant_block(number); }

Value Assembler::emit(Code code, std::array<Value, 3> in, Word x, Word y) {
  const auto [entry, added] = emitted_.try_emplace({code, in, x, y});
  if (added) entry->second = add({{.code = code, .out = {result_area(code)}, .x = x, .y = y}, in, true});
  return entry->second;
}

Value Assembler::splice(Value onto, Value word, std::uint32_t rotation, Word mask) {
  if (mask == 0) return onto;
  if (onto == Value::kZero && rotation % 32 == 0 && mask == ~Word{0}) return word;
  return emit(Code::kSplice, {onto, word}, rotation % 32, mask);
}

template <class Number>
std::uint32_t Assembler::add_table(std::span<const std::int64_t> table) {
  const std::vector<Number> entries(table.begin(), table.end());
  const std::size_t first = program_.data.size();
  const std::size_t bytes = entries.size() * sizeof(Number);
  program_.data.resize(first + (bytes + sizeof(Program::Block) - 1) / sizeof(Program::Block));
  std::memcpy(&program_.data[first], entries.data(), bytes);
  return static_cast<std::uint32_t>(first);
}

Value Assembler::look_up(Value index, std::span<const std::int64_t> table, bool wide) {
  const Code narrow_code = table.size() <= 8 ? Code::kSmallTable : Code::kGather;
  const Code code = wide ? Code::kWideGather : narrow_code;
  const std::uint32_t first = wide ? add_table<std::int64_t>(table) : add_table<std::int32_t>(table);
  const auto last = static_cast<Word>(table.size() - 1);
  return add({{.code = code, .out = {result_area(code)}, .x = last, .table = first}, {index}, true});
}

Value Assembler::look_up_nibbles(Value word, std::span<const std::int64_t> table) {
  return add({{.code = Code::kNibbleTable, .out = {Area::kNarrow}, .table = add_table<std::uint8_t>(table)},
              {word},
              true});
}

Value Assembler::rank(Value low, Value high, const RankPlan& plan) {
  static_assert(sizeof plan <= sizeof(Program::Block));
  const auto block = static_cast<std::uint32_t>(program_.data.size());
  std::memcpy(program_.data.emplace_back().data.data(), &plan, sizeof plan);
  return add({{.code = Code::kRank, .out = {Area::kNarrow}, .table = block}, {low, high}, true});
}

void Assembler::store(std::uint32_t column, Value narrow) {
  add({{.code = Code::kCopy, .out = {Area::kOutput, column}}, {narrow}, true});
}

void Assembler::stop(std::vector<Value> results) {
  for (Value& result : results) {
    if (lines_[line_of(result)].instruction.out.area == Area::kConstant) result = emit(Code::kCopy, {result});
  }
  stops_.emplace_back(lines_.size(), std::move(results));
}

Program Assembler::finish() && {
  std::vector<std::uint32_t> uses(lines_.size());
  for (const auto& [end, results] : stops_) {
    for (const Value result : results) ++uses[line_of(result)];
  }
  for (std::size_t i = lines_.size(); i-- > 0;) {
    Line& line = lines_[i];
    if (uses[i] == 0 && line.instruction.out.area != Area::kOutput) line.runs = false;
    if (!line.runs) continue;
    for (const Value value : line.in) ++uses[line_of(value)];
  }

  ColumnPool pool(program_.scratch);
  const auto read = [&](Value value) {
    const Operand operand = lines_[line_of(value)].instruction.out;
    if (--uses[line_of(value)] == 0) pool.give_back(operand);
    return operand;
  };
  std::size_t begin = 0;
  for (const auto& [end, results] : stops_) {
    // A value that is only stored is computed in place.
    for (std::size_t i = begin; i < end; ++i) {
      const std::size_t source = line_of(lines_[i].in[0]);
      if (lines_[i].instruction.out.area == Area::kOutput && source >= begin && lines_[source].runs &&
          uses[source] == 1) {
        lines_[source].instruction.out = lines_[i].instruction.out;
        lines_[i].runs = false;
      }
    }
    for (; begin < end; ++begin) {
      Line& line = lines_[begin];
      if (!line.runs) continue;
      std::ranges::transform(line.in, line.instruction.in.begin(), read);
      pool.take(line.instruction.out);
      program_.instructions.push_back(line.instruction);
    }
    Program::Stop& stop = program_.stops.emplace_back(Program::Stop{program_.instructions.size()});
    for (const Value result : results) stop.results.push_back(read(result));
  }
  return std::move(program_);
}

}  // namespace river
