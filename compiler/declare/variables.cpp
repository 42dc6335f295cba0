// `var`: a cell for each index, with its domain and its start value.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/declare/declarer.h"

namespace river::compiling {
namespace {

// An expression for each cell, which is evaluated only once if it reads none of the indexes.
class PerCell {
 public:
  explicit PerCell(const syntax::Expr& expr) : expr_(expr) {}

  const Value& operator()(Evaluator& in, Callback<Value(const Value&)> finish) {
    if (same_for_all_) return value_;
    for (Local& index : in.locals()) index.was_read = false;
    value_ = finish(evaluate(in, expr_));
    same_for_all_ = std::ranges::none_of(in.locals(), &Local::was_read);
    return value_;
  }

 private:
  const syntax::Expr& expr_;
  Value value_;
  bool same_for_all_ = false;
};

// A start value that is a list is one for the whole array, of which each cell takes its own item.
void set_start_values(Declarer& declarer, const Value& shape, const std::vector<Value>& initials, Span span) {
  Evaluator& in = declarer.in;
  const std::size_t first = declarer.puzzle.cells.size() - initials.size();
  std::vector<Value> items(initials.size());
  const List* spread = nullptr;
  for (std::size_t at = 0; at < initials.size(); ++at) {
    const Value& initial = initials[at];
    if (initial.is_list() && &initial.list() != spread) {
      spread = &initial.list();
      pair_up(in, shape, initial, span, [&](const Value& cells, const Value& item) {
        for_each_leaf(in, cells, span, [&](const Value& cell) { items[cell.index() - first] = item; });
      });
    }
    const Value& value = initial.is_list() ? items[at] : initial;
    const auto field = static_cast<std::uint32_t>(first + at);
    check_fits(in, field, value, span);
    declarer.puzzle.start[field] = declarer.puzzle.cells[field].domain->position(value).value_or(0);
  }
}

}  // namespace

void declare_variable(Declarer& declarer, const syntax::Var& variable) {
  Evaluator& in = declarer.in;
  Declarations& puzzle = declarer.puzzle;
  PerCell domain(*variable.domain);
  PerCell initial(*variable.initial);
  std::vector<Value> initials;

  const auto as_domain = [&](const Value& list) {
    ListPtr set = declarer.set_of(list, variable.domain->span);
    if (set->size == 0)
      in.fail(error_at(variable.domain->span, "this domain is empty, so the variable can have no value"));
    return Value::of_list(std::move(set));
  };
  const Value shape = declarer.over_dimensions(variable.dimensions, [&](const std::string& index) {
    if (puzzle.cells.size() >= kMaxFields) {
      in.fail(error_at(variable.name.span,
                       fmt::format("this makes a state of more than the limit of {} values", kMaxFields)),
              Failure::Kind::kFatal);
    }
    ListPtr set = domain(in, as_domain).shared_list();
    initials.push_back(initial(in, [](const Value& value) { return value; }));
    puzzle.cells.push_back({variable.name.text + index, std::move(set)});
    puzzle.start.push_back(0);
    return Value(Type::kCell, std::ssize(puzzle.cells) - 1);
  });
  set_start_values(declarer, shape, initials, variable.initial->span);
  declarer.declare(variable.name, shape, Entry::Kind::kVariable);
  puzzle.variables.push_back({variable.name.text, shape});
}

}  // namespace river::compiling
