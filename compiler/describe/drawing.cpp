#include "compiler/describe/drawing.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "compiler/evaluate/wording.h"
#include "text/unicode.h"

namespace river::compiling {
namespace {

// In an array, marks make a better picture than the words true and false.
std::string mark_for(const Declarations& puzzle, const Value& value) {
  if (value.is(Type::kTruth)) return value.is_true() ? "#" : ".";
  return display(puzzle, value);
}

// Many cells share a domain, which is measured once.
using DomainWidths = std::unordered_map<const List*, std::size_t>;

std::size_t widest_mark(const Declarations& puzzle, const Value& shape, DomainWidths& measured) {
  std::size_t widest = 0;
  if (shape.is_list()) {
    for (const Value& part : shape.list().items)
      widest = std::max(widest, widest_mark(puzzle, part, measured));
    return widest;
  }
  const List& domain = *puzzle.cells[shape.index()].domain;
  if (const auto known = measured.find(&domain); known != measured.end()) return known->second;
  const std::vector<Value> ends{domain[0], domain[domain.size - 1]};
  for (const Value& value : domain.is_range ? ends : domain.items) {
    widest = std::max(widest, display_width(mark_for(puzzle, value)));
  }
  return measured[&domain] = widest;
}

}  // namespace

Drawing::Drawing(const Declarations& puzzle) : puzzle_(puzzle) {
  DomainWidths measured;
  for (const Variable& variable : puzzle.variables) {
    widths_.push_back(variable.shape.is_list() ? widest_mark(puzzle, variable.shape, measured) : 0);
  }
}

std::vector<std::string> Drawing::lines(const Value& shape, const State& state, std::size_t width) const {
  const auto value_in = [&](const Value& cell) {
    return (*puzzle_.cells[cell.index()].domain)[state[cell.index()]];
  };
  if (!shape.is_list()) return {display(puzzle_, value_in(shape))};
  const List& array = shape.list();
  std::vector<std::string> drawn;
  if (array.depth > 1) {
    for (const Value& part : array.items) {
      if (array.depth > 2 && !drawn.empty()) drawn.emplace_back();
      for (std::string& line : lines(part, state, width)) drawn.push_back(std::move(line));
    }
    return drawn;
  }
  std::string& row = drawn.emplace_back();
  for (std::int64_t at = 0; at < array.size; ++at) {
    if (at > 0) row += ' ';
    if (array.indexes && !array.indexes->is_range) row += display(puzzle_, (*array.indexes)[at]) + ":";
    const Value value = value_in(array.items[at]);
    const std::string mark = mark_for(puzzle_, value);
    const std::string padding(width - display_width(mark), ' ');
    row += value.is(Type::kNumber) ? padding + mark : mark + padding;
  }
  return drawn;
}

std::string Drawing::operator()(const State& state) const {
  std::string text;
  for (std::size_t at = 0; at < puzzle_.variables.size(); ++at) {
    const Variable& variable = puzzle_.variables[at];
    std::string margin = variable.name + " = ";
    for (const std::string& line : lines(variable.shape, state, widths_[at])) {
      if (!text.empty()) text += '\n';
      text += margin + line;
      text.erase(text.find_last_not_of(' ') + 1);
      margin.assign(display_width(margin), ' ');
    }
  }
  return text;
}

}  // namespace river::compiling
