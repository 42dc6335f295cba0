// The one evaluator of the language. With no state it computes constants. With a Graph, the fields read as
// nodes and it builds the Model. With a State they read as constants, and it explains that state.
//
// This class is the machine: names, the state and the writes to it, the conditions under which the current
// expression is reached, and errors. The language itself is in the functions of evaluate.h.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/declarations.h"
#include "compiler/evaluate/errors.h"
#include "compiler/limits.h"
#include "compiler/values/algebra.h"

namespace river::compiling {

// Where a rule is being tested.
struct Place {
  Value here;  // a bank or a boat
  Crossing crossing;
  std::vector<Value> load;  // aboard: how many of each entity

  bool aboard() const { return here.is(Type::kBoat); }
};

// A name bound inside an expression or a move.
struct Local {
  std::string_view name;
  Value value;
  bool is_let = false;
  bool was_read = false;
};

using Writes = std::map<std::uint32_t, Value>;

class Evaluator : public Algebra {
 public:
  explicit Evaluator(const Declarations& declared)
      : Algebra(nullptr, declared.inputs.work.get()), puzzle(declared) {}
  Evaluator(const Declarations& declared, Graph& graph)
      : Algebra(&graph, declared.inputs.work.get()), puzzle(declared) {}
  Evaluator(const Declarations& declared, const State& state)
      : Algebra(nullptr, declared.inputs.work.get()), puzzle(declared), state_(&state) {}

  const Declarations& puzzle;
  const Place* place = nullptr;
  bool probing = false;  // only whether the state is read matters, so that failure needs no words

  struct Seen {
    bool state = false;                   // since begin()
    bool sample = false;                  // in this rehearsal
    std::optional<std::size_t> everyone;  // how many entities there were when it was first read
    Span default_bank;
    std::vector<std::uint32_t> placed;  // the fields of whatever an `at` action has moved
  } seen;

  // Starts a rule, a move or a goal: nothing is written, and nothing has gone wrong.
  void begin();
  // Goes on with the same work in another statement.
  void enter(Closure closure);

  // Names

  Closure closure() const { return closure_; }
  Local* find_local(std::string_view name, std::size_t from = 0);
  std::span<Local> locals() { return std::span(locals_).subspan(frame_); }
  void bind(std::string_view name, Value value, bool is_let = false) {
    locals_.push_back({name, std::move(value), is_let});
  }
  void unbind_to(std::size_t count) { locals_.resize(frame_ + count); }

  // Inside a call, the only locals are the last that were bound, which take the parameters' names.
  void begin_call(const Entry& function, Span call);
  void end_call();
  void leave_calls() {
    while (!calls_.empty()) end_call();
  }

  // The state

  void need_state(Span span);
  Value read(std::uint32_t field);
  void write(std::uint32_t field, Value value);
  Writes take_writes();

  // Runs the actions of one branch where its condition holds. Returns what they wrote, unless the branch
  // is never both taken and finished.
  template <class Body>
  std::optional<Writes> writes_when(const Value& condition, Body&& body) {
    writes_.emplace_back();
    bool finished = false;
    when(condition, [&] { finished = body(); });
    Writes written = std::move(writes_.back());
    writes_.pop_back();
    return finished ? std::optional(std::move(written)) : std::nullopt;
  }

  // Conditions

  // Runs the body as if the condition held, unless it never does.
  // A body that always goes wrong is left where it does, and its result is never needed.
  template <class Body>
  void when(const Value& condition, Body&& body) {
    if (condition.is_true()) {
      body();
    } else if (!condition.is_false()) {
      narrowing([&] {
        narrow(condition);
        body();
      });
    }
  }

  // The same for a body that sets its own condition, and may change it as it goes.
  template <class Body>
  void narrowing(Body&& body) {
    const Mark before = mark();
    conditions_.push_back(Value::of_truth(true));
    try {
      body();
    } catch (const DeadEnd& end) {  // the fault is already recorded
      charge_throw(end.depth - depth_);
    }
    restore(before);
  }
  void narrow(const Value& condition) { conditions_.back() = condition; }

  // The move is possible only if this holds. Returns false if it never does; with a State, keeps the reason.
  template <class Reason>
  bool demand(const Value& condition, Reason&& reason) {
    if (condition.is_true()) return true;
    if (state_ != nullptr) refusal_ = reason();
    guard_ = both(guard_, either(negate(branch()), condition));
    return !condition.is_false() && !guard_.is_false();
  }

  const Value& guard() const { return guard_; }
  const std::optional<std::string>& refusal() const { return refusal_; }

  // Errors

  // Where running what has been evaluated since begin() goes wrong.
  const Value& fault() const { return fault_; }

  // A run-time check. It is an error now if every state would fail it, and otherwise adds to the fault.
  template <class Problem>
  void ensure(const Value& fine, Problem&& problem) {
    if (fine.is_true()) return;
    if (graph_ == nullptr || !seen.state) fail(problem());
    add_fault(fine);
  }

  // Adds the calls, loops and `use` that led here, and throws a Failure.
  [[noreturn]] void fail(Diagnostic diagnostic, Failure::Kind kind = Failure::Kind::kMistake) const;
  // The same for a mistake that no binding or call has a part in.
  [[noreturn]] void fail_plainly(Diagnostic diagnostic) const;
  [[noreturn]] void wrong_type(const Value& value, Span span, std::string_view wanted) const;

  // Checks `show`, `as` or `because` for all states at once. A sample stands in for the text that they
  // build, and their faults are left for the state in which they are shown.
  template <class Body>
  void rehearse(Body&& body) {
    const Value fault = fault_;
    rehearsing_ = true;
    narrowing(body);
    rehearsing_ = false;
    seen.sample = false;
    fault_ = fault;
  }
  bool rehearsing() const { return rehearsing_; }
  bool builds_graph() const { return graph_ != nullptr; }

  // Runs the body, and returns false where it fails.
  template <class Body>
  bool succeeds(Body&& body) {
    if (work_ > kMaxWork) return false;
    const Mark before = mark();
    try {
      body();
      return true;
    } catch (const Failure&) {
      restore(before);
      return false;
    }
  }

  // Limits

  void spend(std::int64_t steps, Span span) {
    if (steps > kMaxWork - work_) too_much_work(span);
    work_ += steps;
  }

  class Deeper {
   public:
    Deeper(Evaluator& evaluator, Span span) : depth_(evaluator.depth_) {
      evaluator.spend(1, span);
      if (depth_ >= kMaxDepth) evaluator.too_deep(span);
      ++depth_;
    }
    Deeper(const Deeper&) = delete;
    Deeper& operator=(const Deeper&) = delete;
    ~Deeper() { --depth_; }

   private:
    int& depth_;
  };

 private:
  struct DeadEnd {
    int depth;
  };

  struct Call {
    Span span;
    const syntax::Def* function;
    Closure caller;
    std::size_t caller_frame;
  };

  struct Mark {
    std::size_t locals;
    std::size_t calls;
    std::size_t conditions;
  };

  Mark mark() const { return {locals_.size(), calls_.size(), conditions_.size()}; }
  void restore(const Mark& before);
  Value branch();
  void add_fault(const Value& fine);
  void charge_throw(int levels) const;
  [[noreturn]] void raise(Diagnostic diagnostic, Failure::Kind kind) const;
  void add_origins(Diagnostic& diagnostic, bool with_bindings) const;
  [[noreturn]] void too_much_work(Span span) const;
  [[noreturn]] void too_deep(Span span) const;

  const State* state_ = nullptr;
  std::vector<Writes> writes_;  // one for each branch that is open

  Closure closure_;
  std::vector<Local> locals_;
  std::size_t frame_ = 0;
  std::vector<Call> calls_;
  int depth_ = 0;

  std::vector<Value> conditions_;
  Value guard_ = Value::of_truth(true);
  Value fault_ = Value::of_truth(false);
  std::optional<std::string> refusal_;
  bool rehearsing_ = false;
};

}  // namespace river::compiling
