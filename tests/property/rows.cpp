// Invents puzzles with rows of variables that are all alike, or that would be but for one flaw.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tests/property/invented.h"

namespace river::property {
namespace {

enum class RowFlaw : std::uint8_t { kSize, kPrice, kMove, kGoal, kNone };

// What is said of each row. With a flaw, it is not the same for all.
struct RowTraits {
  RowFlaw flaw;
  Number odd_one;
  std::vector<Number> sizes;
  std::vector<Number> prices;

  RowTraits(Dice& dice, Number rows, Number size)
      : flaw(dice.one_in(2) ? RowFlaw::kNone : static_cast<RowFlaw>(dice.between(0, 3))),
        odd_one(dice.between(0, rows - 1)),
        sizes(rows, size),
        prices(rows, dice.pick<Number>({0, 1, 1, 1, 2})) {
    if (flaw == RowFlaw::kSize) --sizes[odd_one];
    if (flaw == RowFlaw::kPrice) prices[odd_one] = (prices[odd_one] + dice.between(1, 2)) % 3;
  }

  // The row that has this flaw, counted from 1; 0 if none has.
  Number with(RowFlaw kind) const { return flaw == kind ? odd_one + 1 : 0; }
  std::string text() const { return fmt::format("const size = {}\nconst price = {}\n", sizes, prices); }
};

}  // namespace

// Balls are moved from tube to tube until each tube is empty, or full of one colour.
Invented invent_tubes(Dice& dice) {
  const Number tubes = dice.between(3, 5);
  const Number depth = dice.between(2, 3);
  const Number colours = dice.between(2, std::min<Number>(3, tubes - 1));
  const bool any_on_any = dice.one_in(2);
  const RowTraits traits(dice, tubes, depth);
  Invented puzzle{.symmetric = traits.flaw == RowFlaw::kNone};
  for (Number i = 0; i < colours * depth; ++i) puzzle.start.push_back(i / depth + 1);
  dice.shuffle(puzzle.start);
  puzzle.start.resize(tubes * depth);
  const Number blocked = traits.with(RowFlaw::kMove);
  const Number emptied = traits.with(RowFlaw::kGoal);
  puzzle.text =
      traits.text() + fmt::format(R"(const tubes = 1..{0}
var ball[tubes, {1}]: 0..{2} = {3}
def height(t) = count(ball[t, h] != 0 for h in 1..{1})
def top(t) = ball[t, max(1, height(t))]
move pour(a in tubes, b in tubes if a != b and [a, b] != [{4}, {4} % {0} + 1]) costs price[b]
  if height(a) > 0 and height(b) < size[b] and ({5} or height(b) == 0 or top(a) == top(b)) {{
  ball[b, height(b) + 1], ball[a, max(1, height(a))] = top(a), 0
}}
goal all(ball[t, h] == (if t == {6} then 0 else ball[t, 1]) for t in tubes, h in 1..{1})
)",
                                  tubes, depth, colours, puzzle.start, blocked, any_on_any, emptied);
  puzzle.options = [=](const Position& balls) {
    const auto height = [&](Number t) {
      return depth - std::count(balls.begin() + t * depth, balls.begin() + (t + 1) * depth, 0);
    };
    std::vector<Option> options;
    for (Number a = 0; a < tubes; ++a) {
      for (Number b = 0; b < tubes; ++b) {
        if (a == b || (a + 1 == blocked && b == blocked % tubes)) continue;
        if (height(a) == 0 || height(b) >= traits.sizes[b]) continue;
        const Number from = a * depth + height(a) - 1;
        const Number to = b * depth + height(b);
        if (!any_on_any && height(b) > 0 && balls[from] != balls[to - 1]) continue;
        options.push_back({fmt::format("pour({}, {})", a + 1, b + 1), traits.prices[b], balls});
        std::swap(options.back().next[from], options.back().next[to]);
      }
    }
    return options;
  };
  puzzle.is_goal = [=](const Position& balls) {
    for (Number i = 0; i < tubes * depth; ++i) {
      if (balls[i] != (i / depth + 1 == emptied ? 0 : balls[i - i % depth])) return false;
    }
    return true;
  };
  return puzzle;
}

// Robots, each a place in two arrays, step about a floor without meeting, until all are in the last column.
Invented invent_robots(Dice& dice) {
  const Number robots = dice.between(2, 3);
  const Number width = dice.between(3, 4);
  const Number height = dice.between(robots, 4);
  const RowTraits traits(dice, robots, height);
  std::vector<Position> ways{{1, 0}, {0, 1}, {0, -1}, {-1, 0}, {1, 2}};
  ways.resize(dice.between(2, 5));
  Position xs;
  Position ys;
  for (Number r = 0; r < robots; ++r) {
    xs.push_back(dice.between(1, 2));
    ys.push_back(dice.between(1, traits.sizes[r]));
  }
  const auto apart = [=](const Position& p) {
    for (Number a = 0; a < robots; ++a) {
      for (Number b = 0; b < a; ++b) {
        if (p[a] == p[b] && p[robots + a] == p[robots + b]) return false;
      }
    }
    return true;
  };
  // Two robots that start apart are not worth sorting.
  Invented puzzle{.start = xs, .symmetric = traits.flaw == RowFlaw::kNone && robots > 2};
  puzzle.start.insert(puzzle.start.end(), ys.begin(), ys.end());
  puzzle.safe_start = apart(puzzle.start);
  const Number lame = traits.with(RowFlaw::kMove);
  const Number cornered = traits.with(RowFlaw::kGoal);
  puzzle.text = traits.text() + fmt::format(R"(const robots = 1..{0}
var x[robots]: 1..{1} = {2}
var y[r in robots]: 1..size[r] = {3}[r]
move step(r in robots, [dx, dy] in {4} if r != {5} or dy != 1) costs price[r] + abs(dy) / 2
  if x[r] + dx in 1..{1} and y[r] + dy in 1..size[r] as "{{r}} {{dx}} {{dy}}" {{ x[r] += dx; y[r] += dy }}
never any(x[a] == x[b] and y[a] == y[b] for a in robots, b in 1..a - 1)
goal all(x[r] == {1} and (r != {6} or y[r] == {7}) for r in robots)
)",
                                            robots, width, xs, ys, ways, lame, cornered, height);
  puzzle.options = [=](const Position& position) {
    std::vector<Option> options;
    for (Number r = 0; r < robots; ++r) {
      for (const Position& way : ways) {
        Position next = position;
        const Number x = next[r] += way[0];
        const Number y = next[robots + r] += way[1];
        if (r + 1 == lame && way[1] == 1) continue;
        if (x < 1 || x > width || y < 1 || y > traits.sizes[r] || !apart(next)) continue;
        options.push_back(
            {fmt::format("{} {} {}", r + 1, way[0], way[1]), traits.prices[r] + std::abs(way[1]) / 2, next});
      }
    }
    return options;
  };
  puzzle.is_goal = [=](const Position& p) {
    return std::count(p.begin(), p.begin() + robots, width) == robots &&
           (cornered == 0 || p[robots + cornered - 1] == height);
  };
  return puzzle;
}

}  // namespace river::property
