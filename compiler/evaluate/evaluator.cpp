#include "compiler/evaluate/evaluator.h"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/evaluate/wording.h"

namespace river::compiling {
namespace {

// Of a longer chain of calls, an error shows the innermost and the outermost.
constexpr std::size_t kMostCallsShown = 3;

// Likewise for the names that are bound, and for the loops and modules around it.
constexpr std::size_t kMostLocalsShown = 20;
constexpr std::size_t kMostOriginsShown = 6;

// An exception takes about as long as this many steps of evaluation, for itself and for each level it leaves.
constexpr std::int64_t kThrowWork = 60;

// Comparing this many names is one step.
constexpr std::size_t kLocalsPerStep = 8;

}  // namespace

void Evaluator::begin() {
  writes_.clear();
  conditions_.clear();
  guard_ = Value::of_truth(true);
  fault_ = Value::of_truth(false);
  refusal_.reset();
  place = nullptr;
  rehearsing_ = false;
  seen.state = false;
  seen.sample = false;
}

void Evaluator::enter(Closure closure) {
  closure_ = closure;
  locals_.clear();
  calls_.clear();
  frame_ = 0;
}

Local* Evaluator::find_local(std::string_view name, std::size_t from) {
  charge(static_cast<std::int64_t>((locals_.size() - frame_ - from) / kLocalsPerStep));
  for (std::size_t at = locals_.size(); at > frame_ + from; --at) {
    if (locals_[at - 1].name == name) return &locals_[at - 1];
  }
  return nullptr;
}

void Evaluator::begin_call(const Entry& function, Span call) {
  const std::vector<syntax::Name>& parameters = function.function->parameters;
  calls_.push_back({call, function.function, closure_, frame_});
  closure_ = {function.declared.scope, function.declared.time + 1};
  frame_ = locals_.size() - parameters.size();
  for (std::size_t i = 0; i < parameters.size(); ++i) locals_[frame_ + i].name = parameters[i].text;
}

void Evaluator::end_call() {
  locals_.resize(frame_);
  closure_ = calls_.back().caller;
  frame_ = calls_.back().caller_frame;
  calls_.pop_back();
}

void Evaluator::restore(const Mark& before) {
  while (calls_.size() > before.calls) end_call();
  locals_.resize(before.locals);
  conditions_.resize(before.conditions);
}

void Evaluator::need_state(Span span) {
  if (graph_ != nullptr || state_ != nullptr) return;
  if (probing) raise({}, Failure::Kind::kReadsState);
  fail(error_at(span, "this changes as the puzzle is played, but a constant is needed here")
           .with_help("to name something that changes, use `def`; to allow a move only at times, put `if` "
                      "after its brackets"),
       Failure::Kind::kReadsState);
}

Value Evaluator::read(std::uint32_t field) {
  seen.state = true;
  charge(std::ssize(writes_) / 2);
  for (std::size_t layer = writes_.size(); layer-- > 0;) {
    const auto found = writes_[layer].find(field);
    if (found == writes_[layer].end()) continue;
    // What was copied from another variable has that one's domain, which says nothing of this one's.
    const Value& value = found->second;
    return value.from_variable() ? Value::pick(value.node(), value.shared_list()) : value;
  }
  const ListPtr& domain = puzzle.cells[field].domain;
  if (state_ != nullptr) return (*domain)[(*state_)[field]];
  return decode(domain, wrap(Type::kNumber, graph_->field(field, domain->size)), true);
}

void Evaluator::write(std::uint32_t field, Value value) {
  charge(3);
  if (writes_.empty()) writes_.emplace_back();
  writes_.back().insert_or_assign(field, std::move(value));
}

Writes Evaluator::take_writes() {
  Writes written = writes_.empty() ? Writes() : std::move(writes_.front());
  writes_.clear();
  return written;
}

Value Evaluator::branch() {
  Value taken = Value::of_truth(true);
  charge(std::ssize(conditions_) / 4);
  for (const Value& condition : conditions_) taken = both(taken, condition);
  return taken;
}

void Evaluator::add_fault(const Value& fine) {
  const Value reached = both(guard_, branch());
  fault_ = either(fault_, both(reached, negate(fine)));
  if (fine.is_false()) throw DeadEnd{depth_};
}

void Evaluator::charge_throw(int levels) const { charge(kThrowWork * (2 + levels)); }

void Evaluator::raise(Diagnostic diagnostic, Failure::Kind kind) const {
  charge_throw(depth_);
  charge(std::ssize(diagnostic.place.text) + std::ssize(diagnostic.message) + std::ssize(diagnostic.help));
  for (const Note& note : diagnostic.notes) charge(std::ssize(note.place.text) + std::ssize(note.message));
  throw Failure(std::move(diagnostic), kind);
}

void Evaluator::add_origins(Diagnostic& diagnostic, bool with_bindings) const {
  const Closure statement = calls_.empty() || !with_bindings ? closure_ : calls_.front().caller;
  const std::size_t most_notes = diagnostic.notes.size() + kMostOriginsShown;
  for (const Scope* scope = statement.scope; scope != nullptr; scope = scope->outer) {
    if (diagnostic.notes.size() >= most_notes && scope->outer != &puzzle.scopes.front()) continue;
    if (scope->kind == Scope::Kind::kFile) {
      if (scope->outer != nullptr) diagnostic.with_note("in the module that this line uses", scope->origin);
    } else if (with_bindings && scope->origin.source != nullptr) {
      diagnostic.with_note("while " + bindings_of(puzzle, *scope), scope->origin);
    }
  }
}

void Evaluator::fail(Diagnostic diagnostic, Failure::Kind kind) const {
  std::string bound;
  for (const Local& local : std::span(locals_).last(std::min(locals_.size() - frame_, kMostLocalsShown))) {
    if (local.name.empty() || !local.value.is_constant()) continue;
    bound += fmt::format("{}{} = {}", bound.empty() ? "" : ", ", local.name, abridge(puzzle, local.value));
  }
  if (!bound.empty()) diagnostic.with_note("here " + bound);
  for (std::size_t at = calls_.size(); at-- > 0;) {
    const Call& call = calls_[at];
    const bool repeated = at > 0 && calls_[at - 1].span == call.span;
    if (at == 0 || (!repeated && calls_.size() - at < kMostCallsShown)) {
      diagnostic.with_note(fmt::format("in this call of `{}`", call.function->name.text), call.span);
    }
  }
  add_origins(diagnostic, true);
  raise(std::move(diagnostic), kind);
}

void Evaluator::fail_plainly(Diagnostic diagnostic) const {
  add_origins(diagnostic, false);
  raise(std::move(diagnostic), Failure::Kind::kMistake);
}

void Evaluator::wrong_type(const Value& value, Span span, std::string_view wanted) const {
  Diagnostic error =
      error_at(span, fmt::format("this should be {}, but it is {}", wanted, a_type(value.type())));
  if (value.is_constant() && !value.is(Type::kPlural) && abridge(puzzle, value) != span.text()) {
    error.with_label("it is " + abridge(puzzle, value));
  }
  if (value.is(Type::kPlural) || (value.is(Type::kTruth) && wanted == a_type(Type::kNumber))) {
    error.with_help(fmt::format("to count, write `count({})`", one_line(span)));
  }
  fail(std::move(error));
}

void Evaluator::too_much_work(Span span) const {
  work_ = kMaxWork + 1;
  fail(error_at(span, fmt::format("this puzzle is more work to compile than the limit of {} steps", kMaxWork))
           .with_help("loops are unrolled and functions inlined, for every move, rule and bank"),
       Failure::Kind::kTooMuchWork);
}

void Evaluator::too_deep(Span span) const {
  Diagnostic error = error_at(span, fmt::format("this is nested past the limit of {} levels", kMaxDepth));
  if (!calls_.empty()) {
    error.message = fmt::format("`{}` calls itself without end, or past the limit of {} levels",
                                calls_.back().function->name.text, kMaxDepth);
    error.with_help("a function may call itself only if constants, and not the state, end the recursion");
  }
  fail(std::move(error), Failure::Kind::kFatal);
}

}  // namespace river::compiling
