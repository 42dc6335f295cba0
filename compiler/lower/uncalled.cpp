#include "compiler/lower/uncalled.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include "compiler/evaluate/evaluate.h"
#include "compiler/evaluate/functions.h"
#include "lang/scan/token.h"

namespace river::compiling {
namespace {

// What these mean depends on where the call is.
constexpr auto kNamesOfCaller = std::to_array<std::string_view>({"here", "from", "to", "boat"});

struct NameChecker {
  Evaluator& in;

  void check(const syntax::ExprPtr& expr) const {
    if (expr) std::visit([&](const auto& node) { check(node, expr->span); }, expr->node);
  }

  void check(const std::vector<syntax::ExprPtr>& items) const {
    for (const syntax::ExprPtr& item : items) check(item);
  }

  void bind(const syntax::Pattern& pattern) const {
    in.bind(pattern.name, {});
    for (const syntax::Pattern& part : pattern.parts) bind(part);
  }

  void check(const syntax::Number&, Span) const {}
  void check(const syntax::Truth&, Span) const {}
  void check(const syntax::Unary& unary, Span) const { check(unary.operand); }
  void check(const syntax::Binary& binary, Span) const { check(std::vector{binary.left, binary.right}); }
  void check(const syntax::List& list, Span) const { check(list.items); }
  void check(const syntax::Attribute& attribute, Span) const { check(attribute.owner); }

  void check(const syntax::Reference& reference, Span span) const {
    in.spend(1, span);
    if (std::ranges::count(kNamesOfCaller, reference.name) > 0 ||
        in.puzzle.attributes.contains(reference.name))
      return;
    look_up(in, reference.name, span);
  }

  void check(const syntax::Text& text, Span) const {
    for (const auto& part : text.parts) {
      if (const auto* inner = std::get_if<syntax::ExprPtr>(&part)) check(*inner);
    }
  }

  void check(const syntax::Conditional& choice, Span) const {
    check(std::vector{choice.condition, choice.then_value, choice.else_value});
  }

  void check(const syntax::Comprehension& comprehension, Span) const {
    const std::size_t bound = in.locals().size();
    for (const syntax::Binding& binding : comprehension.binders.bindings) {
      check(binding.over);
      bind(binding.pattern);
    }
    check(std::vector{comprehension.binders.filter, comprehension.item});
    in.unbind_to(bound);
  }

  void check(const syntax::Call& call, Span span) const {
    in.spend(1, span);
    check_function_name(in, call.function);
    check(call.arguments);
  }

  void check(const syntax::Index& index, Span) const {
    check(index.list);
    check(index.indexes);
  }
};

}  // namespace

void check_uncalled_functions(const Declarations& puzzle, Errors& errors) {
  const Scope& file = puzzle.scopes.front();
  const auto is_choice = [](const syntax::Statement& statement) {
    return std::holds_alternative<syntax::If<syntax::Statement>>(statement.node);
  };
  // A name may be declared only for other values of the params.
  if (file.functions.entries().empty() || std::ranges::any_of(file.body, is_choice)) return;

  std::unordered_map<std::string_view, int> mentions;
  const parsing::Tokens tokens = parsing::scan(*puzzle.inputs.file->source);
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens[at + 1].span.text() == "(") ++mentions[tokens[at].span.text()];
  }
  Evaluator in(puzzle);
  for (const Entry& function : file.functions.entries()) {
    if (function.function == nullptr || mentions[function.name] > 1) continue;
    errors.survives(function.declared.time, [&] {
      in.enter({&file, function.declared.time + 1});
      for (const syntax::Name& parameter : function.function->parameters) in.bind(parameter.text, {});
      NameChecker{in}.check(function.function->body);
    });
  }
}

}  // namespace river::compiling
