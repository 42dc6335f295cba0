#include "tests/lang/sketch.h"

#include <array>

namespace river {
namespace {

using namespace syntax;  // NOLINT(google-build-using-namespace)

// A node is (head parts…), a vector is [items…], and what is absent is _.
struct Sketcher {
  static std::string node(std::string_view head, const auto&... parts) {
    return "(" + (std::string(head) + ... + (" " + of(parts))) + ")";
  }

  template <class Item>
  static std::string of(const std::vector<Item>& items) {
    std::string text;
    for (const Item& item : items) text += (text.empty() ? "" : " ") + of(item);
    return "[" + text + "]";
  }
  template <class Item>
  static std::string of(const std::optional<Item>& item) {
    return item ? of(*item) : "_";
  }
  template <class... Items>
  static std::string of(const std::variant<Items...>& item) {
    return std::visit([](const auto& each) { return Sketcher::of(each); }, item);
  }
  template <class Item>
  static std::string of(const If<Item>& n) {
    return node("if", n.condition, n.then_body, n.else_body);
  }
  template <class Item>
  static std::string of(const For<Item>& n) {
    return node("for", n.binders, n.body);
  }

  static std::string of(const std::string& piece) { return "'" + piece + "'"; }
  static std::string of(const Name& n) { return n.text; }
  static std::string of(const ExprPtr& n) { return n ? of(n->node) : "_"; }
  static std::string of(const Pattern& n) { return n.parts.empty() ? n.name : of(n.parts); }
  static std::string of(const Binding& n) { return of(n.pattern) + ":" + of(n.over); }
  static std::string of(const Binders& n) { return of(n.bindings) + " " + of(n.filter); }
  static std::string of(const Number& n) { return std::to_string(n.value); }
  static std::string of(const Truth& n) { return n.value ? "#true" : "#false"; }
  static std::string of(const Text& n) { return "text" + of(n.parts); }
  static std::string of(const Reference& n) { return n.name; }
  static std::string of(const Unary& n) { return node(n.op == UnaryOp::kNot ? "not" : "-", n.operand); }
  static std::string of(const Binary& n) { return node(spelling(n.op), n.left, n.right); }
  static std::string of(const Conditional& n) { return node("if", n.condition, n.then_value, n.else_value); }
  static std::string of(const List& n) { return of(n.items); }
  static std::string of(const Comprehension& n) {
    return node(n.bracketed ? "list" : "each", n.item, n.binders);
  }
  static std::string of(const Call& n) { return node("call", n.function, n.arguments); }
  static std::string of(const Index& n) { return node("index", n.list, n.indexes); }
  static std::string of(const Attribute& n) { return node(".", n.owner, n.name); }

  static std::string of(const Action& n) { return of(n.node); }
  static std::string of(const Assign& n) {
    return node(std::array{"=", "+=", "-="}.at(static_cast<std::size_t>(n.op)), n.targets, n.values);
  }
  static std::string of(const Put& n) { return node("put", n.count, n.who, n.bank); }
  static std::string of(const Let& n) { return node("let", n.name, n.value); }
  static std::string of(const Require& n) { return node("require", n.condition); }

  static std::string of(const Statement& n) { return of(n.node); }
  static std::string of(const Setting& n) { return of(n.name) + "=" + of(n.value); }
  static std::string of(const Puzzle& n) { return node("puzzle", n.title); }
  static std::string of(const Param& n) { return node("param", n.name, n.value); }
  static std::string of(const Const& n) { return node("const", n.name, n.value); }
  static std::string of(const Def& n) { return node("def", n.name, n.parameters, n.body); }
  static std::string of(const Use& n) { return node(n.is_path ? "use-file" : "use", n.module, n.arguments); }
  static std::string of(const Dimension& n) { return of(n.name) + ":" + of(n.indexes); }
  static std::string of(const Bank& n) { return of(n.name) + of(n.dimensions); }
  static std::string of(const Banks& n) { return node("banks", n.banks); }
  static std::string of(const Route& n) { return node(n.both_ways ? "<->" : "->", n.from, n.to); }
  static std::string of(const Routes& n) { return node("routes", n.routes); }
  static std::string of(const Entity& n) {
    return node(n.name.text, n.count, n.singular, n.dimensions, n.attributes);
  }
  static std::string of(const Entities& n) { return node("entities", n.entities); }
  static std::string of(const Holds& n) { return node("holds", n.amount, n.attribute); }
  static std::string of(const RowedBy& n) { return node("rowed", n.rowers); }
  static std::string of(const Costs& n) { return node("costs", n.cost); }
  static std::string of(const WaitsOffshore&) { return "waits"; }
  static std::string of(const BoatClause& n) { return of(n.node); }
  static std::string of(const Boat& n) { return node("boat", n.name, n.clauses); }
  static std::string of(const Where& n) {
    if (n.kind == Where::Kind::kOn) return node("on", n.place);
    return std::array{"anywhere", "ashore", "aboard"}.at(static_cast<std::size_t>(n.kind));
  }
  static std::string of(const Conflict& n) {
    return node(n.unless ? "unless" : "when", n.subjects, n.verb, n.objects, n.where, n.condition);
  }
  static std::string of(const Never& n) { return node("never", n.where, n.condition, n.because); }
  static std::string of(const EachCrossing& n) { return node("crossing", n.body); }
  static std::string of(const Var& n) { return node("var", n.name, n.dimensions, n.domain, n.initial); }
  static std::string of(const Move& n) {
    return node("move", n.name, n.binders, n.guard, n.cost, n.label, n.body);
  }
  static std::string of(const Start& n) { return node("start", n.items); }
  static std::string of(const StartAfter& n) { return node("after", n.moves); }
  static std::string of(const Goal& n) { return node("goal", n.condition); }
  static std::string of(const Estimate& n) { return node("estimate", n.bound); }
  static std::string of(const Show& n) { return node("show", n.picture); }
  static std::string of(const Expect& n) { return node("expect", n.condition, n.with); }
};

}  // namespace

std::string sketch(const ExprPtr& expression) { return Sketcher::of(expression); }

std::string sketch(const std::vector<Statement>& statements) {
  const std::string list = Sketcher::of(statements);
  return list.substr(1, list.size() - 2);
}

}  // namespace river
