// Invents puzzles of the general layer that have no structure: any variables, and any actions on them.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "tests/property/invented.h"
#include "tests/property/terms.h"

namespace river::property {
namespace {

struct Deed {
  std::string text;
  std::function<bool(Frame&)> run;  // false if a `require` fails
};

struct MoveFamily {
  std::string name;
  Number first = 0;  // the binder's values
  Number last = 0;
  Term guard;
  Term cost;
  Deed body;
};

Term always_one() {
  return {"", [](const Frame&) { return 1; }};
}

void store(Frame& frame, const Variable& variable, Number slot, Number value) {
  if (!variable.holds(value)) throw Slip{};
  frame.position[slot] = value;
}

Variable invent_variable(Dice& dice, Invented& puzzle, char letter) {
  Variable v{.name = std::string(2, letter), .low = dice.between(-3, 2), .slot = std::ssize(puzzle.start)};
  if (dice.one_in(5)) {
    // Either side of 32 bits, alone or together with the others.
    v.high = dice.pick<Number>({70'000, 1'000'000'000, 2'147'483'647, 4'294'967'296, 3'000'000'000'000});
    if (dice.one_in(3)) v.low = -v.high;
  } else {
    v.stride = dice.one_in(5) ? dice.pick<Number>({2, 7, 1'000'000'007}) : 1;
    v.high = v.low + v.stride * dice.between(1, 6);
  }
  if (dice.one_in(2)) {
    v.length = dice.between(2, 3);
    v.first_index = dice.pick<Number>({1, 1, 0, -1});
  }
  std::vector<Number> values;
  for (Number i = 0; i < std::max<Number>(v.length, 1); ++i) {
    values.push_back(v.low + v.stride * dice.between(0, v.size() - 1));
  }
  puzzle.start.insert(puzzle.start.end(), values.begin(), values.end());
  puzzle.text += v.length == 0
                     ? fmt::format("var {}: {} = {}\n", v.name, v.domain(), values[0])
                     : fmt::format("var {}[{}..{}]: {} = [{}]\n", v.name, v.first_index,
                                   v.first_index + v.length - 1, v.domain(), fmt::join(values, ", "));
  return v;
}

Deed invent_block(TermInventor& terms, int depth);

// A step up or down, which a `require` keeps inside the domain.
Deed invent_step(TermInventor& terms, const Variable& v) {
  const Term place = terms.place(v, 1);
  const Number size = v.size() > 100 ? v.size() / 3 : v.stride;
  const Number step = terms.dice.one_in(2) ? size : -size;
  const bool checked = !terms.takes_risk();
  const std::string check = fmt::format("require {} + {} in {}..{}; ", place.text, step, v.low, v.high);
  return {fmt::format("{}{} {}= {}", checked ? check : "", place.text, step > 0 ? '+' : '-', size),
          [=](Frame& f) {
            const Number slot = place.value(f);
            if (checked && !v.holds(f.position[slot] + step)) return false;
            store(f, v, slot, f.position[slot] + step);
            return true;
          }};
}

Deed invent_deed(TermInventor& terms, int depth) {
  const Variable v = terms.dice.pick(terms.variables);
  const Number kind = terms.dice.between(depth > 0 ? 0 : 1, 7);
  if (kind == 0) {
    const Term test = terms.truth(1);
    const Deed yes = invent_block(terms, depth - 1);
    const Deed no = invent_block(terms, depth - 1);
    return {fmt::format("if {} {} else {}", test.text, yes.text, no.text),
            [=](Frame& f) { return test.value(f) != 0 ? yes.run(f) : no.run(f); }};
  }
  if (kind == 1) {
    const Term test = terms.truth(1);
    return {"require " + test.text, [=](Frame& f) { return test.value(f) != 0; }};
  }
  if (kind == 2 && v.length > 0) {
    const Term a = terms.place(v, 1);
    const Term b = terms.place(v, 1);
    if (a.text != b.text) {
      return {fmt::format("{0}, {1} = {1}, {0}", a.text, b.text), [=](Frame& f) {
                std::swap(f.position[a.value(f)], f.position[b.value(f)]);
                return true;
              }};
    }
  }
  if (kind <= 4) return invent_step(terms, v);
  const Term place = terms.place(v, 1);
  const Term value = terms.fitting(v, 2);
  return {fmt::format("{} = {}", place.text, value.text), [=](Frame& f) {
            store(f, v, place.value(f), value.value(f));
            return true;
          }};
}

Deed invent_block(TermInventor& terms, int depth) {
  std::vector<Deed> deeds;
  std::vector<std::string> texts;
  for (Number n = terms.dice.between(1, 2); n > 0; --n) {
    deeds.push_back(invent_deed(terms, depth));
    texts.push_back(deeds.back().text);
  }
  return {fmt::format("{{ {} }}", fmt::join(texts, "; ")), [deeds](Frame& f) {
            return std::ranges::all_of(deeds, [&](const Deed& deed) { return deed.run(f); });
          }};
}

MoveFamily invent_move(TermInventor terms, Invented& puzzle, Number index, bool priced) {
  MoveFamily move{.name = fmt::format("m{}", index), .guard = always_one(), .cost = always_one()};
  move.first = terms.dice.between(0, 2);
  move.last = move.first + terms.dice.between(0, 2);
  terms.has_binder = true;
  puzzle.text += fmt::format("move {}(k in {}..{})", move.name, move.first, move.last);
  if (terms.dice.one_in(3)) {
    move.guard = terms.truth(1);
    puzzle.text += " if " + move.guard.text;
  }
  if (priced) {
    TermInventor careful{terms.dice, terms.variables, true, false};
    move.cost = careful.fitting({.high = terms.dice.pick<Number>({0, 1, 3, 20, 1'000'000})}, 1);
    puzzle.text += " costs " + move.cost.text;
  }
  move.body = invent_block(terms, 1);
  puzzle.text += " " + move.body.text + "\n";
  return move;
}

}  // namespace

Invented invent_arithmetic(Dice& dice) {
  Invented puzzle{.may_slip = dice.one_in(4)};
  std::vector<Variable> variables;
  for (Number i = 0, n = dice.between(1, 4); i < n; ++i) {
    variables.push_back(invent_variable(dice, puzzle, static_cast<char>('a' + i)));
  }

  const bool priced = dice.one_in(2);
  std::vector<MoveFamily> moves;
  for (Number i = 0, n = dice.between(2, 4); i < n; ++i) {
    moves.push_back(invent_move({dice, variables, false, puzzle.may_slip}, puzzle, i, priced));
  }

  TermInventor terms{dice, variables};
  std::optional<Term> forbidden;
  if (dice.one_in(3)) {
    forbidden = terms.truth(2);
    puzzle.text += "never " + forbidden->text + "\n";
    puzzle.safe_start = forbidden->value({puzzle.start}) == 0;
  }
  // Parts that the start does not meet make for longer solutions.
  std::vector<Term> goals;
  for (Number n = dice.between(1, 3); n > 0; --n) {
    Term goal = terms.truth(2);
    if (goal.value({puzzle.start}) != 0 && !dice.one_in(5)) goal = terms.truth(2);
    puzzle.text += "goal " + goal.text + "\n";
    goals.push_back(goal);
  }

  puzzle.is_goal = [goals](const Position& position) {
    return std::ranges::all_of(goals, [&](const Term& goal) { return goal.value({position}) != 0; });
  };
  puzzle.options = [moves, forbidden](const Position& position) {
    std::vector<Option> found;
    for (const MoveFamily& move : moves) {
      for (Number k = move.first; k <= move.last; ++k) {
        Frame frame{position, k};
        if (move.guard.value(frame) == 0) continue;
        const Number cost = move.cost.value(frame);
        if (!move.body.run(frame) || (forbidden && forbidden->value(frame) != 0)) continue;
        found.push_back({fmt::format("{}({})", move.name, k), cost, frame.position});
      }
    }
    return found;
  };
  return puzzle;
}

}  // namespace river::property
