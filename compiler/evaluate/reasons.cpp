// Why a condition is false in one state: the smallest part that fails, and the values that it reads.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/wording.h"

namespace river::compiling {
namespace {

// More would bury the reason.
constexpr std::size_t kMostFacts = 4;

// Writes an expression with its bindings and indexes filled in, and notes the values of the rest.
class Retelling {
 public:
  explicit Retelling(Evaluator& in) : in_(in) {}

  std::string tell(const syntax::Expr& expr) {
    const std::string text = std::visit([&](const auto& node) { return tell(node, expr); }, expr.node);
    const bool compound =
        std::holds_alternative<syntax::Binary>(expr.node) || std::holds_alternative<syntax::Unary>(expr.node);
    return expr.parenthesised && compound ? "(" + text + ")" : text;
  }

  std::string facts() const { return listing(facts_); }

 private:
  // A part that `and` or `or` skipped may have no value.
  std::optional<Value> value_of(const syntax::Expr& expr) {
    std::optional<Value> value;
    in_.succeeds([&] { value = evaluate(in_, expr); });
    return value;
  }

  std::string filled_in(const std::vector<syntax::ExprPtr>& items) {
    std::string text;
    for (const syntax::ExprPtr& item : items) {
      const auto value =
          std::holds_alternative<syntax::Comprehension>(item->node) ? std::nullopt : value_of(*item);
      const bool single = value && !value->is_list() && !value->is(Type::kPlural);
      text += (text.empty() ? "" : ", ") + (single ? abridge(in_.puzzle, *value) : one_line(item->span));
    }
    return text;
  }

  void add_fact(std::string fact) {
    if (facts_.size() < kMostFacts && std::ranges::find(facts_, fact) == facts_.end()) {
      facts_.push_back(std::move(fact));
    }
  }

  std::string with_fact(std::string text, const syntax::Expr& expr) {
    const auto value = value_of(expr);
    if (!value || value->is(Type::kPlural)) return text;
    const std::string spelt = abridge(in_.puzzle, *value);
    if (spelt != text && !(value->is_list() && is_crowd(*value)))
      add_fact(fmt::format("{} is {}", text, spelt));
    return text;
  }

  template <class Other>
  std::string tell(const Other&, const syntax::Expr& expr) {
    return one_line(expr.span);
  }

  std::string tell(const syntax::Reference& reference, const syntax::Expr& expr) {
    const Local* local = in_.find_local(reference.name);
    const Entry* entry = find_name(in_.closure(), &Scope::values, reference.name).entry;
    if (local != nullptr && !local->is_let) return abridge(in_.puzzle, local->value);
    if (local == nullptr && entry != nullptr && entry->kind == Entry::Kind::kBinding) {
      return abridge(in_.puzzle, entry->value);
    }
    return with_fact(reference.name, expr);
  }

  std::string tell(const syntax::Unary& unary, const syntax::Expr&) {
    return (unary.op == syntax::UnaryOp::kNot ? "not " : "-") + tell(*unary.operand);
  }

  std::string tell(const syntax::Binary& binary, const syntax::Expr&) {
    const std::string left = tell(*binary.left);
    if (binary.op == syntax::BinaryOp::kAt) add_whereabouts(*binary.left);
    const std::string_view space = binary.op == syntax::BinaryOp::kRange ? "" : " ";
    return fmt::format("{}{}{}{}{}", left, space, syntax::spelling(binary.op), space, tell(*binary.right));
  }

  std::string tell(const syntax::Index& index, const syntax::Expr& expr) {
    return with_fact(fmt::format("{}[{}]", one_line(index.list->span), filled_in(index.indexes)), expr);
  }

  std::string tell(const syntax::Call& call, const syntax::Expr& expr) {
    return with_fact(fmt::format("{}({})", call.function.text, filled_in(call.arguments)), expr);
  }

  std::string tell(const syntax::Attribute& attribute, const syntax::Expr& expr) {
    return with_fact(tell(*attribute.owner) + "." + attribute.name.text, expr);
  }

  void add_whereabouts(const syntax::Expr& who) {
    const auto one = value_of(who);
    for (std::size_t at = 0; one && at < in_.puzzle.banks.size(); ++at) {
      const Value bank(Type::kBank, static_cast<std::int64_t>(at));
      Value there;
      in_.succeeds([&] { there = is_at(in_, *one, who.span, bank); });
      if (there.is(Type::kTruth) && there.is_true()) {
        add_fact(fmt::format("{} is {}", display(in_.puzzle, *one), at_place(in_.puzzle, bank)));
      }
    }
  }

  Evaluator& in_;
  std::vector<std::string> facts_;
};

std::optional<std::string> why_call_is_false(Evaluator& in, const syntax::Call& call, Span span) {
  std::optional<std::string> reason;
  if (const Entry* function = find_declared(in, &Scope::functions, call.function.text, span)) {
    begin_call(in, *function, call, span);
    reason = why_false(in, *function->function->body);
    in.end_call();
    return reason;
  }
  const auto* each =
      call.arguments.size() == 1 ? std::get_if<syntax::Comprehension>(&call.arguments[0]->node) : nullptr;
  if (call.function.text != "all" || each == nullptr) return std::nullopt;
  for_each_binding(in, each->binders, [&] {
    if (filter_of(in, each->binders).is_false()) return true;
    const Value item = evaluate(in, *each->item);
    if (item.is(Type::kTruth) && item.is_false()) reason = why_false(in, *each->item);
    return !reason;
  });
  return reason;
}

}  // namespace

std::string why_false(Evaluator& in, const syntax::Expr& expr) {
  const Evaluator::Deeper deeper(in, expr.span);
  if (const auto* both = std::get_if<syntax::Binary>(&expr.node);
      both && both->op == syntax::BinaryOp::kAnd) {
    return why_false(in, condition(in, *both->left).is_false() ? *both->left : *both->right);
  }
  if (const auto* call = std::get_if<syntax::Call>(&expr.node)) {
    if (auto reason = why_call_is_false(in, *call, expr.span)) return *reason;
  }
  Retelling retelling(in);
  const std::string needed = retelling.tell(expr);
  const std::string facts = retelling.facts();
  return facts.empty() ? "it needs " + needed : fmt::format("it needs {}, but {}", needed, facts);
}

std::string facts_behind(Evaluator& in, const syntax::Expr& expr) {
  Retelling retelling(in);
  retelling.tell(expr);
  return retelling.facts();
}

}  // namespace river::compiling
