// Invents small levels of Sokoban, whose pushes cannot be undone and whose walks may be free.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tests/property/invented.h"

namespace river::property {
namespace {

// The squares are numbered in rows of this many, of which the last is wall.
constexpr Number kRowStep = 6;

// A position is the keeper's square, then whether each square of the floor has a box.
struct Warehouse {
  Position floor;
  Number walk_cost = 1;

  // Where a square stands in a position; 0 for a wall.
  Number slot(Number square) const {
    const auto found = std::ranges::find(floor, square);
    return found == floor.end() ? 0 : found - floor.begin() + 1;
  }

  std::vector<Option> operator()(const Position& position) const {
    std::vector<Option> found;
    for (const Number step : {-kRowStep, kRowStep, Number{-1}, Number{1}}) {
      Position next = position;
      next[0] += step;
      const Number near = slot(next[0]);
      const Number far = slot(next[0] + step);
      if (near == 0) continue;
      if (next[near] == 0) {
        found.push_back({"walk", walk_cost, next});
      } else if (far != 0 && next[far] == 0) {
        std::swap(next[near], next[far]);
        found.push_back({"push", 1, next});
      }
    }
    return found;
  }
};

}  // namespace

Invented invent_warehouse(Dice& dice) {
  Warehouse house{.walk_cost = dice.between(0, 1)};
  const Number rows = dice.between(3, 5);
  const Number columns = dice.between(3, kRowStep - 1);
  for (Number square = 0; square < rows * kRowStep; ++square) {
    if (square % kRowStep < columns && (square < kRowStep || !dice.one_in(6))) house.floor.push_back(square);
  }
  Position squares = house.floor;
  dice.shuffle(squares);
  const Position boxes(squares.begin() + 1, squares.begin() + dice.between(2, std::min<Number>(4, columns)));
  Position start(house.floor.size() + 1);
  start[0] = squares[0];
  for (const Number box : boxes) start[house.slot(box)] = 1;

  // The goals are where a random walk leaves the boxes, or sometimes anywhere.
  Position end = start;
  for (int step = 0; step < 80; ++step) {
    if (const auto options = house(end); !options.empty()) end = dice.pick(options).next;
  }
  dice.shuffle(squares);
  if (!dice.one_in(5)) std::erase_if(squares, [&](Number square) { return end[house.slot(square)] == 0; });
  squares.resize(boxes.size());

  Invented puzzle{.start = start, .names = {"keeper"}, .options = house};
  for (const Number square : house.floor) {
    puzzle.names.push_back(fmt::format("if box[{}] then 1 else 0", square));
  }
  for (std::string& name : puzzle.names) name = fmt::format("({})", name);
  puzzle.text = fmt::format(R"(const floor = {0}
var keeper: floor = {1}
var box[s in floor]: bool = s in {2}
for step in [-{3}, {3}, -1, 1], s in floor if s + step in floor {{
  move walk if keeper == s and not box[s + step] costs {4} as "walk" {{ keeper = s + step }}
  if s + 2 * step in floor {{
    move push if keeper == s and box[s + step] and not box[s + 2 * step] as "push" {{
      keeper = s + step
      box[s + step], box[s + 2 * step] = false, true
    }}
  }}
}}
goal all(box[s] for s in {5})
)",
                            house.floor, start[0], boxes, kRowStep, house.walk_cost, squares);
  puzzle.is_goal = [house, squares](const Position& position) {
    return std::ranges::all_of(squares, [&](Number square) { return position[house.slot(square)] == 1; });
  };
  return puzzle;
}

}  // namespace river::property
