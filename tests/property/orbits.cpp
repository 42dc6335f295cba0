// Invents symmetric puzzles by copying a few moves and rules under some renamings. Half then get one flaw.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "tests/property/invented.h"

namespace river::property {
namespace {

// Relates a cell to an operand: a test in a pattern, and an assignment in an effect.
struct Clause {
  enum class Operand : std::uint8_t { kValue, kCell, kCellFlipped, kCellPlusOne };

  Number cell = 0;
  Number number = 0;
  Operand operand = Operand::kValue;
  bool equal = true;

  auto operator<=>(const Clause&) const = default;
};

using Clauses = std::set<Clause>;

// A rule or a goal is a Rewrite that has only a pattern.
struct Rewrite {
  Clauses pattern;
  Clauses effect;
  Number cost = 1;

  auto operator<=>(const Rewrite&) const = default;
};

struct Renaming {
  std::vector<Number> cells;
  std::vector<Number> values;

  Clauses operator()(const Clauses& clauses) const {
    Clauses renamed;
    for (Clause clause : clauses) {
      clause.cell = cells[clause.cell];
      clause.number = (clause.operand == Clause::Operand::kValue ? values : cells)[clause.number];
      renamed.insert(clause);
    }
    return renamed;
  }
};

// A puzzle whose state is one grid of cells.
struct Grid {
  Number rows;
  Number columns;
  Number values;
  std::vector<Renaming> renamings;
  std::vector<Rewrite> moves;
  std::vector<Rewrite> rules;
  std::vector<Rewrite> goals;  // any of them will do
  Position start;

  Number cells() const { return rows * columns; }

  // `place` says where the cell at a row and column goes. The two values are swapped.
  void add_renaming(const std::function<Number(Number, Number)>& place, Number one = 0, Number other = 0) {
    Renaming renaming{.values = Position(values)};
    for (Number i = 0; i < cells(); ++i) renaming.cells.push_back(place(i / columns, i % columns));
    std::iota(renaming.values.begin(), renaming.values.end(), 0);
    std::swap(renaming.values[one], renaming.values[other]);
    renamings.push_back(renaming);
  }

  void add_spare_values(Number first, Number last) {
    for (Number v = first; v < last; ++v) {
      add_renaming([this](Number r, Number c) { return r * columns + c; }, v, v + 1);
    }
  }

  void add_copies(std::vector<Rewrite>& all, const Rewrite& original) const {
    for (std::vector<Rewrite> waiting{original}; !waiting.empty();) {
      const Rewrite each = waiting.back();
      waiting.pop_back();
      if (std::ranges::find(all, each) != all.end()) continue;
      all.push_back(each);
      for (const Renaming& rename : renamings) {
        waiting.push_back({rename(each.pattern), rename(each.effect), each.cost});
      }
    }
  }

  // A search gains little from a renaming that moves the start, and need not use it.
  bool has_symmetric_start() const;

  Number read(const Clause& clause, const Position& position) const {
    if (clause.operand == Clause::Operand::kValue) return clause.number;
    const Number value = position[clause.number];
    if (clause.operand == Clause::Operand::kCell) return value;
    return clause.operand == Clause::Operand::kCellFlipped ? values - 1 - value : value + 1;
  }

  bool fits(const Rewrite& rewrite, const Position& position) const {
    return std::ranges::all_of(rewrite.pattern, [&](const Clause& clause) {
      return (position[clause.cell] == read(clause, position)) == clause.equal;
    });
  }

  bool any_fits(const std::vector<Rewrite>& all, const Position& position) const {
    return std::ranges::any_of(all, [&](const Rewrite& each) { return fits(each, position); });
  }

  std::vector<Option> options(const Position& position) const {
    std::vector<Option> found;
    for (std::size_t m = 0; m < moves.size(); ++m) {
      if (!fits(moves[m], position)) continue;
      Position next = position;
      for (const Clause& clause : moves[m].effect) {
        next[clause.cell] = read(clause, position);
        if (next[clause.cell] >= values) throw Slip{};
      }
      if (!any_fits(rules, next)) found.push_back({fmt::format("m{}", m), moves[m].cost, next});
    }
    return found;
  }

  std::string spell_cell(Number i) const {
    return fmt::format("cell[{}, {}]", i / columns + 1, i % columns + 1);
  }

  std::string spell_operand(const Clause& clause) const {
    if (clause.operand == Clause::Operand::kValue) return std::to_string(clause.number);
    const std::string cell = spell_cell(clause.number);
    if (clause.operand == Clause::Operand::kCellFlipped) return fmt::format("{} - {}", values - 1, cell);
    return cell + (clause.operand == Clause::Operand::kCell ? "" : " + 1");
  }

  std::string spell_pattern(const Rewrite& rewrite) const {
    std::string text;
    for (const Clause& clause : rewrite.pattern) {
      text += fmt::format("{}{} {} {}", text.empty() ? "" : " and ", spell_cell(clause.cell),
                          clause.equal ? "==" : "!=", spell_operand(clause));
    }
    return text.empty() ? "true" : text;
  }

  std::string text() const {
    std::string text = fmt::format("var cell[{}, {}]: 0..{} = {}\n", rows, columns, values - 1, start);
    for (std::size_t m = 0; m < moves.size(); ++m) {
      std::vector<std::string> targets;
      std::vector<std::string> operands;
      for (const Clause& clause : moves[m].effect) {
        targets.push_back(spell_cell(clause.cell));
        operands.push_back(spell_operand(clause));
      }
      text += fmt::format("move m as \"m{}\" if {} costs {} {{ {} = {} }}\n", m, spell_pattern(moves[m]),
                          moves[m].cost, fmt::join(targets, ", "), fmt::join(operands, ", "));
    }
    for (const Rewrite& rule : rules) text += fmt::format("never {}\n", spell_pattern(rule));
    for (const Rewrite& goal : goals) {
      text += fmt::format("{} ({})", &goal == goals.data() ? "goal" : " or\n ", spell_pattern(goal));
    }
    return text + "\n";
  }
};

Rewrite being_at(const Position& position) {
  Rewrite goal;
  for (Number i = 0; i < std::ssize(position); ++i) goal.pattern.insert({i, position[i]});
  return goal;
}

bool Grid::has_symmetric_start() const {
  const Clauses at_start = being_at(start).pattern;
  return std::ranges::all_of(renamings, [&](const Renaming& rename) { return rename(at_start) == at_start; });
}

Clause any_test(const Grid& grid, Dice& dice) {
  const Number cell = dice.between(0, grid.cells() - 1);
  if (!dice.one_in(4))
    return {cell, dice.between(0, grid.values - 1), Clause::Operand::kValue, !dice.one_in(3)};
  return {cell, (cell + dice.between(1, grid.cells() - 1)) % grid.cells(), Clause::Operand::kCell,
          dice.one_in(2)};
}

// The goal is the end of a random walk, or a near miss of it, with or without its mirror images.
void walk_to_goal(Grid& grid, Dice& dice) {
  Position end = grid.start;
  try {
    for (int step = 0; step < 25; ++step) {
      const std::vector<Option> options = grid.options(end);
      if (!options.empty()) end = dice.pick(options).next;
    }
  } catch (const Slip&) {
    end = grid.start;
  }
  if (dice.one_in(6)) end[0] = (end[0] + 1) % grid.values;
  Rewrite goal = being_at(end);
  if (dice.one_in(4)) goal.pattern.erase(goal.pattern.begin());
  dice.one_in(5) ? grid.goals.push_back(goal) : grid.add_copies(grid.goals, goal);
}

void add_flaw(Grid& grid, Dice& dice) {
  const auto move = grid.moves.begin() + dice.between(0, std::ssize(grid.moves) - 1);
  switch (dice.between(0, 7)) {
    case 0: grid.moves.erase(move); break;
    case 1: move->cost += move->cost > 0 && dice.one_in(2) ? -1 : 1; break;
    case 2: grid.moves.push_back(Rewrite(*move)); break;  // it changes only the number of solutions
    case 3: move->pattern.insert(any_test(grid, dice)); break;
    case 4: move->pattern.clear(); break;
    case 5: grid.rules.push_back({{any_test(grid, dice), any_test(grid, dice)}}); break;
    case 6: grid.start.back() = (grid.start.back() + 1) % grid.values; break;
    default: grid.goals.push_back({{any_test(grid, dice), any_test(grid, dice), any_test(grid, dice)}});
  }
}

Invented with_or_without_flaw(Grid grid, Dice& dice) {
  if (grid.goals.empty()) walk_to_goal(grid, dice);
  const bool flawed = dice.one_in(2);
  if (flawed) add_flaw(grid, dice);
  return {.text = grid.text(),
          .start = grid.start,
          .safe_start = !grid.any_fits(grid.rules, grid.start),
          .symmetric = !flawed && grid.has_symmetric_start(),
          .options = [grid](const Position& position) { return grid.options(position); },
          .is_goal = [grid](const Position& position) { return grid.any_fits(grid.goals, position); }};
}

// Turns a square board, or reflects any board, or both. The reflection may also swap two values.
void add_mirrors(Grid& grid, Dice& dice, Number one = 0, Number other = 0) {
  const Number rows = grid.rows;
  const Number columns = grid.columns;
  const bool turns = rows == columns && !dice.one_in(4);
  if (turns) grid.add_renaming([=](Number r, Number c) { return c * columns + rows - 1 - r; });
  if (turns && dice.one_in(3)) return;
  grid.add_renaming([=](Number r, Number c) { return r * columns + columns - 1 - c; }, one, other);
  if (dice.one_in(2)) grid.add_renaming([=](Number r, Number c) { return (rows - 1 - r) * columns + c; });
}

// Wherever `before` lies along a row or a column, it may become `after`.
void add_lines(Grid& grid, const Position& before, const Position& after, Number cost) {
  const Number length = std::ssize(before);
  for (Number i = 0; i < grid.cells(); ++i) {
    for (const bool down : {false, true}) {
      if (down ? i / grid.columns + length > grid.rows : i % grid.columns + length > grid.columns) continue;
      Rewrite move{.cost = cost};
      for (Number k = 0; k < length; ++k) {
        const Number cell = i + k * (down ? grid.columns : 1);
        move.pattern.insert({cell, before[k]});
        move.effect.insert({cell, after[k]});
      }
      grid.add_copies(grid.moves, move);
    }
  }
}

Number any_cost(Dice& dice) { return dice.one_in(3) ? dice.between(0, 3) : 1; }

void make_lamps(Grid& grid, Dice& dice) {
  add_mirrors(grid, dice);
  const Number cost = any_cost(dice);
  for (Number i = 0; i < grid.cells(); ++i) {
    Rewrite press{.cost = cost};
    for (Number j = 0; j < grid.cells(); ++j) {
      const Number n = grid.columns;
      if (std::abs(i / n - j / n) + std::abs(i % n - j % n) > 1) continue;
      press.effect.insert({j, j, Clause::Operand::kCellFlipped});
    }
    grid.add_copies(grid.moves, press);
  }
  grid.start.assign(grid.cells(), 1);
  if (dice.one_in(4)) std::ranges::generate(grid.start, [&] { return dice.between(0, 1); });
  if (dice.one_in(2)) grid.goals = {being_at(Position(grid.cells()))};
}

void make_pegs(Grid& grid, Dice& dice) {
  add_mirrors(grid, dice);
  add_lines(grid, {1, 1, 0}, {0, 0, 1}, any_cost(dice));
  if (dice.one_in(2)) add_lines(grid, {1, 0}, {0, 1}, any_cost(dice));
  grid.start.assign(grid.cells(), 1);
  const Number hole = dice.between(0, grid.cells() - 1);
  std::vector<Rewrite> holes;
  grid.add_copies(holes, {.pattern = {Clause{hole, 0}}});
  if (dice.one_in(4)) holes.resize(1);
  for (const Rewrite& each : holes) grid.start[each.pattern.begin()->cell] = 0;
}

// Frogs go one way and toads the other, so a reflection must also swap them.
void make_frogs(Grid& grid, Dice& dice) {
  const Number columns = grid.columns;
  grid.add_renaming([=](Number r, Number c) { return r * columns + columns - 1 - c; }, 1, 2);
  add_lines(grid, {1, 0}, {0, 1}, any_cost(dice));
  add_lines(grid, {1, 2, 0}, {0, 2, 1}, any_cost(dice));
  const Number each = dice.between(1, (columns - 1) / 2);
  for (Number i = 0; i < grid.cells(); ++i) {
    grid.start.push_back((i % columns < each ? 1 : 0) + (i % columns >= columns - each ? 2 : 0));
  }
  if (grid.rows == 1) grid.goals = {being_at({grid.start.rbegin(), grid.start.rend()})};
}

Rewrite any_move(const Grid& grid, Dice& dice, bool may_add) {
  Rewrite move{.cost = any_cost(dice)};
  Position cells(grid.cells());
  std::iota(cells.begin(), cells.end(), 0);
  dice.shuffle(cells);
  if (dice.one_in(4)) {
    move.effect = {{cells[0], cells[1], Clause::Operand::kCell},
                   {cells[1], cells[0], Clause::Operand::kCell}};
  } else if (may_add && dice.one_in(4)) {
    move.effect = {{cells[0], cells[0], Clause::Operand::kCellPlusOne}};
    move.pattern = {{cells[dice.one_in(3) ? 1 : 0], grid.values - 1, Clause::Operand::kValue, false}};
  } else {
    for (Number i = dice.between(0, 1); i >= 0; --i) {
      if (!dice.one_in(6)) move.pattern.insert({cells[i], dice.between(0, grid.values - 1)});
      move.effect.insert({cells[i], dice.between(0, grid.values - 1)});
    }
  }
  if (dice.one_in(2)) move.pattern.insert(any_test(grid, dice));
  return move;
}

}  // namespace

Invented invent_towers(Dice& dice) {
  const Number pegs = dice.between(4, 5);
  const Number discs = dice.between(2, 9 - pegs);
  Grid grid{.rows = 1, .columns = discs, .values = pegs, .start = Position(discs)};
  grid.add_spare_values(1, pegs - 2);
  const Number cost_to_spare = any_cost(dice);
  const bool has_way_back = !dice.one_in(3);
  for (Number disc = 0; disc < discs; ++disc) {
    for (Number way = 0; way < pegs * pegs; ++way) {
      const Number from = way / pegs;
      const Number to = way % pegs;
      if (from == to || (from == pegs - 1 && !has_way_back)) continue;
      Rewrite lift{{{disc, from}}, {{disc, to}}, to % (pegs - 1) == 0 ? 1 : cost_to_spare};
      for (Number smaller = 0; smaller < disc; ++smaller) {
        for (const Number peg : {from, to})
          lift.pattern.insert({smaller, peg, Clause::Operand::kValue, false});
      }
      grid.add_copies(grid.moves, lift);
    }
  }
  if (dice.one_in(3)) std::ranges::generate(grid.start, [&] { return dice.between(0, pegs - 1); });
  grid.goals = {being_at(Position(discs, pegs - 1))};
  return with_or_without_flaw(grid, dice);
}

Invented invent_board(Dice& dice) {
  Grid grid{.rows = dice.between(2, 4), .columns = dice.between(3, 4), .values = 2};
  if (dice.one_in(4)) {
    grid = {.rows = dice.between(1, 2), .columns = dice.between(4, 9), .values = 3};
    make_frogs(grid, dice);
  } else {
    (dice.one_in(2) ? make_lamps : make_pegs)(grid, dice);
  }
  return with_or_without_flaw(grid, dice);
}

Invented invent_orbits(Dice& dice) {
  Grid grid{.rows = dice.between(2, 4), .columns = dice.between(1, 3), .values = dice.between(2, 4)};
  const Number rows = grid.rows;
  const Number columns = grid.columns;
  const Number kind = dice.between(0, 4);
  if (kind <= 2) grid.add_renaming([=](Number r, Number c) { return (r + 1) % rows * columns + c; });
  if (kind <= 1) grid.add_renaming([=](Number r, Number c) { return (r < 2 ? 1 - r : r) * columns + c; });
  const bool renames_values = (kind == 3 && columns == 1) || kind == 4 || dice.one_in(4);
  if (kind == 3) add_mirrors(grid, dice, 0, renames_values ? 1 : 0);
  if (kind != 3 && renames_values) grid.add_spare_values(grid.values > 2 ? 1 : 0, grid.values - 1);
  for (Number n = dice.between(2, 4); n > 0; --n) {
    grid.add_copies(grid.moves, any_move(grid, dice, !renames_values));
  }
  if (dice.one_in(3)) grid.add_copies(grid.rules, {{any_test(grid, dice), any_test(grid, dice)}});
  grid.start.resize(grid.cells());
  if (dice.one_in(3)) std::ranges::generate(grid.start, [&] { return dice.between(0, grid.values - 1); });
  return with_or_without_flaw(grid, dice);
}

}  // namespace river::property
