#include "runtime/estimate/views.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace river {
namespace {

using Shuffle = TokenModel::Shuffle;

// Twice what a cube or a torus has, and a few milliseconds.
constexpr std::size_t kMostViews = 256;
constexpr std::uint64_t kMostSteps = 3'000'000;

// A state that is kept pays for every look, so more than it has successors would not be won back.
constexpr std::size_t kMostLooks = 12;

constexpr std::uint32_t kNowhere = UINT32_MAX;

// Backtracking: choosing the image of a place, and of each move that disturbs it, fixes the images of the
// places that those moves lead to.
class ViewFinder {
 public:
  explicit ViewFinder(const TokenModel& tokens) : moves_(tokens.shuffles.begin(), tokens.shuffles.end()) {
    for (const TokenModel::Family& family : tokens.families) {
      for (const Fields& token : family.tokens) {
        notches_.push_back(token.size() > 1 ? tokens.model.fields[token[1]].size : 1);
        roles_.push_back({family.tokens[0][0]});
      }
    }
    for (Shuffle effect : moves_) {
      for (const Shuffle::Test& test : effect.guard) ++roles_[test.token].tests;
      for (std::uint32_t place = 0; place < roles_.size(); ++place)
        roles_[place].moves += disturbs(effect, place) ? 1 : 0;
      effect.guard.clear();
      if (std::ranges::count(effects_, effect) == 0) effects_.push_back(std::move(effect));
    }
  }

  std::vector<View> find() && {
    for (const std::int64_t sense : {1, -1}) {
      const std::size_t places = notches_.size();
      extend({{std::vector(places, kNowhere), std::vector<std::int64_t>(places), sense},
              std::vector(effects_.size(), kNowhere)});
      if (std::ranges::max(notches_) <= 2) break;
    }
    return std::move(found_);
  }

 private:
  // A place and its image have the same.
  struct Role {
    std::uint32_t family = 0;
    std::uint32_t tests = 0;
    std::uint32_t moves = 0;

    bool operator==(const Role&) const = default;
  };

  struct Guess {
    View view;
    std::vector<std::uint32_t> effects;  // the image of each
  };

  static bool disturbs(const Shuffle& effect, std::uint32_t place) {
    return effect.destinations[place] != place || effect.turns[place] != 0;
  }

  std::int64_t wrapped(std::int64_t turn, std::uint32_t place) const {
    return (turn % notches_[place] + notches_[place]) % notches_[place];
  }

  // Draws the consequences of a guess, and returns false if they clash.
  bool settle(Guess& guess) {
    View& view = guess.view;
    for (bool grew = true; std::exchange(grew, false);) {
      for (std::size_t number = 0; number < effects_.size(); ++number) {
        if (guess.effects[number] == kNowhere) continue;
        const Shuffle& effect = effects_[number];
        const Shuffle& image = effects_[guess.effects[number]];
        steps_ += view.places.size();
        for (std::uint32_t from = 0; from < view.places.size(); ++from) {
          if (view.places[from] == kNowhere) continue;
          const std::uint32_t to = effect.destinations[from];
          const std::uint32_t seen = image.destinations[view.places[from]];
          const std::int64_t offset = notches_[to] == 1
                                          ? 0
                                          : wrapped(view.offsets[from] + image.turns[view.places[from]] -
                                                        view.sense * effect.turns[from],
                                                    to);
          if (view.places[to] == kNowhere && roles_[to] == roles_[seen] &&
              std::ranges::count(view.places, seen) == 0) {
            view.places[to] = seen;
            view.offsets[to] = offset;
            grew = true;
          }
          if (view.places[to] != seen || view.offsets[to] != offset) return false;
        }
      }
    }
    return true;
  }

  // Returns whether there was a move to choose an image for.
  bool choose_effect(const Guess& guess) {
    const std::vector<std::uint32_t>& places = guess.view.places;
    for (std::size_t number = 0; number < effects_.size(); ++number) {
      for (std::uint32_t place = 0; place < places.size() && guess.effects[number] == kNowhere; ++place) {
        if (places[place] == kNowhere || !disturbs(effects_[number], place)) continue;
        for (std::uint32_t image = 0; image < effects_.size(); ++image) {
          if (!disturbs(effects_[image], places[place]) || std::ranges::count(guess.effects, image) > 0)
            continue;
          Guess next = guess;
          next.effects[number] = image;
          if (settle(next)) extend(next);
        }
        return true;
      }
    }
    return false;
  }

  void extend(const Guess& guess) {
    const std::vector<std::uint32_t>& places = guess.view.places;
    steps_ += places.size() * effects_.size();
    if (steps_ > kMostSteps || found_.size() == kMostViews) return;
    const auto place = static_cast<std::uint32_t>(std::ranges::find(places, kNowhere) - places.begin());
    if (place == places.size()) {
      if (keeps_moves(guess.view)) found_.push_back(guess.view);
      return;
    }
    if (choose_effect(guess)) return;
    // Adding one offset to all the places that a piece can reach would show nothing new.
    for (std::uint32_t image = 0; image < places.size(); ++image) {
      if (roles_[image] != roles_[place] || std::ranges::count(places, image) > 0) continue;
      Guess next = guess;
      next.view.places[place] = image;
      if (settle(next)) extend(next);
    }
  }

  // The proof, which trusts nothing above.
  bool keeps_moves(const View& view) const {
    return std::ranges::all_of(moves_, [&](const Shuffle& move) {
      Shuffle image{move.destinations, move.turns, move.cost};
      for (std::uint32_t from = 0; from < view.places.size(); ++from) {
        const std::uint32_t to = move.destinations[from];
        image.destinations[view.places[from]] = view.places[to];
        image.turns[view.places[from]] =
            wrapped(view.sense * move.turns[from] + view.offsets[to] - view.offsets[from], from);
      }
      for (const Shuffle::Test& test : move.guard)
        image.guard.insert({view.places[test.token], view.places[test.place], test.is_there});
      return moves_.contains(image);
    });
  }

  std::set<Shuffle> moves_;
  std::vector<Shuffle> effects_;  // the moves without their guards
  std::vector<std::int64_t> notches_;
  std::vector<Role> roles_;
  std::vector<View> found_;
  std::uint64_t steps_ = 0;
};

// For each table, the tokens of the real state that it reads.
using Reading = std::set<Fields>;

Reading reading_of(const PatternSum& sum, const View& view) {
  Reading reading;
  for (const Pattern& pattern : sum) {
    Fields read;
    for (std::uint32_t token = 0; token < view.places.size(); ++token) {
      if (std::ranges::binary_search(pattern.fields, view.places[token])) read.push_back(token);
    }
    reading.insert(read);
  }
  return reading;
}

}  // namespace

std::vector<View> views_of(const TokenModel& tokens) { return ViewFinder(tokens).find(); }

std::vector<Write> seen_through(const View& view, const Fields& fields, const TokenModel& tokens,
                                Graph& graph) {
  const auto read = [&](std::uint32_t field) { return graph.field(field, tokens.model.fields[field].size); };
  std::vector<Write> writes;
  for (const TokenModel::Family& family : tokens.families) {
    const std::uint32_t first = family.tokens[0][0];
    std::vector<std::int64_t> places;
    std::vector<std::int64_t> offsets;
    for (const Fields& token : family.tokens) {
      places.push_back(view.places[token[0]] - first);
      offsets.push_back(view.offsets[token[0]]);
    }
    for (const Fields& token : family.tokens) {
      const Fields& image = family.tokens[places[token[0] - first]];
      if (!std::ranges::binary_search(fields, image[0])) continue;
      writes.push_back({image[0], graph.table(read(token[0]), places)});
      if (token.size() == 1) continue;
      // Turns count from those of the goal, which the view must keep.
      const std::int64_t notches = tokens.model.fields[token[1]].size;
      std::vector<std::int64_t> turns;
      for (std::int64_t turn = 0; turn < notches; ++turn) {
        turns.push_back((view.sense * (turn - tokens.goal[token[1]]) + tokens.goal[image[1]] -
                         view.offsets[token[0]] + 2 * notches) %
                        notches);
      }
      const Node turned = graph.add(graph.table(read(token[1]), turns), graph.table(read(token[0]), offsets));
      writes.push_back({image[1], graph.apply(Op::kMod, turned, graph.constant(notches))});
    }
  }
  return writes;
}

std::vector<Look> choose_looks(std::vector<PatternSum>& sums, const std::vector<View>& views) {
  View plain{std::vector<std::uint32_t>(views.empty() ? 0 : views[0].places.size())};
  std::iota(plain.places.begin(), plain.places.end(), 0);
  std::vector<Look> looks;
  std::vector<std::pair<Look, Reading>> others;
  std::set<Reading> known;
  std::vector<std::size_t> uses(plain.places.size());
  const auto take = [&](const Look& look, const Reading& reading) {
    looks.push_back(look);
    for (const Fields& read : reading) {
      for (const std::uint32_t token : read) ++uses[token];
    }
  };
  for (PatternSum& sum : std::exchange(sums, {})) {
    const Reading reading = reading_of(sum, plain);
    if (!known.insert(reading).second && !views.empty()) continue;
    take({sums.size()}, reading);
    for (const View& view : views) {
      if (Reading seen = reading_of(sum, view); known.insert(seen).second)
        others.emplace_back(Look{sums.size(), &view}, std::move(seen));
    }
    sums.push_back(std::move(sum));
  }
  const auto mean_use = [&](const std::pair<Look, Reading>& other) {
    const Fields& read = *other.second.begin();
    double total = 0;
    for (const std::uint32_t token : read) total += static_cast<double>(uses[token]);
    return total / static_cast<double>(read.size());
  };
  while (looks.size() < kMostLooks && !others.empty()) {
    const auto best = std::ranges::min_element(others, {}, mean_use);
    take(best->first, best->second);
    others.erase(best);
  }
  return looks;
}

}  // namespace river
