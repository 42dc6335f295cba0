#include "compiler/evaluate/scope.h"

namespace river::compiling {
namespace {

// Up to this many names, comparing with each is quicker than hashing.
constexpr std::size_t kFewNames = 24;

Found find_in(const Scope& scope, Time time, Namespace space, std::string_view name, std::int64_t& scopes) {
  ++scopes;
  const Entry* own = (scope.*space).find(name);
  if (own != nullptr && own->declared.time < time) return {own};
  Found found;
  for (const Scope* module : scope.modules) {
    const Found other = find_in(*module, time, space, name, scopes);
    if (other.entry == nullptr) continue;
    if (found.entry != nullptr) return {found.entry, other.entry};
    found = other;
  }
  return found;
}

void list_names(const Scope& scope, Time time, Namespace space, std::vector<std::string>& names) {
  for (const Entry& entry : (scope.*space).entries()) {
    if (entry.declared.time < time) names.emplace_back(entry.name);
  }
  for (const Scope* module : scope.modules) list_names(*module, time, space, names);
}

const Scope* enclosing(const Scope& scope) {
  return scope.kind == Scope::Kind::kFile ? nullptr : scope.outer;
}

}  // namespace

const Entry* Names::find(std::string_view name) const {
  if (positions_) {
    const auto found = positions_->find(name);
    return found == positions_->end() ? nullptr : &entries_[found->second];
  }
  for (const Entry& entry : entries_) {
    if (entry.name.front() == name.front() && entry.name == name) return &entry;
  }
  return nullptr;
}

void Names::add(Entry entry) {
  entries_.push_back(std::move(entry));
  if (entries_.size() <= kFewNames) return;
  if (!positions_) positions_ = std::make_unique<std::unordered_map<std::string_view, std::size_t>>();
  for (std::size_t at = positions_->size(); at < entries_.size(); ++at)
    positions_->emplace(entries_[at].name, at);
}

Found find_name(Closure closure, Namespace space, std::string_view name) {
  Found found;
  std::int64_t scopes = 0;
  for (const Scope* scope = closure.scope; scope != nullptr && found.entry == nullptr;
       scope = enclosing(*scope)) {
    found = find_in(*scope, closure.time, space, name, scopes);
  }
  return {found.entry, found.rival, scopes};
}

std::vector<const syntax::Name*> names_declared(const syntax::Statement& statement, Namespace space) {
  std::vector<const syntax::Name*> names;
  const auto* node = &statement.node;
  if (space == &Scope::functions) {
    if (const auto* def = std::get_if<syntax::Def>(node)) names.push_back(&def->name);
    return names;
  }
  if (const auto* param = std::get_if<syntax::Param>(node)) names.push_back(&param->name);
  if (const auto* constant = std::get_if<syntax::Const>(node)) names.push_back(&constant->name);
  if (const auto* variable = std::get_if<syntax::Var>(node)) names.push_back(&variable->name);
  if (const auto* boat = std::get_if<syntax::Boat>(node); boat && boat->name) names.push_back(&*boat->name);
  if (const auto* banks = std::get_if<syntax::Banks>(node)) {
    for (const syntax::Bank& bank : banks->banks) names.push_back(&bank.name);
  }
  if (const auto* entities = std::get_if<syntax::Entities>(node)) {
    for (const syntax::Entity& entity : entities->entities) names.push_back(&entity.name);
  }
  return names;
}

const syntax::Name* find_declaration(const Scope& scope, Namespace space, std::string_view name) {
  for (const syntax::Statement& statement : scope.body) {
    for (const syntax::Name* declared : names_declared(statement, space)) {
      if (declared->text == name) return declared;
    }
  }
  return enclosing(scope) != nullptr ? find_declaration(*enclosing(scope), space, name) : nullptr;
}

std::vector<std::string> visible_names(Closure closure, Namespace space) {
  std::vector<std::string> names;
  for (const Scope* scope = closure.scope; scope != nullptr; scope = enclosing(*scope)) {
    list_names(*scope, closure.time, space, names);
  }
  return names;
}

}  // namespace river::compiling
