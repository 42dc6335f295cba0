// What an expression gives. A single value takes one of three forms:
//   a constant;
//   a formula: a number or truth that a node of the Graph computes from the state;
//   a pick: one of a set of constants, whose position in the set a node computes.
// Text and names that depend on the state are always picks. A list has a constant length, and items of any
// form. Values never change and share their contents, so they are cheap to copy.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/model/graph.h"

namespace river::compiling {

enum class Type : std::uint8_t {
  kNumber,
  kTruth,
  kText,
  kEntity,
  kBank,
  kBoat,
  kList,
  kPlural,  // `monks at left`: a list of [how many are there, how many exist]
  kCell,    // a field, in the shape of a variable
  kHuge,    // the digits of a count of solutions past 64 bits
};

struct List;
using ListPtr = std::shared_ptr<const List>;

class Value {
 public:
  Value() = default;
  Value(Type type, std::int64_t number) : type_(type), number_(number) {}

  static Value of_number(std::int64_t number) { return {Type::kNumber, number}; }
  static Value of_truth(bool truth) { return {Type::kTruth, truth ? 1 : 0}; }
  static Value of_text(std::string_view text);
  static Value of_list(ListPtr list);
  static Value of_list(std::vector<Value> items);
  static Value of_array(std::vector<Value> items, ListPtr indexes);
  static Value of_range(std::int64_t first, std::int64_t size);
  static Value formula(Type type, Node node);
  static Value pick(Node position, ListPtr set, bool from_variable = false);

  // The same contents: a truth as the number 0 or 1, say.
  Value as(Type type) const;

  Type type() const { return type_; }
  bool is(Type type) const { return type_ == type; }
  bool is_list() const { return type_ == Type::kList; }
  bool is_constant() const { return form_ == Form::kConstant; }
  bool is_pick() const { return form_ == Form::kPick; }
  bool is_true() const { return is_constant() && number_ != 0; }
  bool is_false() const { return is_constant() && number_ == 0; }
  // A pick whose set is the domain of the variable that it was read from.
  bool from_variable() const { return from_variable_; }

  std::int64_t number() const { return number_; }
  // Which entity, bank, boat or field.
  std::uint32_t index() const { return static_cast<std::uint32_t>(number_); }
  Node node() const { return static_cast<Node>(number_); }

  // Short text is kept in the Value itself, so the view lives only as long as this copy.
  std::string_view text() const;
  bool is_ascii() const { return ascii_; }

  // How many items it counts as in a list: 1, and more for a list or a long text.
  std::int64_t weight() const;

  // The items of a list or a plural, or the set of a pick.
  const List& list() const { return *static_cast<const List*>(contents_.get()); }
  ListPtr shared_list() const { return std::static_pointer_cast<const List>(contents_); }

 private:
  enum class Form : std::uint8_t { kConstant, kFormula, kPick };

  Type type_ = Type::kNumber;
  Form form_ = Form::kConstant;  // a list is a formula if any item depends on the state
  bool from_variable_ = false;
  bool ascii_ = false;
  std::uint8_t short_size_ = 0;
  std::int64_t number_ = 0;
  std::shared_ptr<const void> contents_;
};

// A set is a list of different constants of one type, in which `position` is quick. Every range is one.
struct List {
  struct Iterator {
    const List* list;
    std::int64_t at;

    Value operator*() const { return (*list)[at]; }
    void operator++() { ++at; }
    bool operator==(const Iterator&) const = default;
  };

  std::int64_t size = 0;
  std::vector<Value> items;  // empty in a range
  bool is_range = false;
  std::int64_t first = 0;  // of a range

  bool is_array = false;  // a variable or a family, neither joined nor sliced
  ListPtr indexes;        // a set; null for 1..size

  std::vector<std::uint32_t> sorted;  // of a set: its positions, in the order of their items
  int depth = 1;
  std::int64_t weight = 1;  // that of all its items

  Value operator[](std::int64_t at) const { return is_range ? Value::of_number(first + at) : items[at]; }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size}; }

  bool is_set() const { return is_range || !sorted.empty(); }
  Type item_type() const { return is_range ? Type::kNumber : items.front().type(); }
  std::int64_t last() const { return first + (size - 1); }

  // Where a constant of the set's type stands in it, counting from 0.
  std::optional<std::int64_t> position(const Value& item) const;
};

// Orders two single constants of one type.
std::strong_ordering compare_constants(const Value& a, const Value& b);

// Whether two sets, either of which may be null, have the same items in the same order.
bool same_set(const List* a, const List* b);

// About how many steps of evaluation it takes to make a set of these.
std::int64_t set_work(const std::vector<Value>& items);

// The set of some single constants of one type, each where it first stands.
ListPtr make_set(const std::vector<Value>& items);

// The same value; a list whose items allow it becomes a set.
Value with_quick_search(const Value& value);

}  // namespace river::compiling
