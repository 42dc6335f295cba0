// Lower bounds on the cost that is left: the puzzle's own `estimate`, or tables that river builds.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/estimate/pattern_table.h"

namespace river {

// The Model to search with bounds, and where they come from.
struct Guidance {
  // Nothing if there can be no bounds.
  static std::optional<Guidance> of(const Model& model);

  // For a quick solution where there are no bounds: how much of the goal is unmet, which only suggests.
  static Guidance guessed(const Model& model);

  const Model& searched() const { return is_guess ? loose : tokens ? tokens->model : *original; }
  const Model& abstracted() const { return tokens ? tokens->model : loose; }
  std::string description() const;

  // Whether few short ways lead to the same state, so that IDA* loses little by not storing them.
  bool is_tree_like() const;

  // Whether the bounds are likely to be close, so that a search should use them from the first.
  bool is_strong() const {
    return (goals.empty() && !is_guess) || (tokens && (tokens->slides || !tokens->own_places.empty()));
  }

  const Model* original = nullptr;
  bool is_guess = false;
  std::optional<TokenModel> tokens;
  Model loose;  // without tokens: the original less its invariants, which a move with part of its guard
                // hidden can break
  std::vector<State> goals;  // of the searched Model; none where the puzzle has its own estimate
};

class Estimator {
 public:
  static constexpr Word kDead = PatternTable::kDead;

  // The engine's Model must be the one that the Guidance says to search. It starts with small tables.
  Estimator(Engine& engine, const Guidance& guidance);

  // Builds larger tables if that should take less time than meeting this many states; returns whether it did.
  bool grow_for(double states);

  // Each row's bound; kDead or more if no goal can be reached. The rows need room for keys, and the result
  // lasts until the member's next call.
  const Word* bounds(unsigned member, const Batch& rows);
  Word bound_of(const State& state);

  // Keeps, in these columns, the rows whose bound is at most `slack`.
  void sift(unsigned member, Batch& rows, std::int64_t slack, std::span<const std::uint32_t> columns);

  void note_excess(unsigned member, std::int64_t excess);
  bool follows_tokens() const { return guidance_.tokens.has_value(); }

  // The least by which a live row passed its slack, since the last call; nothing if none did.
  std::optional<std::int64_t> take_least_excess();

 private:
  struct alignas(64) Member {
    explicit Member(const Kernels& kernels) : machine(kernels) {}

    Mask mask{};
    Machine machine;
    Rows numbers{2};
    std::optional<std::int64_t> least_excess;
  };

  std::vector<PatternSum> patterns(std::size_t tier) const;
  void build(const std::vector<PatternSum>& sums);
  std::size_t sum_count() const { return own_ ? 1 : sums_.size(); }
  Word* compute(Member& member, std::size_t sum, const Batch& rows) const;

  Engine& engine_;
  const Guidance& guidance_;
  std::optional<Program> own_;
  std::size_t tier_ = 0;
  std::vector<PatternSum> patterns_;
  std::vector<std::vector<std::unique_ptr<PatternTable>>> sums_;
  std::deque<Member> members_;
};

// For checking the tables: each state's bound, or nothing if it is dead. Empty if the Model has no tables.
std::vector<std::optional<std::int64_t>> table_estimates(const Model& model, const std::vector<State>& states,
                                                         const SearchOptions& options);

}  // namespace river
