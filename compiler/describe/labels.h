// The Model's actions in one state: what they are called, and what happens when they are tried.
// These functions throw a Failure where the puzzle goes wrong.
#pragma once

#include <optional>
#include <string>

#include "compiler/declarations.h"

namespace river::compiling {

std::string label_of(const Declarations& puzzle, const State& before, const Action& action);

// The label of a general move. One that the guard forbids may have none.
std::optional<std::string> label_if_any(const Declarations& puzzle, const State& before, std::uint32_t move);

// The action of this move that has exactly this label, legal or not.
std::optional<Action> action_labelled(const Declarations& puzzle, const State& before, std::uint32_t move,
                                      const std::string& label);

// Why the action is not possible, or nothing if it is.
std::optional<std::string> replay(const Declarations& puzzle, const State& before, const Action& action);

}  // namespace river::compiling
