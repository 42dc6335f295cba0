// sum, min, max, count, all and any: over lists, bindings, crowds and attributes.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"

namespace river::compiling {
namespace {

class Tallier {
 public:
  Tallier(Evaluator& in, Tally kind, Span span) : in_(in), kind_(kind), span_(span) {
    if (kind == Tally::kAll || kind == Tally::kAny) total_ = Value::of_truth(kind == Tally::kAll);
  }

  // `all` and `any` stop early, as `and` and `or` do.
  void add_bindings(const syntax::Comprehension& comprehension) {
    const auto add_each = [&] {
      for_each_binding(in_, comprehension.binders, [&] {
        const Value included = filter_of(in_, comprehension.binders);
        in_.when(included,
                 [&] { add_item(evaluate(in_, *comprehension.item), included, comprehension.item->span); });
        if (!total_.is(Type::kTruth)) return true;
        const Value undecided = kind_ == Tally::kAll ? total_ : in_.negate(total_);
        in_.narrow(undecided);
        return !undecided.is_false();
      });
    };
    in_.narrowing(add_each);
  }

  [[gnu::noinline]] void add_argument(const syntax::Expr& argument, bool alone) {
    const auto* reference = std::get_if<syntax::Reference>(&argument.node);
    if (takes_numbers() && reference != nullptr && means_attribute(reference->name, alone)) {
      return add_attribute(reference->name, argument.span);
    }
    for_each_leaf(in_, evaluate(in_, argument), argument.span, [&](const Value& leaf) {
      if (!takes_numbers() && leaf.is(Type::kEntity)) {
        if (in_.place == nullptr) crowd_needs_place(argument.span);
        add_to_crowd(in_, crowd_, leaf, argument.span);
      } else if (!takes_numbers() && leaf.is(Type::kPlural)) {
        for (const Value pair : leaf.list()) add_heads(pair.list()[0], pair.list()[1]);
      } else {
        add_leaf(leaf, Value::of_truth(true), argument.span);
      }
    });
  }

  [[gnu::noinline]] Value result() {
    if (kind_ == Tally::kMin || kind_ == Tally::kMax) return extreme();
    settle(in_, crowd_);
    for (const Member& member : crowd_) {
      const Value count = Value::of_number(in_.puzzle.entities[member.entity].count);
      add_heads(heads_here(in_, member, span_), in_.select(member.included, count, Value()));
    }
    return total_;
  }

 private:
  struct Candidate {
    Value number;
    Value included;
  };

  bool takes_numbers() const { return kind_ == Tally::kSum || kind_ == Tally::kMin || kind_ == Tally::kMax; }

  // At a place, `max(time)` is the attribute even if the file's list of times has the same name.
  bool means_attribute(const std::string& name, bool alone) const {
    if (!in_.puzzle.attributes.contains(name) || in_.find_local(name) != nullptr) return false;
    if (alone && in_.place != nullptr) return true;
    const Found found = find_name(in_.closure(), &Scope::values, name);
    in_.charge(found.scopes);
    return found.entry == nullptr;
  }

  [[noreturn, gnu::noinline]] void crowd_needs_place(Span argument) const {
    const std::string_view function =
        span_.text().substr(0, span_.text().rfind('(', argument.begin - span_.begin));
    needs_place(in_, span_,
                fmt::format("`{}({} at {})`", function.substr(function.find_first_not_of('(')),
                            one_line(argument), in_.puzzle.banks.front()));
  }

  [[gnu::noinline]] void add_attribute(const std::string& name, Span span) {
    if (in_.place == nullptr) {
      needs_place(in_, span_,
                  fmt::format("`p.{} for p in everyone if p at {}`", name, in_.puzzle.banks.front()));
    }
    in_.spend(std::ssize(in_.puzzle.entities) * attribute_work(in_.puzzle), span);
    for (std::uint32_t entity = 0; entity < in_.puzzle.entities.size(); ++entity) {
      const Value* amount = in_.puzzle.entities[entity].attribute(name);
      if (amount == nullptr) continue;
      if (!amount->is(Type::kNumber)) in_.wrong_type(*amount, span, a_type(Type::kNumber));
      const Value heads = heads_here(in_, {entity, Value::of_truth(true)}, span);
      if (kind_ == Tally::kSum) {
        add_leaf(arithmetic(in_, Op::kMul, heads, *amount, span_), Value::of_truth(true), span);
      } else {
        add_leaf(*amount, in_.positive(heads), span);
      }
    }
  }

  [[gnu::noinline]] void add_item(const Value& item, const Value& included, Span span) {
    const bool empty =
        item.is_list() && item.list().size == 0 && !(in_.place != nullptr && item.list().is_array);
    if (!takes_numbers() && !empty && is_crowd(item))
      return add_leaf(as_condition(in_, item, span), included, span);
    for_each_leaf(in_, item, span, [&](const Value& leaf) { add_leaf(leaf, included, span); });
  }

  void add_heads(const Value& there, const Value& existing) {
    if (kind_ == Tally::kCount) {
      total_ = arithmetic(in_, Op::kAdd, total_, there, span_);
    } else {
      add_leaf(kind_ == Tally::kAll ? in_.equal(there, existing) : in_.positive(there), Value::of_truth(true),
               span_);
    }
  }

  void add_leaf(const Value& leaf, const Value& included, Span span) {
    in_.spend(1, span);
    if (takes_numbers() && !leaf.is(Type::kNumber)) not_a_number(leaf, span);
    const Value item = takes_numbers() ? leaf : as_condition(in_, leaf, span);
    switch (kind_) {
      case Tally::kAll: total_ = in_.both(total_, in_.either(in_.negate(included), item)); break;
      case Tally::kAny: total_ = in_.either(total_, in_.both(included, item)); break;
      case Tally::kCount:
        total_ = arithmetic(in_, Op::kAdd, total_, in_.both(included, item).as(Type::kNumber), span_);
        break;
      case Tally::kSum:
        total_ = arithmetic(in_, Op::kAdd, total_, in_.select(included, item, Value()), span_);
        break;
      default:
        if (!included.is_false()) candidates_.push_back({item, included});
        check_list_size(in_, std::ssize(candidates_), span_);
    }
  }

  [[noreturn, gnu::noinline]] void not_a_number(const Value& leaf, Span span) const {
    Diagnostic error =
        error_at(span, fmt::format("this should give numbers, but it gives {}", a_type(leaf.type())));
    if (kind_ == Tally::kSum && (leaf.is(Type::kTruth) || leaf.is(Type::kEntity) || leaf.is(Type::kPlural))) {
      error.with_help("to count them, write `count` for `sum`");
    }
    in_.fail(std::move(error));
  }

  // One that is left out stands in as a number that cannot win.
  Value extreme() {
    if (candidates_.empty()) return {};
    const Op op = kind_ == Tally::kMin ? Op::kMin : Op::kMax;
    std::int64_t loser = 0;
    for (const Candidate& candidate : candidates_) {
      const Range bounds = in_.range(candidate.number);
      loser = op == Op::kMin ? std::max(loser, bounds.high) : std::min(loser, bounds.low);
    }
    std::optional<Value> best;
    Value any = Value::of_truth(loser == 0);
    for (const Candidate& candidate : candidates_) {
      const Value number = in_.select(candidate.included, candidate.number, Value::of_number(loser));
      best = best ? in_.apply(op, *best, number) : number;
      any = in_.either(any, candidate.included);
    }
    return in_.select(any, best.value_or(Value()), Value());
  }

  Evaluator& in_;
  Tally kind_;
  Span span_;
  Value total_;
  std::vector<Candidate> candidates_;
  Crowd crowd_;
};

}  // namespace

Value tally(Evaluator& in, Tally kind, const syntax::Call& call, Span span) {
  const Evaluator::Deeper deeper(in, span);
  Tallier tallier(in, kind, span);
  for (const syntax::ExprPtr& argument : call.arguments) {
    in.charge(1);
    const auto* comprehension = std::get_if<syntax::Comprehension>(&argument->node);
    if (comprehension != nullptr && !comprehension->bracketed) {
      tallier.add_bindings(*comprehension);
    } else {
      tallier.add_argument(*argument, call.arguments.size() == 1);
    }
  }
  return tallier.result();
}

}  // namespace river::compiling
