// Invents puzzles whose moves keep something the same, which a compiler may use to shrink its encoding.
// Some have one move that spoils it, so that an analysis that is too hopeful gives wrong answers.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "tests/property/invented.h"

namespace river::property {
namespace {

// A puzzle whose state is the one array `cell`.
class Cells {
 public:
  using Effect = std::function<bool(Position&)>;  // false if the move is not possible

  // With `columns`, the array is a grid.
  Cells(Dice& dice, Position start, Number most, Number columns = 0)
      : dice_(dice), priced_(dice.one_in(3)), columns_(columns), start_(std::move(start)) {
    const Number size = std::ssize(start_);
    const auto shape = columns > 0 ? fmt::format("{}, {}", size / columns, columns) : std::to_string(size);
    text_ = fmt::format("var cell[{}]: 0..{} = [{}]\n", shape, most, fmt::join(start_, ", "));
  }

  // `text` is the guard, if any, and the block.
  void add_move(const std::string& text, Effect effect) {
    const std::string name = fmt::format("m{}", moves_.size());
    const Number cost = priced_ ? dice_.between(0, 3) : 1;
    text_ += fmt::format("move {0} as \"{0}\" costs {1} {2}\n", name, cost, text);
    moves_.push_back({name, cost, std::move(effect)});
  }

  // The goal is where a random walk ends, or sometimes a near miss of it.
  Invented finish() {
    Position goal = start_;
    for (int step = 0; step < 60; ++step) {
      Position next = goal;
      if (dice_.pick(moves_).effect(next)) goal = next;
    }
    if (dice_.one_in(4)) std::swap(goal[0], goal[1]);
    const auto options = [moves = moves_](const Position& position) {
      std::vector<Option> found;
      for (const CellMove& move : moves) {
        Position next = position;
        if (move.effect(next)) found.push_back({move.name, move.cost, next});
      }
      return found;
    };
    std::vector<std::string> names;
    for (Number i = 0; i < std::ssize(start_); ++i) {
      names.push_back(columns_ > 0 ? fmt::format("cell[{}, {}]", i / columns_ + 1, i % columns_ + 1)
                                   : fmt::format("cell[{}]", i + 1));
    }
    return {.text = text_ + fmt::format("goal cell == [{}]\n", fmt::join(goal, ", ")),
            .start = start_,
            .names = names,
            .options = options,
            .is_goal = [goal](const Position& position) { return position == goal; }};
  }

 private:
  struct CellMove {
    std::string name;
    Number cost;
    Effect effect;
  };

  Dice& dice_;
  bool priced_;
  Number columns_;
  Position start_;
  std::string text_;
  std::vector<CellMove> moves_;
};

// The numbers from 0, shuffled. All from `kinds` on are alike.
Position shuffled_items(Dice& dice, Number length, Number kinds) {
  Position items(length);
  for (Number i = 0; i < length; ++i) items[i] = std::min(i, kinds - 1);
  dice.shuffle(items);
  return items;
}

void add_rearrangement(Dice& dice, Cells& cells, Number length) {
  const bool whole = length > 8 && !dice.one_in(4);
  const Number a = whole ? 0 : dice.between(0, length - 2);
  const Number b = whole ? length - 1 : dice.between(a + 1, length - 1);
  const auto spell = [&](const char* form) { return fmt::format(fmt::runtime(form), a + 1, b + 1); };
  switch (dice.between(0, 5)) {
    case 0:
      return cells.add_move(spell("{{ cell[{0}..{1}] = reverse(cell[{0}..{1}]) }}"), [=](Position& p) {
        std::reverse(p.begin() + a, p.begin() + b + 1);
        return true;
      });
    case 1:
      return cells.add_move(
          spell("if cell[{0}] > cell[{1}] {{ cell[{0}], cell[{1}] = cell[{1}], cell[{0}] }}"),
          [=](Position& p) {
            std::swap(p[a], p[b]);
            return p[a] < p[b];
          });
    case 2:
      return cells.add_move(
          spell("{{ let i = cell[{0}] % len(cell) + 1; cell[i], cell[{1}] = cell[{1}], cell[i] }}"),
          [=](Position& p) {
            std::swap(p[p[a] % length], p[b]);
            return true;
          });
    case 3: {
      const Position from = shuffled_items(dice, length, length);
      const auto text = fmt::format("{{ cell = [cell[i + 1] for i in [{}]] }}", fmt::join(from, ", "));
      return cells.add_move(text, [from](Position& p) {
        const Position before = p;
        for (std::size_t i = 0; i < p.size(); ++i) p[i] = before[from[i]];
        return true;
      });
    }
    default:
      return cells.add_move(spell("{{ cell[{0}..{1}] = cell[{0} + 1..{1}] + [cell[{0}]] }}"),
                            [=](Position& p) {
                              std::rotate(p.begin() + a, p.begin() + a + 1, p.begin() + b + 1);
                              return true;
                            });
  }
}

}  // namespace

Invented invent_shuffle(Dice& dice) {
  // A long array has few kinds of item or few moves, so that its states are wide but not many.
  const Number length = dice.one_in(3) ? dice.between(9, 36) : dice.between(3, 8);
  const bool all_differ = dice.one_in(2);
  const Number kinds = all_differ ? length : dice.between(2, length > 8 ? 3 : length);
  const Number most = kinds - dice.between(0, 1);
  Cells cells(dice, shuffled_items(dice, length, kinds), most);
  for (Number n = dice.between(2, length > 8 && all_differ ? 2 : 5); n > 0; --n) {
    add_rearrangement(dice, cells, length);
  }
  if (dice.one_in(6)) {
    cells.add_move("if cell[2] == 0 { cell[1] = cell[2] }", [](Position& p) {
      p[0] = p[1];
      return p[1] == 0;
    });
  }
  return cells.finish();
}

Invented invent_sliding(Dice& dice) {
  const Number rows = dice.between(2, 4);
  const Number columns = dice.between(2, 4);
  const Number squares = rows * columns;
  const Number kinds = squares <= 8 && !dice.one_in(4) ? squares : dice.between(3, squares > 12 ? 4 : 5);
  Cells cells(dice, shuffled_items(dice, squares, kinds), kinds - 1, columns);
  const auto spell = [&](Number s) { return fmt::format("cell[{}, {}]", s / columns + 1, s % columns + 1); };
  const auto add_slide = [&](Number gap, Number tile) {
    cells.add_move(fmt::format("if {0} == 0 {{ {0}, {1} = {1}, 0 }}", spell(gap), spell(tile)),
                   [=](Position& p) {
                     std::swap(p[gap], p[tile]);
                     return p[tile] == 0;
                   });
  };
  const bool has_one_way_doors = dice.one_in(3);
  for (Number gap = 0; gap < squares; ++gap) {
    for (Number tile = 0; tile < squares; ++tile) {
      const Number apart =
          std::abs(gap / columns - tile / columns) + std::abs(gap % columns - tile % columns);
      if (apart == 1 && !(has_one_way_doors && dice.one_in(8))) add_slide(gap, tile);
    }
  }
  // A diagonal slide spoils the parity that keeps half of the arrangements out of reach.
  if (has_one_way_doors || dice.one_in(5)) add_slide(0, columns + 1);
  return cells.finish();
}

Invented invent_pouring(Dice& dice) {
  const Number jugs = dice.between(2, 5);
  const Number unit = dice.pick<Number>({1, 1, 1, 2, 1000, 100'000'007});
  Position sizes;
  Position levels;
  for (Number j = 0; j < jugs; ++j) {
    sizes.push_back(unit * dice.between(1, 40 / jugs));
    levels.push_back(unit * dice.between(0, sizes.back() / unit));
  }
  Cells cells(dice, levels, *std::ranges::max_element(sizes));
  for (Number a = 0; a < jugs; ++a) {
    for (Number b = 0; b < jugs; ++b) {
      if (a == b || (a > 0 && dice.one_in(4))) continue;
      const Number ladle = dice.one_in(2) ? sizes[a] : unit * dice.between(1, 3);
      cells.add_move(
          fmt::format("{{ let n = min(cell[{0}], {2} - cell[{1}], {3}); cell[{0}] -= n; cell[{1}] += n }}",
                      a + 1, b + 1, sizes[b], ladle),
          [=](Position& p) {
            const Number amount = std::min({p[a], sizes[b] - p[b], ladle});
            p[a] -= amount;
            p[b] += amount;
            return true;
          });
    }
  }
  if (dice.one_in(4)) {
    cells.add_move("{ cell[1] = 0 }", [](Position& p) {
      p[0] = 0;
      return true;
    });
  }
  return cells.finish();
}

}  // namespace river::property
