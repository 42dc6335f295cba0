// `a[i]`, read and assigned to. An array is indexed as a shape, so that only the cells needed are read.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"
#include "text/unicode.h"

namespace river::compiling {
namespace {

using Indexes = std::span<const Access::Index>;

[[gnu::noinline]] Diagnostic outside(Evaluator& in, const Value& whole, const Access::Index& index,
                                     Span base) {
  const std::string name = one_line(base);
  Diagnostic error =
      error_at(index.span, fmt::format("`{}` has no item {}", name, abridge(in.puzzle, index.value)));
  if (whole.list().size == 0) return error.with_help("it is empty");
  const Value indexes =
      whole.list().indexes ? Value::of_list(whole.list().indexes) : Value::of_range(1, whole.list().size);
  return error.with_help("its indexes are " + abridge(in.puzzle, indexes));
}

// Where a single index points in a list, counting from 0.
Value position_in(Evaluator& in, const Value& whole, const Access::Index& index, Span base) {
  const List& list = whole.list();
  const Type type = list.indexes ? list.indexes->item_type() : Type::kNumber;
  if (!index.value.is(type) && list.size > 0) in.wrong_type(index.value, index.span, a_type(type));
  Algebra::Located located{Value(), Value::of_truth(false)};
  if (list.size > 0) {
    located = list.indexes ? in.locate(*list.indexes, index.value)
                           : Algebra::Located{in.apply(Op::kSub, index.value, Value::of_number(1)),
                                              in.within(index.value, {1, list.size})};
  }
  in.ensure(located.found, [&] { return outside(in, whole, index, base); });
  return located.position;
}

[[noreturn]] void not_indexable(Evaluator& in, Type type, Span index) {
  in.fail(
      error_at(index, fmt::format("only a list or text takes an index, and this follows {}", a_type(type))));
}

struct Reader {
  Evaluator& in;
  Span base;

  Value read(const Value& whole, Indexes indexes, bool is_shape) const {
    if (is_shape && (indexes.empty() || !whole.is_list())) return read(load(in, whole, base), indexes, false);
    if (indexes.empty()) return whole;
    const Access::Index& index = indexes.front();
    const Evaluator::Deeper deeper(in, index.span);
    if (whole.is(Type::kText)) return read_text(whole, indexes);
    if (!whole.is_list()) not_indexable(in, whole.type(), index.span);
    if (index.value.is_list()) return read(slice(whole, index, is_shape), indexes.subspan(1), false);

    const List& list = whole.list();
    const Value position = position_in(in, whole, index, base);
    if (list.is_range) return read(in.decode(whole.shared_list(), position), indexes.subspan(1), false);
    if (position.is_constant()) return read(list.items[position.number()], indexes.subspan(1), is_shape);
    if (!is_shape && indexes.size() == 2 && !indexes[1].value.is_list() && is_constant_grid(list)) {
      return read_grid(list, position, indexes[1]);
    }
    return choose(in, position, list.size, base.through(index.span),
                  [&](std::int64_t at) { return read(list.items[at], indexes.subspan(1), is_shape); });
  }

  bool is_constant_grid(const List& rows) const {
    return std::ranges::all_of(rows.items, [&](const Value& row) {
      in.charge(1 + row.weight() / 8);
      return row.is_list() && !row.list().indexes && !row.list().is_range && row.list().size > 0 &&
             row.list().size == rows.items[0].list().size &&
             std::ranges::all_of(row.list().items,
                                 [](const Value& item) { return !item.is_list() && item.is_constant(); });
    });
  }

  // A maze's square is one look-up in one table, not one for each row and then a choice among them.
  [[gnu::noinline]] Value read_grid(const List& rows, const Value& row, const Access::Index& index) const {
    const std::int64_t width = rows.items[0].list().size;
    const Value column = position_in(in, rows.items[0], index, base);
    const Value square = in.apply(Op::kAdd, in.apply(Op::kMul, row, Value::of_number(width)), column);
    return choose(in, square, rows.size * width, base.through(index.span),
                  [&](std::int64_t at) { return rows.items[at / width].list().items[at % width]; });
  }

  [[gnu::noinline]] Value slice(const Value& whole, const Access::Index& index, bool is_shape) const {
    check_list_size(in, index.value.list().size, index.span);
    std::vector<Value> items;
    for (const Value item : index.value.list()) {
      const Access::Index single{item, index.span};
      items.push_back(read(whole, {&single, 1}, is_shape));
    }
    return make_list(in, std::move(items), index.span);
  }

  [[gnu::noinline]] Value read_text(const Value& whole, Indexes indexes) const {
    return for_each_case(in, whole, base, [&](const Value& text) {
      const Value& index = indexes.front().value;
      if (text.is_ascii() && index.is(Type::kNumber) && index.is_constant() && index.number() >= 1 &&
          index.number() <= std::ssize(text.text())) {
        return read(Value::of_text(text.text().substr(index.number() - 1, 1)), indexes.subspan(1), false);
      }
      return read(characters(in, text, base), indexes, false);
    });
  }
};

struct Writer {
  Evaluator& in;
  Span base;
  Span value_span;

  void write(const Value& shape, Indexes indexes, const Value& value) const {
    if (indexes.empty()) return fill(shape, value);
    const Access::Index& index = indexes.front();
    const Evaluator::Deeper deeper(in, index.span);
    if (!shape.is_list()) {
      in.fail(error_at(index.span, fmt::format("`{}` is one value, so it has no items to assign to",
                                               in.puzzle.cells[shape.index()].name)));
    }
    if (index.value.is_list()) return write_slice(shape, indexes, value);
    const Value position = position_in(in, shape, index, base);
    const Range bounds = in.range(position);
    for (std::int64_t at = std::max<std::int64_t>(bounds.low, 0); at <= bounds.high && at < shape.list().size;
         ++at) {
      in.spend(1, index.span);
      const auto then = [&] {
        write(shape.list().items[at], indexes.subspan(1), value);
        return true;
      };
      run_if(in, in.equal(position, Value::of_number(at)), then, [] { return true; });
    }
  }

  void write_slice(const Value& shape, Indexes indexes, const Value& value) const {
    const Access::Index& index = indexes.front();
    if (indexes.size() > 1) {
      // a[list][i] is a[list[i]].
      std::vector<Access::Index> rest(indexes.begin() + 1, indexes.end());
      rest.front().value = Reader{in, index.span}.read(index.value, indexes.subspan(1, 1), false);
      return write(shape, rest, value);
    }
    const List& singles = index.value.list();
    if (value.is_list() && value.list().size != singles.size) {
      in.fail(error_at(value_span, fmt::format("the slice has {}, but the list has {}",
                                               quantity(singles.size, "item"), value.list().size)));
    }
    for (std::int64_t at = 0; at < singles.size; ++at) {
      const Access::Index single{singles[at], index.span};
      write(shape, {&single, 1}, value.is_list() ? value.list()[at] : value);
    }
  }

  void fill(const Value& shape, const Value& value) const {
    pair_up(in, shape, value, value_span, [&](const Value& cells, const Value& item) {
      for_each_leaf(in, cells, base, [&](const Value& cell) {
        check_fits(in, cell.index(), item, value_span);
        in.write(cell.index(), item);
      });
    });
  }
};

}  // namespace

Access access(Evaluator& in, const syntax::Expr& expr) {
  if (const auto* reference = std::get_if<syntax::Reference>(&expr.node)) {
    return {look_up(in, reference->name, expr.span), expr.span};
  }
  const auto* index = std::get_if<syntax::Index>(&expr.node);
  if (index == nullptr) return {{evaluate(in, expr)}, expr.span};
  const Evaluator::Deeper deeper(in, expr.span);
  Access found = access(in, *index->list);
  found.indexes.reserve(found.indexes.size() + index->indexes.size());
  for (const syntax::ExprPtr& item : index->indexes)
    found.indexes.push_back({evaluate(in, *item), item->span});
  return found;
}

Value fetch(Evaluator& in, const Access& access) {
  return Reader{in, access.span}.read(access.base.value, access.indexes, access.base.is_variable);
}

void store(Evaluator& in, const Access& target, const Value& value, Span span) {
  Writer{in, target.span, span}.write(target.base.value, target.indexes, value);
}

Value load(Evaluator& in, const Value& shape, Span span) {
  in.need_state(span);
  if (!shape.is_list()) return in.read(shape.index());
  in.spend(2 * shape.list().size, span);
  std::vector<Value> items;
  items.reserve(shape.list().size);
  for (const Value& part : shape.list().items) items.push_back(load(in, part, span));
  return Value::of_array(std::move(items), shape.list().indexes);
}

void check_fits(Evaluator& in, std::uint32_t field, const Value& value, Span span) {
  const Cell& cell = in.puzzle.cells[field];
  if (!value.is(cell.domain->item_type())) {
    in.fail(error_at(span, fmt::format("`{}` holds {}, but this is {}", cell.name,
                                       a_type(cell.domain->item_type()), a_type(value.type()))));
  }
  in.ensure(in.locate(*cell.domain, value).found, [&] {
    return error_at(span, fmt::format("`{}` cannot be {}", cell.name, abridge(in.puzzle, value)))
        .with_help("its domain is " + abridge(in.puzzle, Value::of_list(cell.domain)));
  });
}

}  // namespace river::compiling
