#include "compiler/values/value.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <string>

#include "compiler/limits.h"

namespace river::compiling {
namespace {

std::shared_ptr<List> list_of(std::vector<Value> items) {
  auto list = std::make_shared<List>();
  list->size = std::ssize(items);
  list->weight = 0;
  for (const Value& item : items) {
    list->weight += item.weight();
    if (item.is_list() || item.is(Type::kPlural)) list->depth = std::max(list->depth, item.list().depth + 1);
  }
  list->items = std::move(items);
  return list;
}

std::vector<std::uint32_t> sorted_positions(const std::vector<Value>& items) {
  std::vector<std::uint32_t> positions(items.size());
  std::iota(positions.begin(), positions.end(), 0);
  std::ranges::sort(positions, [&](std::uint32_t a, std::uint32_t b) {
    const auto order = compare_constants(items[a], items[b]);
    return order == 0 ? a < b : order < 0;
  });
  return positions;
}

bool counts_up(const std::vector<Value>& items) {
  const auto breaks = [](const Value& a, const Value& b) {
    return a.number() >= b.number() || a.number() + 1 != b.number();
  };
  return items.front().is(Type::kNumber) && std::ranges::adjacent_find(items, breaks) == items.end();
}

}  // namespace

Value Value::of_text(std::string_view text) {
  Value value(Type::kText, 0);
  value.ascii_ = std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
  if (text.size() > sizeof value.number_) {
    value.contents_ = std::make_shared<const std::string>(text);
  } else if (!text.empty()) {
    value.short_size_ = static_cast<std::uint8_t>(text.size());
    std::memcpy(&value.number_, text.data(), text.size());
  }
  return value;
}

Value Value::of_list(ListPtr list) {
  Value value(Type::kList, 0);
  if (!list->is_set() && !std::ranges::all_of(list->items, &Value::is_constant)) value.form_ = Form::kFormula;
  value.contents_ = std::move(list);
  return value;
}

Value Value::of_list(std::vector<Value> items) { return of_list(list_of(std::move(items))); }

Value Value::of_array(std::vector<Value> items, ListPtr indexes) {
  auto list = list_of(std::move(items));
  list->is_array = true;
  if (indexes && !(indexes->is_range && indexes->first == 1)) list->indexes = std::move(indexes);
  return of_list(std::move(list));
}

Value Value::of_range(std::int64_t first, std::int64_t size) {
  return of_list(std::make_shared<const List>(List{.size = size, .is_range = true, .first = first}));
}

Value Value::formula(Type type, Node node) {
  Value value(type, id(node));
  value.form_ = Form::kFormula;
  return value;
}

Value Value::pick(Node position, ListPtr set, bool from_variable) {
  Value value(set->item_type(), id(position));
  value.form_ = Form::kPick;
  value.from_variable_ = from_variable;
  value.contents_ = std::move(set);
  return value;
}

Value Value::as(Type type) const {
  Value value = *this;
  value.type_ = type;
  return value;
}

std::string_view Value::text() const {
  if (contents_) return *static_cast<const std::string*>(contents_.get());
  return {reinterpret_cast<const char*>(&number_), short_size_};
}

std::int64_t Value::weight() const {
  if (is_list() || is(Type::kPlural)) return 1 + list().weight;
  return is(Type::kText) && is_constant() ? 1 + std::ssize(text()) / kTextBytesPerItem : 1;
}

std::optional<std::int64_t> List::position(const Value& item) const {
  if (is_range) {
    if (size == 0 || item.number() < first || item.number() > last()) return std::nullopt;
    return item.number() - first;
  }
  const auto found = std::ranges::partition_point(
      sorted, [&](std::uint32_t at) { return compare_constants(items[at], item) < 0; });
  if (found == sorted.end() || compare_constants(items[*found], item) != 0) return std::nullopt;
  return *found;
}

std::strong_ordering compare_constants(const Value& a, const Value& b) {
  return a.is(Type::kText) ? a.text() <=> b.text() : a.number() <=> b.number();
}

bool same_set(const List* a, const List* b) {
  if (a == b) return true;
  if (a == nullptr || b == nullptr || a->size != b->size || a->is_range != b->is_range) return false;
  return a->first == b->first && std::ranges::equal(a->items, b->items, [](const Value& x, const Value& y) {
           return x.type() == y.type() && compare_constants(x, y) == 0;
         });
}

std::int64_t set_work(const std::vector<Value>& items) {
  constexpr std::int64_t kNumberWork = 10;
  constexpr std::int64_t kTextWork = 30;
  std::int64_t work = 0;
  for (const Value& item : items) work += item.is(Type::kText) ? kTextWork * item.weight() : kNumberWork;
  return work;
}

ListPtr make_set(const std::vector<Value>& items) {
  if (items.empty()) return Value::of_range(1, 0).shared_list();
  if (counts_up(items)) return Value::of_range(items.front().number(), std::ssize(items)).shared_list();
  std::vector<std::uint32_t> sorted = sorted_positions(items);
  const auto repeats = std::unique(sorted.begin(), sorted.end(), [&](std::uint32_t a, std::uint32_t b) {
    return compare_constants(items[a], items[b]) == 0;
  });
  if (repeats == sorted.end()) {
    auto set = list_of(items);
    set->sorted = std::move(sorted);
    return set;
  }
  sorted.erase(repeats, sorted.end());
  std::ranges::sort(sorted);
  std::vector<Value> different;
  different.reserve(sorted.size());
  for (const std::uint32_t at : sorted) different.push_back(items[at]);
  return make_set(different);
}

Value with_quick_search(const Value& value) {
  if (!value.is_list() || !value.is_constant()) return value;
  const List& list = value.list();
  const auto alike = [&](const Value& item) { return item.is(list.item_type()); };
  if (list.is_set() || list.is_array || list.depth > 1 || !std::ranges::all_of(list.items, alike))
    return value;
  ListPtr set = make_set(list.items);
  return set->size == list.size ? Value::of_list(std::move(set)) : value;
}

}  // namespace river::compiling
