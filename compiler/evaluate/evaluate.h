// What the language's expressions and actions mean, on an Evaluator. A Span is where an error would point.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "compiler/evaluate/evaluator.h"

namespace river::compiling {

// A function to call before returning. Unlike std::function it never allocates.
template <class Signature>
class Callback;

template <class Result, class... Arguments>
class Callback<Result(Arguments...)> {
 public:
  template <class Function>
  Callback(const Function& function)  // NOLINT(google-explicit-constructor): stands in for a lambda
      : function_(&function), call_([](const void* called, Arguments... arguments) -> Result {
          return (*static_cast<const Function*>(called))(arguments...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(function_, arguments...); }

 private:
  const void* function_;
  Result (*call_)(const void*, Arguments...);
};

// expressions.cpp

Value evaluate(Evaluator& in, const syntax::Expr& expr);
Value evaluate_as(Evaluator& in, const syntax::Expr& expr, Type type);
Value condition(Evaluator& in, const syntax::Expr& expr);
Value as_condition(Evaluator& in, const Value& value, Span span);

// Calls the body for each binding, whatever the filter, until it returns false.
bool for_each_binding(Evaluator& in, const syntax::Binders& binders, Callback<bool()> body);
Value filter_of(Evaluator& in, const syntax::Binders& binders);

// Text for output; any constant will do.
std::string as_output(Evaluator& in, const Value& value, Span span);
Value make_text(Evaluator& in, std::string_view text, Span span);

// names.cpp

// A name's value; of a variable, its shape.
struct Named {
  Value value;
  bool is_variable = false;
};
Named look_up(Evaluator& in, const std::string& name, Span span);
// As in wording.h, and counted as work.
std::string suggestion(Evaluator& in, std::string_view word, const std::vector<std::string>& candidates);

const Entry* find_declared(Evaluator& in, Namespace space, std::string_view name, Span span);
[[noreturn]] void unknown_function(Evaluator& in, const syntax::Name& name,
                                   std::vector<std::string> built_in);

// operators.cpp

Value binary(Evaluator& in, const syntax::Binary& binary, Span span);
Value arithmetic(Evaluator& in, Op op, const Value& a, const Value& b, Span span);
// `a + b` or `a - b`, on operands of any type.
Value add_or_subtract(Evaluator& in, Op op, const Value& a, Span a_span, const Value& b, Span b_span);
// The index of the first `item` in a list or a text, or 0.
Value find_item(Evaluator& in, const Value& whole, Span whole_span, const Value& item, Span item_span);

// lists.cpp

Value make_list(Evaluator& in, std::vector<Value> items, Span span);
void check_list_size(Evaluator& in, std::int64_t items, Span span);
Value characters(Evaluator& in, const Value& text, Span span);
Value words_in(Evaluator& in, const Value& phrase, Span span);
void for_each_leaf(Evaluator& in, const Value& value, Span span, Callback<void(const Value&)> visit);

// Walks an array together with a nested or flat list of its size.
void pair_up(Evaluator& in, const Value& array, const Value& list, Span span,
             Callback<void(const Value&, const Value&)> visit);

// The option at a position from 0 to count - 1 that may depend on the state.
Value choose(Evaluator& in, const Value& position, std::int64_t count, Span span,
             Callback<Value(std::int64_t)> option);

// A function of a constant, applied to each constant that a pick can be.
Value for_each_case(Evaluator& in, const Value& value, Span span, Callback<Value(const Value&)> function);

// indexing.cpp

// A value, or a variable's shape, with the indexes that follow it.
struct Access {
  struct Index {
    Value value;
    Span span;
  };

  Named base;
  Span span;  // of the base
  std::vector<Index> indexes;
};
Access access(Evaluator& in, const syntax::Expr& expr);
Value fetch(Evaluator& in, const Access& access);
void store(Evaluator& in, const Access& target, const Value& value, Span span);
// The values in the cells of a shape.
Value load(Evaluator& in, const Value& shape, Span span);
void check_fits(Evaluator& in, std::uint32_t field, const Value& value, Span span);

// functions.cpp and tallies.cpp

Value call(Evaluator& in, const syntax::Call& call, Span span);
// Evaluates the arguments of a call of a `def` and enters it; the caller ends the call.
void begin_call(Evaluator& in, const Entry& function, const syntax::Call& call, Span span);

enum class Tally { kSum, kMin, kMax, kCount, kAll, kAny };
Value tally(Evaluator& in, Tally kind, const syntax::Call& call, Span span);

// crowds.cpp

struct Member {
  std::uint32_t entity = 0;
  Value included;  // true, unless a variable holds the entity
};
using Crowd = std::vector<Member>;

bool is_crowd(const Value& value);
void add_to_crowd(Evaluator& in, Crowd& crowd, const Value& value, Span span);
// Leaves each entity once, in the order declared.
void settle(Evaluator& in, Crowd& crowd);

Value heads_at(Evaluator& in, std::uint32_t entity, const Value& bank, Span span);
Value heads_here(Evaluator& in, const Member& member, Span span);
Value count_here(Evaluator& in, const Crowd& crowd, Span span);
Value any_here(Evaluator& in, const Crowd& crowd, Span span);
[[noreturn]] void needs_place(Evaluator& in, Span span, const std::string& on_a_bank);

Value is_at(Evaluator& in, const Value& who, Span who_span, const Value& bank);
Value all_there(Evaluator& in, const Value& plural);
void put(Evaluator& in, const Value& who, Span who_span, const Value& bank);
// Takes some of one entity from a bank to another.
void ferry(Evaluator& in, std::uint32_t entity, const Value& heads, std::uint32_t from, std::uint32_t to);
Value attribute_of(Evaluator& in, const syntax::Attribute& attribute);

// actions.cpp; each returns false where the move is never possible.

bool run_actions(Evaluator& in, std::span<const syntax::Action> actions);
bool run_if(Evaluator& in, const Value& condition, Callback<bool()> then, Callback<bool()> otherwise);
bool require(Evaluator& in, const syntax::Expr& expr);

// reasons.cpp, for one state

// "it needs peg[1] == 2, but peg[1] is 3"
std::string why_false(Evaluator& in, const syntax::Expr& expr);
// "peg[1] is 3 and n is 4", for what the expression reads.
std::string facts_behind(Evaluator& in, const syntax::Expr& expr);

}  // namespace river::compiling
