// A pattern database (Culberson and Schaeffer): for each state of an abstraction, its least cost to a goal.
// It takes a byte for each entry, and is filled by searching backwards from the goals.
#pragma once

#include <memory>

#include "runtime/estimate/patterns.h"
#include "runtime/search/engine.h"

namespace river {

class PatternTable {
 public:
  // What a state adds to its bound if no goal can be reached from it. Many of these still fit a Word.
  static constexpr Word kDead = Word{1} << 24;

  // Null if the abstraction's moves cannot be run backwards. Its memory and time count against the engine's.
  static std::unique_ptr<PatternTable> build(Engine& engine, const Model& model, const Pattern& pattern,
                                             const std::vector<State>& goals);

  // Adds each row's entry to `bounds`. The rows need room for keys.
  void add_to(Machine& machine, const Batch& rows, Word* bounds) const;

  // Whether so few of the states that are not dead pass this cost that a look-up would not pay.
  bool seldom_passes(Word cost) const { return cost >= usual_most_; }

 private:
  void sample();
  void fill(Engine& abstract, const std::vector<State>& goals);

  NumberProgram numbers_;
  Word usual_most_ = 0;
  Memory memory_;
  std::span<std::uint8_t> entries_;  // the cost plus 1, or 0 for a dead state
};

}  // namespace river
