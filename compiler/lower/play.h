// What rules, crossings, moves and goals mean. On a Graph these functions give the Model's nodes, and on
// one State they give reasons, so the two cannot disagree.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/evaluate/evaluate.h"

namespace river::compiling {

// Where a boat that `waits offshore` is, the bank's rules are tested only in the start and in a goal.
enum class Mooring { kExcused, kTested };

// Calls `visit` with each bank that a rule is tested on, or with null for a rule about the whole state.
void for_each_place(const Declarations& puzzle, const Rule& rule, Callback<void(const Place*)> visit);
bool applies_aboard(const Rule& rule, std::uint32_t boat);

// Whether the rule is broken at the evaluator's place.
Value is_broken(Evaluator& in, const Rule& rule, Mooring mooring = Mooring::kTested);

// How it is broken there, in one State: "wolf eats goat on the left bank".
std::string breach(Evaluator& in, const Rule& rule);

struct Breach {
  const Rule* rule;
  std::string reason;
};
// The first rule that a State breaks. A rule that goes wrong fails only if no other is broken.
std::optional<Breach> first_breach(const Declarations& puzzle, const State& state, Mooring mooring);

// These leave the guard and the fault in the evaluator. They give nothing if the move is never possible.
struct Effect {
  Writes writes;
  Value cost;
};
std::optional<Effect> play_crossing(Evaluator& in, Place& aboard);
std::optional<Effect> play_move(Evaluator& in, const Deferred<syntax::Move>& move);

Value is_reached(Evaluator& in, const Deferred<syntax::Expr>& goal);

// The text of a `show` or an `as`.
std::string picture(Evaluator& in, const syntax::Expr& expr, Closure closure);

}  // namespace river::compiling
