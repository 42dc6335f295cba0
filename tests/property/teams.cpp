// Invents crossings of teams that are all alike, or that would be but for one flaw.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "tests/property/invented.h"

namespace river::property {
namespace {

using Members = std::uint32_t;  // a bit for each entity

enum class TeamFlaw : std::uint8_t {
  kWeight,
  kTime,
  kLostRule,
  kGuard,
  kPlace,
  kRower,
  kTrips,
  kGoal,
  kNone
};

struct Feud {
  Members attackers;
  Number victim;
  Members guards;
  bool only_ashore;
};

class Teams {
 public:
  explicit Teams(Dice& dice)
      : banks_(dice.pick<Number>({2, 2, 2, 3, 3, 4})),
        roles_(dice.pick<Number>({1, 2, 2, banks_ == 2 ? 3 : 2})),
        teams_(dice.between(2, (banks_ == 2 ? 9 : 6) / roles_)),
        flaw_(dice.one_in(2) ? TeamFlaw::kNone : static_cast<TeamFlaw>(dice.between(0, 7))),
        odd_one_(dice.between(0, keeper() - 1)),
        has_keeper_(dice.one_in(roles_ == 1 ? 2 : 4)) {
    invent_entities(dice);
    invent_boat(dice);
    invent_feuds(dice);
    invent_start(dice);
    invent_goal(dice);
  }

  const std::string& text() const { return text_; }
  const Position& start() const { return start_; }
  bool symmetric() const { return flaw_ == TeamFlaw::kNone; }

  bool is_safe(const Position& position, bool strictly) const {
    for (Number bank = 0; bank < banks_; ++bank) {
      if (waits_ && !strictly && position[boat_slot()] == bank) continue;
      if (quarrel(on(position, bank), false)) return false;
    }
    return true;
  }

  bool is_goal(const Position& position) const {
    return std::popcount(on(position, banks_ - 1) & wanted_) >= how_many_wanted_ && is_safe(position, true);
  }

  std::vector<Option> options(const Position& position) const {
    std::vector<Option> found;
    const Number from = position[boat_slot()];
    const Members ashore = on(position, from);
    for (Members load = ashore; load != 0; load = (load - 1) & ashore) {
      if (std::popcount(load) > seats_ || (load & rowers_) == 0 || quarrel(load, true)) continue;
      for (Number to = 0; to < banks_; ++to) {
        if (has_route(from, to)) cross(position, load, to, found);
      }
    }
    return found;
  }

 private:
  static Members only(Number entity) { return Members{1} << entity; }
  Number member(Number role, Number team) const { return role * teams_ + team % teams_; }
  Members all_in(Number role) const { return (only(teams_) - 1) << (role * teams_); }
  Number keeper() const { return roles_ * teams_; }
  Number entities() const { return keeper() + (has_keeper_ ? 1 : 0); }
  Number boat_slot() const { return entities() * banks_; }
  bool has_route(Number from, Number to) const {
    return round_trip_ ? to == (from + 1) % banks_ : std::abs(from - to) == 1;
  }

  std::string spell(Members members, const char* separator = ", ") const {
    std::vector<std::string> names;
    for (Number e = 0; e < entities(); ++e) {
      if ((members & only(e)) == 0) continue;
      names.push_back(e == keeper() ? "keeper" : fmt::format("{}[{}]", "abc"[e / teams_], e % teams_ + 1));
    }
    return fmt::format("{}", fmt::join(names, separator));
  }

  Members on(const Position& position, Number bank) const {
    Members members = 0;
    for (Number e = 0; e < entities(); ++e) members |= position[e * banks_ + bank] != 0 ? only(e) : 0;
    return members;
  }

  bool quarrel(Members here, bool aboard) const {
    const int first = std::popcount(here & all_in(0));
    if (outnumbering_ && first > 0 && std::popcount(here & all_in(1)) > first) return true;
    return std::ranges::any_of(feuds_, [&](const Feud& feud) {
      return !(aboard && feud.only_ashore) && (here & only(feud.victim)) != 0 &&
             (here & feud.attackers) != 0 && (here & feud.guards) == 0;
    });
  }

  void cross(const Position& position, Members load, Number to, std::vector<Option>& found) const {
    Position next = position;
    Number weight = 0;
    Number slowest = 0;
    for (Number e = 0; e < entities(); ++e) {
      if ((load & only(e)) == 0) continue;
      std::swap(next[e * banks_ + position[boat_slot()]], next[e * banks_ + to]);
      weight += weights_[e];
      slowest = std::max(slowest, times_[e]);
      if (tiring_ && e < teams_ && --next[boat_slot() + 1 + e] < 0) return;
    }
    next[boat_slot()] = to;
    if (weight > most_weight_ || !is_safe(next, false)) return;
    found.push_back({fmt::format("{} -> shore{}", spell(load), to + 1), slowest, next});
  }

  void invent_entities(Dice& dice) {
    const bool timed = dice.one_in(3);
    for (Number role = 0; role <= roles_; ++role) {
      weights_.insert(weights_.end(), teams_, dice.between(1, 2));
      times_.insert(times_.end(), teams_, timed ? dice.between(0, 3) : 1);
    }
    if (flaw_ == TeamFlaw::kWeight) ++weights_[odd_one_];
    if (flaw_ == TeamFlaw::kTime) times_[odd_one_] += times_[odd_one_] > 0 && dice.one_in(2) ? -1 : 1;
    text_ = fmt::format("const weights = {}\nconst times = {}\n", weights_, times_);
    for (Number role = 0; role < roles_; ++role) {
      text_ += fmt::format("entities {0}[i in 1..{1}](weight = weights[{2} + i], time = times[{2} + i])\n",
                           "abc"[role], teams_, role * teams_);
    }
    if (has_keeper_) {
      text_ += fmt::format("entities keeper(weight = {}, time = {})\n", weights_.back(), times_.back());
    }
  }

  void invent_boat(Dice& dice) {
    round_trip_ = banks_ > 2 && dice.one_in(3);
    std::vector<std::string> shores;
    for (Number bank = 1; bank <= banks_; ++bank) shores.push_back(fmt::format("shore{}", bank));
    text_ += fmt::format("banks {}\nroutes {}{}\n", fmt::join(shores, ", "),
                         fmt::join(shores, round_trip_ ? " -> " : " <-> "),
                         round_trip_ ? ", " + shores.back() + " -> shore1" : "");
    seats_ = dice.pick<Number>({2, 2, 2, 3, 3, 4, 5, 7});
    most_weight_ = flaw_ == TeamFlaw::kWeight || dice.one_in(4) ? dice.between(3, seats_ + 3) : 100;
    const Members everyone = only(entities()) - 1;
    rowers_ = dice.pick<Members>({everyone, everyone, all_in(0), has_keeper_ ? only(keeper()) : everyone});
    if (flaw_ == TeamFlaw::kRower) rowers_ ^= only(odd_one_);
    waits_ = dice.one_in(8);
    text_ += fmt::format("boat holds {} holds {} by weight costs max(time){}{}\n", seats_, most_weight_,
                         waits_ ? " waits offshore" : "",
                         rowers_ == everyone ? "" : " rowed by " + spell(rowers_));
  }

  void invent_feuds(Dice& dice) {
    const bool only_ashore = dice.one_in(2);
    const Number kind = dice.between(0, 5);
    const Members keeping = has_keeper_ ? only(keeper()) : 0;
    for (Number t = 0; t < teams_; ++t) {
      const Members own = only(member(0, t));
      const Number last = member(roles_ - 1, t);
      if (roles_ > 1 && kind < 3) feuds_.push_back({all_in(0) & ~own, last, own, only_ashore});
      if (roles_ == 3 && kind == 3) feuds_.push_back({own, last, only(member(1, t)), only_ashore});
      // Neighbours round a table may be turned, but not put in any order.
      if (has_keeper_ && kind == 4) feuds_.push_back({own, member(roles_ - 1, t + 1), keeping, only_ashore});
      if (has_keeper_ && roles_ > 1 && kind == 5) feuds_.push_back({own, last, keeping, only_ashore});
    }
    const Number other = (odd_one_ + 1) % keeper();
    if (feuds_.empty() && flaw_ == TeamFlaw::kGuard && entities() > 2) {
      feuds_.push_back({only(other), odd_one_, only((other + 1) % entities()), only_ashore});
    } else if (!feuds_.empty()) {
      Feud& odd = feuds_[odd_one_ % teams_];
      if (flaw_ == TeamFlaw::kGuard) odd.guards |= only(other);
      if (flaw_ == TeamFlaw::kPlace) odd.only_ashore = !only_ashore;
      if (flaw_ == TeamFlaw::kLostRule) feuds_.erase(feuds_.begin() + odd_one_ % teams_);
    }
    for (const Feud& feud : feuds_) {
      text_ += fmt::format("{} harms {}{} unless {}\n", spell(feud.attackers), spell(only(feud.victim)),
                           feud.only_ashore ? " ashore" : "", spell(feud.guards, " or "));
    }
    outnumbering_ = roles_ > 1 && dice.one_in(feuds_.empty() ? 2 : 8);
    if (outnumbering_) text_ += "b eats a if count(b) > count(a)\n";
  }

  void invent_start(Dice& dice) {
    start_.resize(boat_slot() + 1);
    const bool scattered = dice.one_in(2);
    for (Number e = 0; e < entities(); ++e) {
      const Number bank = scattered && dice.one_in(3) ? dice.between(0, banks_ - 1) : 0;
      start_[e * banks_ + bank] = 1;
      if (bank > 0) text_ += fmt::format("start {} at shore{}\n", spell(only(e)), bank + 1);
    }
    text_ += "start boat at shore1\n";
    tiring_ = flaw_ == TeamFlaw::kTrips || dice.one_in(10);
    if (!tiring_) return;
    Position trips(teams_, 3);
    if (flaw_ == TeamFlaw::kTrips) trips[odd_one_ % teams_] = dice.between(1, 2);
    start_.insert(start_.end(), trips.begin(), trips.end());
    text_ += fmt::format("var trips[{}]: 0..3 = {}\n", teams_, trips);
    text_ += "each crossing { for i in 1..len(a) if a[i] { require trips[i] > 0; trips[i] -= 1 } }\n";
  }

  void invent_goal(Dice& dice) {
    wanted_ = dice.one_in(4) ? all_in(roles_ - 1) : only(entities()) - 1;
    if (flaw_ == TeamFlaw::kGoal) wanted_ ^= only(odd_one_);
    how_many_wanted_ = std::popcount(wanted_);
    if (dice.one_in(4)) {
      how_many_wanted_ = dice.between(1, how_many_wanted_);
      text_ += fmt::format("goal count([{}] at shore{}) >= {}\n", spell(wanted_), banks_, how_many_wanted_);
    } else {
      text_ += fmt::format("goal all([{}] at shore{})\n", spell(wanted_), banks_);
    }
  }

  Number banks_;
  Number roles_;
  Number teams_;
  TeamFlaw flaw_;
  Number odd_one_;
  bool has_keeper_;
  bool round_trip_ = false;
  bool waits_ = false;
  bool outnumbering_ = false;
  bool tiring_ = false;  // each of the first role has only so many trips
  std::vector<Number> weights_;
  std::vector<Number> times_;
  Number seats_ = 0;
  Number most_weight_ = 0;
  Members rowers_ = 0;
  std::vector<Feud> feuds_;
  Members wanted_ = 0;
  Number how_many_wanted_ = 0;
  Position start_;
  std::string text_;
};

}  // namespace

Invented invent_teams(Dice& dice) {
  const auto teams = std::make_shared<const Teams>(dice);
  return {.text = teams->text(),
          .start = teams->start(),
          .safe_start = teams->is_safe(teams->start(), true),
          .symmetric = teams->symmetric(),
          .options = [teams](const Position& position) { return teams->options(position); },
          .is_goal = [teams](const Position& position) { return teams->is_goal(position); }};
}

}  // namespace river::property
