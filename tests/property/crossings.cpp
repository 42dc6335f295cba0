// Invents puzzles of the crossing layer.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>

#include "tests/property/invented.h"

namespace river::property {
namespace {

using Party = std::vector<Number>;  // how many of each entity are at one place
using Crowd = std::vector<Number>;  // entities

struct Entity {
  std::string name;
  std::string singular;  // of a counted entity
  Number count = 1;
  Number weight = 0;
};

struct Boat {
  std::string name;
  Number fewest = 1;
  Number most = 1000;
  std::optional<Number> most_weight;
  Crowd rowers;  // empty if anyone rows
  std::function<Number(const Party&, Number to)> cost;
};

struct Rule {
  std::function<bool(bool aboard, Number bank_or_boat)> applies;
  std::function<bool(const Party&)> broken;
};

Number heads(const Party& party) { return std::accumulate(party.begin(), party.end(), Number{0}); }

Number heads(const Party& party, const Crowd& crowd) {
  Number sum = 0;
  for (const Number entity : crowd) sum += party[entity];
  return sum;
}

// One of the first crowd is with another individual of the second.
bool meet(const Party& party, const Crowd& first, const Crowd& second) {
  for (const Number a : first) {
    for (const Number b : second) {
      if (party[a] > 0 && party[b] > (a == b ? 1 : 0)) return true;
    }
  }
  return false;
}

class River {
 public:
  explicit River(Dice& dice) : banks_(dice.one_in(3) ? 3 : 2), weighed_(dice.one_in(2)) {
    invent_banks(dice);
    invent_entities(dice);
    const Number boats = dice.one_in(4) ? 2 : 1;
    waits_ = boats == 1 && dice.one_in(6);
    for (Number b = 0; b < boats; ++b) invent_boat(dice, b == 0 ? "canoe" : "raft");
    for (Number rules = dice.between(0, 3); rules > 0; --rules) invent_rule(dice);
    invent_start(dice);
    if (dice.one_in(5)) invent_fuel(dice);
    invent_goal(dice);
    // An attribute must be mentioned again.
    if (weighed_) text_ += "never ashore: sum(weight) < 0\n";
  }

  const std::string& text() const { return text_; }
  const Position& start() const { return start_; }

  bool is_safe(const Position& position, bool strictly) const {
    for (Number bank = 0; bank < banks_; ++bank) {
      if (waits_ && !strictly && position[boat_slot(0)] == bank) continue;
      if (breaks_rule(party_on(position, bank), false, bank)) return false;
    }
    return true;
  }

  bool is_goal(const Position& position) const { return goal_(position) && is_safe(position, true); }

  std::vector<Option> options(const Position& position) const {
    std::vector<Option> found;
    for (Number b = 0; b < std::ssize(boats_); ++b) {
      const Number from = position[boat_slot(b)];
      const Party ashore = party_on(position, from);
      Party load(ashore.size());
      do {
        if (!carries(boats_[b], load) || breaks_rule(load, true, b)) continue;
        if (fuelled_ && heads(load) > position.back()) continue;
        for (const auto& [here, to] : routes_) {
          if (here != from) continue;
          Position next = position;
          for (Number e = 0; e < std::ssize(load); ++e) {
            next[slot(e, from)] -= load[e];
            next[slot(e, to)] += load[e];
          }
          next[boat_slot(b)] = to;
          if (fuelled_) next.back() -= heads(load);
          if (is_safe(next, false)) found.push_back({label(b, load, to), boats_[b].cost(load, to), next});
        }
      } while (next_load(load, ashore));
    }
    return found;
  }

 private:
  static std::string bank_name(Number bank) { return fmt::format("shore{}", bank + 1); }
  Number slot(Number entity, Number bank) const { return entity * banks_ + bank; }
  Number boat_slot(Number boat) const { return std::ssize(entities_) * banks_ + boat; }

  static bool next_load(Party& load, const Party& ashore) {
    for (std::size_t e = 0; e < load.size(); ++e) {
      if (++load[e] <= ashore[e]) return true;
      load[e] = 0;
    }
    return false;
  }

  Party party_on(const Position& position, Number bank) const {
    Party party(entities_.size());
    for (Number e = 0; e < std::ssize(party); ++e) party[e] = position[slot(e, bank)];
    return party;
  }

  Number weight(const Party& party) const {
    Number sum = 0;
    for (std::size_t e = 0; e < party.size(); ++e) sum += party[e] * entities_[e].weight;
    return sum;
  }

  Number heaviest(const Party& party) const {
    Number most = 0;
    for (std::size_t e = 0; e < party.size(); ++e) {
      if (party[e] > 0) most = std::max(most, entities_[e].weight);
    }
    return most;
  }

  bool carries(const Boat& boat, const Party& load) const {
    return heads(load) >= boat.fewest && heads(load) <= boat.most &&
           (!boat.most_weight || weight(load) <= *boat.most_weight) &&
           (boat.rowers.empty() || heads(load, boat.rowers) > 0);
  }

  bool breaks_rule(const Party& party, bool aboard, Number place) const {
    return std::ranges::any_of(
        rules_, [&](const Rule& rule) { return rule.applies(aboard, place) && rule.broken(party); });
  }

  std::string label(Number boat, const Party& load, Number to) const {
    std::string text;
    for (std::size_t e = 0; e < load.size(); ++e) {
      if (load[e] == 0) continue;
      const Entity& entity = entities_[e];
      if (!text.empty()) text += ", ";
      if (!entity.singular.empty()) text += std::to_string(load[e]) + " ";
      text += !entity.singular.empty() && load[e] == 1 ? entity.singular : entity.name;
    }
    if (text.empty()) return text;
    return text + " -> " + bank_name(to) + (boats_.size() > 1 ? " by " + boats_[boat].name : "");
  }

  Crowd any_crowd(Dice& dice) const {
    Crowd crowd(entities_.size());
    std::iota(crowd.begin(), crowd.end(), 0);
    dice.shuffle(crowd);
    crowd.resize(dice.one_in(3) ? 2 : 1);
    return crowd;
  }

  std::string spell(const Crowd& crowd, const char* separator = ", ") const {
    std::vector<std::string> names;
    for (const Number entity : crowd) names.push_back(entities_[entity].name);
    return fmt::format("{}", fmt::join(names, separator));
  }

  void invent_banks(Dice& dice) {
    text_ += banks_ == 2 ? "banks shore1, shore2\n" : "banks shore1, shore2, shore3\n";
    switch (banks_ == 2 ? -1 : dice.between(0, 3)) {
      case 0:
        text_ += "routes shore1 <-> shore2 <-> shore3\n";
        routes_ = {{0, 1}, {1, 0}, {1, 2}, {2, 1}};
        break;
      case 1:
        text_ += "routes shore1 -> shore2 -> shore3, shore3 -> shore1\n";
        routes_ = {{0, 1}, {1, 2}, {2, 0}};
        break;
      case 2:
        text_ += "routes shore1 <-> shore2 -> shore3, shore3 <-> shore1\n";
        routes_ = {{0, 1}, {1, 0}, {1, 2}, {2, 0}, {0, 2}};
        break;
      case 3: routes_ = {{0, 1}, {1, 0}, {1, 2}, {2, 1}, {0, 2}, {2, 0}}; break;
      default: routes_ = {{0, 1}, {1, 0}};
    }
  }

  void invent_entities(Dice& dice) {
    const Number wanted = dice.between(2, banks_ == 2 ? 7 : 4);
    for (char letter = 'a'; std::ssize(entities_) < wanted; ++letter) {
      const std::string name = fmt::format("{}nt", letter);
      const Number heft = dice.between(0, 4);
      const std::string attribute = weighed_ ? fmt::format("(weight = {})", heft) : "";
      if (dice.one_in(4)) {
        const Number count = dice.one_in(8) ? 0 : dice.between(1, wanted < 4 ? 9 : 3);
        text_ += fmt::format("entities {0} {1}s/{1}{2}\n", count, name, attribute);
        entities_.push_back({name + "s", name, count, heft});
      } else if (dice.one_in(5)) {
        text_ += fmt::format("entities {}[2]{}\n", name, attribute);
        for (const char* index : {"[1]", "[2]"}) entities_.push_back({name + index, "", 1, heft});
      } else {
        text_ += fmt::format("entities {}{}\n", name, attribute);
        entities_.push_back({name, "", 1, heft});
      }
    }
  }

  void invent_boat(Dice& dice, const std::string& name) {
    Boat boat{.name = name};
    text_ += "boat " + name;
    if (weighed_ && dice.one_in(2)) {
      boat.most_weight = dice.between(4, 9);
      text_ += fmt::format(" holds {} by weight", *boat.most_weight);
    }
    if (!boat.most_weight || dice.one_in(2)) {
      boat.most = dice.pick<Number>({1, 2, 2, 2, 3, 3, 4, 6});
      if (dice.one_in(5)) boat.fewest = std::min(boat.most, dice.pick<Number>({0, 0, 2}));
      text_ += boat.fewest == 1 ? fmt::format(" holds {}", boat.most)
                                : fmt::format(" holds {}..{}", boat.fewest, boat.most);
    }
    if (boat.fewest > 0 && dice.one_in(2)) {
      boat.rowers = any_crowd(dice);
      text_ += " rowed by " + spell(boat.rowers);
    }
    if (waits_) text_ += " waits offshore";
    switch (dice.between(weighed_ ? 0 : 2, 7)) {
      case 0:
        text_ += " costs max(weight)";
        boat.cost = [this](const Party& load, Number) { return heaviest(load); };
        break;
      case 1:
        text_ += " costs sum(weight) / 2";
        boat.cost = [this](const Party& load, Number) { return weight(load) / 2; };
        break;
      case 2:
        text_ += " costs if to == shore1 then 0 else count(everyone)";
        boat.cost = [](const Party& load, Number to) { return to == 0 ? 0 : heads(load); };
        break;
      case 3: {
        const Number fare = dice.between(0, 3);
        text_ += fmt::format(" costs {}", fare);
        boat.cost = [fare](const Party&, Number) { return fare; };
        break;
      }
      default: boat.cost = [](const Party&, Number) { return 1; };
    }
    text_ += "\n";
    boats_.push_back(boat);
  }

  std::string invent_place(Dice& dice, Rule& rule) const {
    const Number bank = dice.between(0, banks_ - 1);
    const Number boat = dice.between(0, std::ssize(boats_) - 1);
    switch (dice.between(0, 6)) {
      case 0: rule.applies = [](bool aboard, Number) { return aboard; }; return "aboard";
      case 1: rule.applies = [](bool aboard, Number) { return !aboard; }; return "ashore";
      case 2:
        rule.applies = [=](bool aboard, Number place) { return !aboard && place == bank; };
        return "on " + bank_name(bank);
      case 3:
        rule.applies = [=](bool aboard, Number place) { return aboard && place == boat; };
        return "on " + boats_[boat].name;
      default: rule.applies = [](bool, Number) { return true; }; return "anywhere";
    }
  }

  void invent_rule(Dice& dice) {
    Rule rule;
    const std::string place = invent_place(dice, rule);
    const Crowd eaters = any_crowd(dice);
    const Crowd eaten = any_crowd(dice);
    const Crowd guards = any_crowd(dice);
    const Number limit = dice.between(1, 4);
    if (eaters == eaten) return;
    const std::string meeting =
        fmt::format("{} eats {}{}", spell(eaters), spell(eaten), place == "anywhere" ? "" : " " + place);
    switch (dice.between(weighed_ ? 0 : 1, 5)) {
      case 0:
        text_ += fmt::format("{} if sum(weight) <= {}\n", meeting, 2 * limit);
        rule.broken = [=, this](const Party& p) { return meet(p, eaters, eaten) && weight(p) <= 2 * limit; };
        break;
      case 1:
        text_ += fmt::format("{} if count([{}]) > count([{}])\n", meeting, spell(eaters), spell(eaten));
        rule.broken = [=](const Party& p) {
          return meet(p, eaters, eaten) && heads(p, eaters) > heads(p, eaten);
        };
        break;
      case 2:
        text_ += fmt::format("never {}: [{}] and count(everyone) == {}\n", place, spell(eaten), limit);
        rule.broken = [=](const Party& p) { return heads(p, eaten) > 0 && heads(p) == limit; };
        break;
      default:
        text_ += fmt::format("{} unless {}\n", meeting, spell(guards, " or "));
        rule.broken = [=](const Party& p) { return meet(p, eaters, eaten) && heads(p, guards) == 0; };
    }
    rules_.push_back(rule);
  }

  void invent_start(Dice& dice) {
    const bool scattered = dice.one_in(3);
    start_.resize(boat_slot(std::ssize(boats_)));
    for (Number e = 0; e < std::ssize(entities_); ++e) {
      const Entity& entity = entities_[e];
      const Number away = scattered && dice.one_in(2) ? dice.between(0, entity.count) : 0;
      const Number bank = dice.between(1, banks_ - 1);
      start_[slot(e, 0)] = entity.count - away;
      start_[slot(e, bank)] = away;
      if (away == 0) continue;
      const std::string how_many = entity.singular.empty() ? "" : fmt::format("{} ", away);
      text_ += fmt::format("start {}{} at {}\n", how_many, entity.name, bank_name(bank));
    }
    for (Number b = 0; scattered && b < std::ssize(boats_); ++b) {
      start_[boat_slot(b)] = dice.between(0, banks_ - 1);
      text_ += fmt::format("start {} at {}\n", boats_[b].name, bank_name(start_[boat_slot(b)]));
    }
  }

  void invent_fuel(Dice& dice) {
    fuelled_ = true;
    start_.push_back(dice.between(3, 15));
    text_ += fmt::format("var fuel: 0..{0} = {0}\n", start_.back());
    text_ += "each crossing { require count(everyone) <= fuel; fuel -= count(everyone) }\n";
  }

  void invent_goal(Dice& dice) {
    const Number last = banks_ - 1;
    if (dice.one_in(3)) {
      const Crowd crowd = any_crowd(dice);
      const Number wanted = dice.between(1, 2);
      const Number mooring = dice.between(0, last);
      text_ += fmt::format("goal count([{}] at {}) == {} and canoe at {}\n", spell(crowd), bank_name(last),
                           wanted, bank_name(mooring));
      goal_ = [=, this](const Position& position) {
        return heads(party_on(position, last), crowd) == wanted && position[boat_slot(0)] == mooring;
      };
    } else {
      goal_ = [=, this](const Position& position) {
        return heads(party_on(position, 0)) == 0 && heads(party_on(position, last - 1)) == 0;
      };
    }
  }

  Number banks_;
  bool weighed_;
  bool waits_ = false;
  bool fuelled_ = false;
  std::string text_;
  std::vector<std::pair<Number, Number>> routes_;
  std::vector<Entity> entities_;
  std::vector<Boat> boats_;
  std::vector<Rule> rules_;
  Position start_;
  std::function<bool(const Position&)> goal_;
};

}  // namespace

Invented invent_crossing(Dice& dice) {
  const auto river = std::make_shared<const River>(dice);
  return {.text = river->text(),
          .start = river->start(),
          .safe_start = river->is_safe(river->start(), true),
          .options = [river](const Position& position) { return river->options(position); },
          .is_goal = [river](const Position& position) { return river->is_goal(position); }};
}

}  // namespace river::property
