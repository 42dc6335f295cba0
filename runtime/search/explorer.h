// Goes outwards from the start, a layer at a time. A layer holds the states whose best way from the start
// has one cost and one number of moves. Where costs are ignored or all the same, the layers are the rings.
// Otherwise this is Dijkstra's method with a bucket for each layer, taken by cost and then by moves.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "runtime/batch/expander.h"
#include "runtime/search/engine.h"
#include "runtime/search/visited.h"

namespace river {

struct Depth {
  std::int64_t cost = 0;
  std::uint64_t moves = 0;

  auto operator<=>(const Depth&) const = default;
};

struct Layer {
  Depth depth;
  std::vector<Chunk> chunks;
  std::uint64_t states = 0;
};

class Explorer {
 public:
  struct Way {
    bool by_cost = false;
    bool keep_layers = false;  // paths are traced through the kept layers
    Direction direction = Direction::kForward;
  };

  Explorer(Engine& engine, Way way) : Explorer(engine, way, {engine.model.start}) {}
  Explorer(Engine& engine, Way way, const std::vector<State>& first_layer);

  // Drops some of the states that are about to be added at this cost. They have room for keys.
  using Sieve = std::function<void(unsigned member, Batch& states, std::int64_t cost)>;
  void sift_with(Sieve sieve) { sieve_ = std::move(sieve); }

  // From now on, adds only states that are in this set, or with null any.
  void confine_to(Visited* states);

  // Goes on from only these states of the last layer.
  void replace_last(std::vector<Chunk> kept) {
    layers_.back() = {last().depth, std::move(kept)};
    layers_.back().states = states_in(last().chunks);
  }

  Visited& visited() { return visited_; }

  // Whether the other has met any state of the last layer.
  bool meets(Explorer& other);

  // Adds a layer, or returns false if all states have been met. Throws BatchFault if a move from the last
  // layer faults, and OutOfBudget.
  bool advance();

  // The same where all moves cost the same, but it stops as soon as it has some of the layer: the same part
  // on every run.
  bool advance_a_little();

  // The goal states of the last layer. Throws BatchFault.
  std::vector<Chunk> goals();

  // What each move adds to the cost, unless that varies.
  std::optional<std::int64_t> step_cost() const { return way_.by_cost ? engine_.packed.same_cost : 1; }

  const Layer& last() const { return layers_.back(); }
  const std::deque<Layer>& layers() const { return layers_; }

  std::uint64_t stored() const { return visited_.size(); }

 private:
  struct Member {
    Member(Explorer& explorer, unsigned number);

    Expander expander;
    Machine machine;
    Rows rows;
    Pile goals;
    std::map<std::int64_t, Pile> by_cost;
  };

  void receive(unsigned member, Rows& successors);

  Rows& with_room_for_keys(unsigned member, const Batch& states);
  void expand(unsigned member, std::span<const Batch> shares);
  void queue_successors();
  bool add_layer(Depth depth, std::vector<Chunk> chunks);
  bool add_successors(std::span<const Batch> shares);
  void report() const;

  Engine& engine_;
  Way way_;
  Expansion expansion_;
  BatchCondition goal_;
  Visited visited_;
  Sieve sieve_;
  std::deque<Member> members_;
  std::deque<Layer> layers_;
  std::map<Depth, std::vector<Chunk>> queue_;
};

}  // namespace river
