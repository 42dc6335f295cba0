#include "compiler/values/algebra.h"

#include <algorithm>
#include <bit>

#include "compiler/limits.h"

namespace river::compiling {
namespace {

// About how many steps of evaluation it takes to add a node to a large Graph.
constexpr std::int64_t kNewNodeWork = 20;

// A number that can take more values than this is compared with each item of a set, not looked up.
constexpr std::int64_t kLargestTable = 4096;

// The steps of finding one constant in a set.
std::int64_t search_work(const List& set) {
  return static_cast<std::int64_t>(std::bit_width(set.sorted.size())) / 2;
}

bool is_numeric(const Value& value) { return value.is(Type::kNumber) || value.is(Type::kTruth); }

}  // namespace

Node Algebra::node(const Value& value) {
  work_ += kNewNodeWork * static_cast<std::int64_t>(graph_->size() - nodes_paid_for_) +
           static_cast<std::int64_t>(graph_->work() - building_paid_for_);
  nodes_paid_for_ = graph_->size();
  building_paid_for_ = graph_->work();
  if (value.is_constant()) return graph_->constant(value.number());
  if (!value.is_pick()) return value.node();
  std::vector<std::int64_t> numbers;
  for (const Value item : value.list()) numbers.push_back(item.number());
  return node(table(value.type(), position_of(value), std::move(numbers)));
}

Value Algebra::wrap(Type type, Node node) const {
  const auto known = graph_->constant_value(node);
  return known ? Value(type, *known) : Value::formula(type, node);
}

Range Algebra::range(const Value& value) {
  return value.is_constant() ? Range{value.number(), value.number()} : graph_->range(node(value));
}

Value Algebra::table(Type type, const Value& position, std::vector<std::int64_t> values) {
  work_ += std::ssize(values) / 2;
  return wrap(type, graph_->table(node(position), std::move(values)));
}

Value Algebra::apply(Op op, const Value& a, const Value& b) {
  const Type type = op == Op::kEqual || op == Op::kLess ? Type::kTruth : a.type();
  if (a.is_constant() && b.is_constant()) return {type, fold(op, a.number(), b.number())};
  const Node left = node(a);
  return wrap(type, graph_->apply(op, left, node(b)));
}

Value Algebra::overflow(Op op, const Value& a, const Value& b) {
  if (a.is_constant() && b.is_constant()) return Value::of_truth(overflows(op, a.number(), b.number()));
  const Node left = node(a);
  return wrap(Type::kTruth, graph_->overflow(op, left, node(b)));
}

Value Algebra::both(const Value& a, const Value& b) {
  if (a.is_constant()) return a.is_true() ? b : a;
  return apply(Op::kAnd, a, b);
}

Value Algebra::either(const Value& a, const Value& b) {
  if (a.is_constant()) return a.is_true() ? a : b;
  return apply(Op::kOr, a, b);
}

Value Algebra::negate(const Value& truth) {
  if (truth.is_constant()) return Value::of_truth(truth.is_false());
  return wrap(Type::kTruth, graph_->negate(node(truth)));
}

Value Algebra::within(const Value& number, Range bounds) {
  if (range(number).within(bounds)) return Value::of_truth(true);
  const Value high_enough = at_most(Value::of_number(bounds.low), number);
  return both(high_enough, at_most(number, Value::of_number(bounds.high)));
}

Value Algebra::positive(const Value& number) {
  if (!number.is_pick() && range(number).within(kTruth)) return number.as(Type::kTruth);
  return less(Value::of_number(0), number);
}

Value Algebra::equal(const Value& a, const Value& b) {
  if (a.is_constant()) return b.is_constant() ? Value::of_truth(compare_constants(a, b) == 0) : equal(b, a);
  if (!a.is_pick() || (is_numeric(a) && !b.is_constant() && !(b.is_pick() && &a.list() == &b.list()))) {
    return apply(Op::kEqual, a, b);
  }
  const Located other = locate(a.list(), b);
  return other.found.is_false() ? other.found
                                : both(other.found, apply(Op::kEqual, position_of(a), other.position));
}

// A set that holds all that either value can be; one of their own where that will do.
ListPtr Algebra::common_set(const Value& a, const Value& b) {
  if (a.is_pick() && (b.is_pick() || b.is_constant()) && locate(a.list(), b).found.is_true()) {
    return a.shared_list();
  }
  if (b.is_pick() && (a.is_pick() || a.is_constant()) && locate(b.list(), a).found.is_true()) {
    return b.shared_list();
  }
  if (is_numeric(a)) return nullptr;
  std::vector<Value> items = a.is_pick() ? a.list().items : std::vector{a};
  if (b.is_pick()) {
    items.insert(items.end(), b.list().items.begin(), b.list().items.end());
  } else {
    items.push_back(b);
  }
  return set_of(items);
}

ListPtr Algebra::set_of(const std::vector<Value>& items) {
  work_ += set_work(items);
  return make_set(items);
}

Value Algebra::select(const Value& truth, const Value& then, const Value& otherwise) {
  if (truth.is_constant()) return truth.is_true() ? then : otherwise;
  if (const ListPtr set = common_set(then, otherwise)) {
    const Value first = locate(*set, then).position;
    return decode(set, select(truth, first, locate(*set, otherwise).position),
                  then.from_variable() && otherwise.from_variable());
  }
  const Node first = node(then);
  const Node second = node(otherwise);
  return wrap(then.type(), graph_->select(node(truth), first, second));
}

Value Algebra::look_up(const Value& position, const std::vector<Value>& constants) {
  const ListPtr set = is_numeric(constants.front()) ? nullptr : set_of(constants);
  std::vector<std::int64_t> numbers;
  numbers.reserve(constants.size());
  for (const Value& item : constants)
    numbers.push_back(set ? set->position(item).value_or(0) : item.number());
  if (!set) return table(constants.front().type(), position, std::move(numbers));
  return decode(set, table(Type::kNumber, position, std::move(numbers)));
}

Algebra::Located Algebra::locate(const List& set, const Value& item) {
  if (item.is_constant()) {
    work_ += search_work(set);
    const auto position = set.position(item);
    return {Value::of_number(position.value_or(0)), Value::of_truth(position.has_value())};
  }
  if (set.size == 0) return {Value(), Value::of_truth(false)};
  if (item.is_pick()) return locate_pick(set, position_of(item), item.list());
  if (item.is(Type::kTruth)) {
    const Value truths = Value::of_list({Value::of_truth(false), Value::of_truth(true)});
    return locate_pick(set, item.as(Type::kNumber), truths.list());
  }
  return locate_number(set, item);
}

Algebra::Located Algebra::locate_pick(const List& set, const Value& position, const List& choices) {
  if (&set == &choices) return {position, Value::of_truth(true)};
  std::vector<std::int64_t> positions;
  std::vector<std::int64_t> found;
  work_ += search_work(set) * std::max(choices.size, choices.weight);
  for (const Value choice : choices) {
    const auto at = set.position(choice);
    positions.push_back(at.value_or(0));
    found.push_back(at ? 1 : 0);
  }
  return {table(Type::kNumber, position, std::move(positions)),
          table(Type::kTruth, position, std::move(found))};
}

Algebra::Located Algebra::locate_number(const List& set, const Value& number) {
  if (set.is_range) {
    return {apply(Op::kSub, number, Value::of_number(set.first)), within(number, {set.first, set.last()})};
  }
  const Range bounds = range(number);
  if (!overflows(Op::kSub, bounds.high, bounds.low) && bounds.high - bounds.low < kLargestTable) {
    const Value choices = Value::of_range(bounds.low, bounds.high - bounds.low + 1);
    return locate_pick(set, apply(Op::kSub, number, Value::of_number(bounds.low)), choices.list());
  }
  Located located{Value(), Value::of_truth(false)};
  // Past the limit the result is never used, as the Builder ends by testing it.
  for (std::int64_t at = 0; at < set.size && work_ <= kMaxWork; ++at) {
    const Value hit = equal(number, set[at]);
    located = {select(hit, Value::of_number(at), located.position), either(located.found, hit)};
  }
  return located;
}

Value Algebra::decode(const ListPtr& set, const Value& position, bool from_variable) {
  if (position.is_constant()) return (*set)[std::clamp<std::int64_t>(position.number(), 0, set->size - 1)];
  if (set->is_range) return apply(Op::kAdd, position, Value::of_number(set->first));
  if (set->item_type() == Type::kTruth) return look_up(position, set->items);
  return Value::pick(position.node(), set, from_variable);
}

}  // namespace river::compiling
