// The states met so far, and the way that threads add to them without locks or atomic writes.
// Threads work in turns. First each offers rows, drops those that the set already holds, and sorts the rest
// by owner. Then each inserts the rows that it owns. Beside the one set, this takes a megabyte or two for
// each thread, however large the search.
#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <memory>
#include <vector>

#include "runtime/search/engine.h"
#include "runtime/store/chunk.h"
#include "runtime/store/state_set.h"

namespace river {

// The kind of set that suits a Model.
struct SetChoice {
  std::optional<Numbering> numbering;  // if a bitset can serve
  std::uint64_t bitset_from = 0;       // states, until which a hash set takes less time and room
};

SetChoice choose_set(const Engine& engine, Direction direction);

class Visited {
 public:
  Visited(Engine& engine, Direction direction);

  // Runs `produce(member)`, which calls `offer`, and returns the offered states that were new.
  std::vector<Chunk> admit(bool together, std::size_t items, const std::function<void(unsigned)>& produce);

  // The rows need room for keys, and are spoiled.
  void offer(unsigned member, Batch rows);

  // Outside `admit`: marks the rows that are not in the set. The mask lasts until the member's next call.
  Mask& mark_unknown(unsigned member, const Batch& rows);

  Mask& mark_known(unsigned member, const Batch& rows);

  // Admits stored states, or those that `sift` leaves.
  std::vector<Chunk> admit(const std::vector<Chunk>& states,
                           const std::function<void(unsigned, Batch&)>& sift = {});

  std::uint64_t size() const { return size_; }
  std::optional<double> most_states() const { return most_states_; }

 private:
  struct Outbox {
    std::vector<Rows> batches;
    std::size_t used = 0;
  };

  struct alignas(64) Member {
    Mask mask;
    Machine machine;
    Pile found;
    std::vector<Outbox> outboxes;  // by owner
    std::size_t waiting = 0;
  };

  void send(Member& member, const Batch& rows);
  bool exchange(unsigned member);
  void insert(Member& member, Batch rows, std::optional<Word> owner);
  void move_to_bitset();

  Engine& engine_;
  SetChoice choice_;
  std::unique_ptr<StateSet> set_;
  const HashSet* hash_set_ = nullptr;  // set_, while it is one
  std::deque<Member> members_;
  std::uint64_t size_ = 0;
  std::optional<double> most_states_;
  bool together_ = false;
  alignas(64) std::atomic<bool> exchange_wanted_ = false;
  std::atomic<unsigned> producing_ = 0;
};

}  // namespace river
