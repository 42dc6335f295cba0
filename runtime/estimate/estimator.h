// Lower bounds on the cost that is left: the puzzle's own `estimate`, or tables that river builds.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "runtime/estimate/guidance.h"
#include "runtime/estimate/pattern_table.h"
#include "runtime/estimate/perimeter.h"
#include "runtime/estimate/views.h"

namespace river {

class Estimator {
 public:
  static constexpr Word kDead = PatternTable::kDead;

  // The engine's Model must be the one that the Guidance says to search. It starts with small tables.
  Estimator(Engine& engine, const Guidance& guidance);

  // Lets `sift` use a Perimeter too, if the tables are weak and the puzzle allows one.
  void add_perimeter();
  bool rules_out_start() const { return perimeter_ && perimeter_->rules_out_start(); }

  // After a pass that met this many states, and before one that is to meet `growth` times as many: builds
  // larger tables if that should save time, and returns whether it did. If they do not fit, it keeps the old.
  bool grow_for(double states, double growth);

  // Each row's bound; kDead or more if no goal can be reached. The rows need room for keys, and the result
  // lasts until the member's next call.
  const Word* bounds(unsigned member, const Batch& rows);
  Word bound_of(const State& state);

  // Keeps, in these columns, the rows whose bound may be at most `slack`.
  void sift(unsigned member, Batch& rows, std::int64_t slack, std::span<const std::uint32_t> columns);

  void note_excess(unsigned member, std::int64_t excess);
  bool follows_tokens() const { return guidance_.tokens.has_value(); }

  // The least by which a live row passed its slack, since the last call; nothing if none did.
  std::optional<std::int64_t> take_least_excess();

 private:
  struct alignas(64) Member {
    explicit Member(const Engine& engine) : machine(engine.kernels), seen(engine.packed.columns.cost()) {}

    Mask mask{};
    Machine machine;
    Rows numbers{2};
    Rows seen;
    std::optional<std::int64_t> least_excess;
    std::uint64_t rim_work = 0;  // look-ups that the perimeter's next filter would have spared
  };

  // One bound: a sum of tables, or with none the program's own result.
  struct Gauge {
    std::vector<const PatternTable*> tables;
    std::optional<Program> program;  // before tables, it shows the state through a view
  };

  std::vector<PatternSum> patterns(std::size_t tier) const;
  void build(const std::vector<PatternSum>& patterns);
  Program view_program(const View& view, const PatternSum& sum) const;
  bool grow_tables(double states);
  Word* measure(Member& member, const Gauge& gauge, const Batch& rows) const;

  Engine& engine_;
  const Guidance& guidance_;
  std::vector<View> views_;
  std::size_t tier_ = 0;
  std::vector<PatternSum> patterns_;
  std::vector<std::unique_ptr<PatternTable>> tables_;
  std::vector<Gauge> gauges_;
  std::optional<Perimeter> perimeter_;
  std::deque<Member> members_;
};

// For checking the tables: each state's bound, or nothing if it is dead. Empty if the Model has no tables.
std::vector<std::optional<std::int64_t>> table_estimates(const Model& model, const std::vector<State>& states,
                                                         const SearchOptions& options);

}  // namespace river
