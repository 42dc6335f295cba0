// Puzzles made up at random. Each comes as river text and as plain functions that say what the text means.
// The functions use nothing of the compiler or the runtime, so the two can be checked against each other.
#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <utility>
#include <vector>

namespace river::property {

using Number = std::int64_t;

// For each entity how many of it are on each bank, then each boat's bank, then every variable's values.
using Position = std::vector<Number>;

struct Option {
  std::string label;  // empty where the language does not fix it
  Number cost = 1;
  Position next;
};

// Thrown where the language calls for an error at run time.
struct Slip {};

struct Invented {
  std::string text;
  Position start;
  bool safe_start = true;
  bool may_slip = false;
  bool symmetric = false;            // it was made so, and given no flaw
  std::vector<std::string> names{};  // for each value of a position, how the text reads it; optional
  // Those that end in a safe position. They may include moves that change nothing.
  std::function<std::vector<Option>(const Position&)> options;
  std::function<bool(const Position&)> is_goal;
};

// The standard distributions differ between libraries, and a seed must give the same puzzle everywhere.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : engine_(seed) {}

  Number between(Number low, Number high) {
    return low + static_cast<Number>(engine_() % static_cast<std::uint64_t>(high - low + 1));
  }
  bool one_in(Number n) { return between(1, n) == 1; }

  template <class T>
  T pick(const std::vector<T>& items) {
    return items[between(0, std::ssize(items) - 1)];
  }
  template <class T>
  void shuffle(std::vector<T>& items) {
    for (Number i = std::ssize(items) - 1; i > 0; --i) std::swap(items[i], items[between(0, i)]);
  }

 private:
  std::mt19937_64 engine_;
};

Invented invent_crossing(Dice& dice);
Invented invent_arithmetic(Dice& dice);  // any variables, expressions and actions
Invented invent_shuffle(Dice& dice);     // an array whose items only change places
Invented invent_twists(Dice& dice);      // pieces that turn as they change places
Invented invent_sliding(Dice& dice);
Invented invent_warehouse(Dice& dice);  // boxes that can be pushed into dead ends
Invented invent_dials(Dice& dice);
Invented invent_counters(Dice& dice);
Invented invent_pouring(Dice& dice);  // amounts whose sum stays the same

// These are symmetric, or would be but for one flaw.
Invented invent_teams(Dice& dice);  // like entities, couples or triples at a river
Invented invent_tubes(Dice& dice);
Invented invent_robots(Dice& dice);
Invented invent_towers(Dice& dice);  // with spare pegs
Invented invent_board(Dice& dice);   // lamps, pegs or frogs
Invented invent_orbits(Dice& dice);  // any moves and rules, copied by any renamings

}  // namespace river::property
