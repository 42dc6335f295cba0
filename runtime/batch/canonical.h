// Picks one state to stand for all that differ from it only by a symmetry. Interchangeable rows are sorted,
// by Batcher's network. Under a small group, the least of the state's images is taken.
#pragma once

#include <optional>
#include <vector>

#include "runtime/batch/program.h"
#include "runtime/model/model.h"

namespace river {

// A row's fields as one number, by which rows are sorted. Fields count from their base.
Node row_key(Graph& graph, const Encoding& encoding, const Interchangeable::Row& row);

// Throws std::overflow_error past 2^63.
std::uint64_t add_states(std::uint64_t total, __uint128_t more);

class Canonical {
 public:
  Canonical(Graph& graph, const Encoding& encoding, Symmetry found);

  void apply(Machine& machine, const Batch& rows) const;

  // How many states these canonical ones stand for in all.
  std::uint64_t states_alike(Machine& machine, const Batch& rows) const;

  std::size_t instructions() const { return canonical_.instructions.size(); }

  Symmetry symmetry;

 private:
  void compile_sorting(Graph& graph, const Encoding& encoding);
  void compile_least_image(Graph& graph, const Encoding& encoding);

  Program canonical_;
  // A state stands for the product of these factors, each divided by one result of `divisors_`.
  std::vector<Word> factors_;
  Program divisors_;
};

}  // namespace river
