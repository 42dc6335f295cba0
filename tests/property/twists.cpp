// Invents puzzles whose pieces carry a twist from place to place, as those of Rubik's cube do.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "tests/property/invented.h"

namespace river::property {
namespace {

// Place i takes the piece at from[i], and twists it by by[i].
struct Turn {
  Position from;
  Position by;
  Number cost = 1;
};

// A position lists the pieces, then their twists.
Position turned(const Position& before, const Turn& turn, Number sides) {
  const std::size_t places = turn.from.size();
  Position after(before.size());
  for (std::size_t i = 0; i < places; ++i) {
    after[i] = before[turn.from[i]];
    after[places + i] = (before[places + turn.from[i]] + turn.by[i]) % sides;
  }
  return after;
}

Turn inverse_of(const Turn& turn, Number sides) {
  Turn back = turn;
  for (Number i = 0; i < std::ssize(turn.from); ++i) {
    back.from[turn.from[i]] = i;
    back.by[turn.from[i]] = (sides - turn.by[i]) % sides;
  }
  return back;
}

// Some places pass their pieces round. If `balanced`, the sum of the twists stays the same.
Turn some_turn(Dice& dice, Number places, Number sides, bool balanced) {
  Turn turn{Position(places), Position(places)};
  std::iota(turn.from.begin(), turn.from.end(), 0);
  Position cycle = turn.from;
  dice.shuffle(cycle);
  cycle.resize(dice.between(2, std::min<Number>(places, 4)));
  for (std::size_t i = 0; i < cycle.size(); ++i) {
    turn.from[cycle[i]] = cycle[(i + 1) % cycle.size()];
    if (i > 0 || !balanced) turn.by[cycle[i]] = dice.between(0, sides - 1);
  }
  if (balanced) turn.by[cycle[0]] = (sides - std::reduce(turn.by.begin(), turn.by.end()) % sides) % sides;
  return turn;
}

// The same turn, seen one place further round or in a mirror, by someone who counts each place's twist from
// another side.
Turn seen_anew(const Turn& turn, const Position& offsets, bool mirrored, Number sides) {
  const Number places = std::ssize(turn.from);
  const auto image = [&](Number place) { return mirrored ? places - 1 - place : (place + 1) % places; };
  Turn seen = turn;
  for (Number i = 0; i < places; ++i) {
    const Number twist = (mirrored ? -1 : 1) * (turn.by[i] - offsets[i] + offsets[turn.from[i]]);
    seen.from[image(i)] = image(turn.from[i]);
    seen.by[image(i)] = (twist + offsets[image(i)] - offsets[image(turn.from[i])] + 4 * sides) % sides;
  }
  return seen;
}

}  // namespace

Invented invent_twists(Dice& dice) {
  const Number places = dice.between(3, 7);
  const Number sides = dice.between(2, 4);
  const Number kinds = dice.one_in(4) ? dice.between(2, places) : places;
  const bool priced = dice.one_in(4);
  const bool balanced = !dice.one_in(3);
  const bool undoable = !dice.one_in(3);
  std::vector<Turn> turns;
  for (Number n = dice.between(2, 3); n > 0; --n) {
    turns.push_back(some_turn(dice, places, sides, balanced));
    if (priced) turns.back().cost = dice.between(0, 3);
    if (undoable) turns.push_back(inverse_of(turns.back(), sides));
  }

  // Tables are looked up under the symmetries of such a puzzle.
  Position offsets(places);
  for (Number& offset : offsets) offset = dice.between(0, sides - 1);
  if (dice.one_in(3)) {
    turns.resize(1);
    while (std::ssize(turns) < places) turns.push_back(seen_anew(turns.back(), offsets, false, sides));
  }
  for (std::size_t t = dice.one_in(3) ? turns.size() : 0; t-- > 0;)
    turns.push_back(seen_anew(turns[t], offsets, true, sides));

  Position goal(2 * places);
  for (Number i = 0; i < places; ++i) goal[places + i] = dice.between(0, sides - 1);
  for (Number i = 0; i < places; ++i) goal[i] = std::min(i, kinds - 1);
  Invented puzzle{.start = goal};
  for (int step = 0; step < 40; ++step) puzzle.start = turned(puzzle.start, dice.pick(turns), sides);
  if (dice.one_in(6)) puzzle.start.back() = (puzzle.start.back() + 1) % sides;

  const auto middle = puzzle.start.begin() + places;
  puzzle.text = fmt::format("var piece[{0}]: 0..{1} = [{2}]\nvar twist[{0}]: 0..{3} = [{4}]\n", places,
                            kinds - 1, fmt::join(puzzle.start.begin(), middle, ", "), sides - 1,
                            fmt::join(middle, puzzle.start.end(), ", "));
  for (std::size_t t = 0; t < turns.size(); ++t) {
    puzzle.text += fmt::format(
        "move t{0} as \"t{0}\" costs {1} {{\n  piece = [piece[i + 1] for i in {2}]\n"
        "  twist = [(twist[{2}[i] + 1] + {3}[i]) % {4} for i in 1..{5}]\n}}\n",
        t, turns[t].cost, turns[t].from, turns[t].by, sides, places);
  }

  // The goal may leave the last twists free.
  const Number asked = dice.one_in(5) ? dice.between(places, 2 * places) : 2 * places;
  for (Number i = 0; i < 2 * places; ++i) {
    puzzle.names.push_back(fmt::format("{}[{}]", i < places ? "piece" : "twist", i % places + 1));
    if (i < asked) puzzle.text += fmt::format("goal {} == {}\n", puzzle.names.back(), goal[i]);
  }
  goal.resize(asked);
  puzzle.is_goal = [goal](const Position& position) {
    return std::equal(goal.begin(), goal.end(), position.begin());
  };
  puzzle.options = [turns, sides](const Position& position) {
    std::vector<Option> found;
    found.reserve(turns.size());
    for (const Turn& turn : turns) {
      found.push_back({fmt::format("t{}", found.size()), turn.cost, turned(position, turn, sides)});
    }
    return found;
  };
  return puzzle;
}

}  // namespace river::property
