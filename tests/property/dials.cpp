// Puzzles that keep a sum or a remainder, or very nearly do.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "tests/property/invented.h"

namespace river::property {

// Each move rearranges some dials and turns them, mostly by whole turns in all.
Invented invent_dials(Dice& dice) {
  const Number notches = dice.pick<Number>({2, 2, 3, 3, 4, 5, 6});
  const Number count = dice.between(3, notches == 2 ? 11 : 5);
  Invented puzzle;
  for (Number i = 0; i < count; ++i) puzzle.start.push_back(dice.between(0, notches - 1));
  puzzle.text = fmt::format("var dial[{}]: 0..{} = {}\n", count, notches - 1, puzzle.start);

  struct Turn {
    Position from;
    Position by;
  };
  std::vector<Turn> turns(dice.between(2, count));
  const auto apply = [notches](const Turn& turn, const Position& before) {
    Position after;
    for (std::size_t i = 0; i < before.size(); ++i)
      after.push_back((before[turn.from[i]] + turn.by[i]) % notches);
    return after;
  };
  Position goal = puzzle.start;
  for (Turn& turn : turns) {
    turn = {Position(count), Position(count)};
    std::iota(turn.from.begin(), turn.from.end(), 0);
    if (dice.one_in(2))
      std::swap(turn.from[dice.between(0, count - 1)], turn.from[dice.between(0, count - 1)]);
    for (Number& by : turn.by) by = dice.one_in(2) ? dice.between(0, notches - 1) : 0;
    if (!dice.one_in(8))
      turn.by[0] = (notches - std::reduce(turn.by.begin() + 1, turn.by.end()) % notches) % notches;
    std::vector<std::string> values;
    for (Number i = 0; i < count; ++i)
      values.push_back(fmt::format("(dial[{}] + {}) % {}", turn.from[i] + 1, turn.by[i], notches));
    puzzle.text += fmt::format("move turn {{ dial = [{}] }}\n", fmt::join(values, ", "));
    goal = apply(turn, goal);
  }
  if (dice.one_in(3)) goal[0] = (goal[0] + 1) % notches;
  puzzle.text += fmt::format("goal dial == {}\n", goal);
  puzzle.options = [turns, apply](const Position& position) {
    std::vector<Option> options;
    options.reserve(turns.size());
    for (const Turn& turn : turns) options.push_back({"", 1, apply(turn, position)});
    return options;
  };
  puzzle.is_goal = [goal](const Position& position) { return position == goal; };
  return puzzle;
}

// Counters of a few kinds step along one-way roads to free squares, and sometimes capture.
Invented invent_counters(Dice& dice) {
  const Number squares = dice.between(5, 13);
  const Number kinds = dice.between(1, 3);
  Invented puzzle{.start = Position(squares)};
  for (Number i = dice.between(1, 4); i >= 0; --i) puzzle.start[i] = dice.between(1, kinds);
  dice.shuffle(puzzle.start);
  Position goal = puzzle.start;
  dice.shuffle(goal);
  puzzle.text = fmt::format("var on[{}]: 0..{} = {}\ngoal on == {}\n", squares, kinds, puzzle.start, goal);

  struct Road {
    Number from;
    Number to;
    Number cost;
    bool captures;
  };
  std::vector<Road> roads;
  const bool costs = dice.one_in(3);
  for (Number i = 0; i < 2 * squares; ++i) {
    const Number from = i % squares;
    const Road road{from, (from + (i < squares ? 1 : dice.between(1, squares - 1))) % squares,
                    costs ? dice.between(0, 3) : 1, dice.one_in(6 * squares)};
    roads.push_back(road);
    puzzle.text += fmt::format("move step if on[{0}] != 0{2} costs {3} {{ on[{0}], on[{1}] = 0, on[{0}] }}\n",
                               road.from + 1, road.to + 1,
                               road.captures ? "" : fmt::format(" and on[{}] == 0", road.to + 1), road.cost);
  }
  puzzle.options = [roads](const Position& position) {
    std::vector<Option> options;
    for (const Road& road : roads) {
      if (position[road.from] == 0 || (position[road.to] != 0 && !road.captures)) continue;
      Position next = position;
      next[road.to] = std::exchange(next[road.from], 0);
      options.push_back({"", road.cost, next});
    }
    return options;
  };
  puzzle.is_goal = [goal](const Position& position) { return position == goal; };
  return puzzle;
}

}  // namespace river::property
