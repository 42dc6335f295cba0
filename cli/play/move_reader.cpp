#include "cli/play/move_reader.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "cli/play/crossing_reader.h"
#include "cli/play/progress.h"
#include "lang/suggest.h"
#include "runtime/model/explainer.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

// Labels up to this long, such as `u`, `R'` and `F2`, may be typed with nothing between them.
constexpr std::size_t kLongestJoinedLabel = 2;
// A longer text is read only if it is exactly a label; loose matching of a whole plan on one line is wasted.
constexpr std::size_t kLongestLooseLabel = 400;
constexpr std::size_t kMostSuggestedLabels = 6;

struct Labelled {
  std::uint32_t move = 0;
  std::string label;
};

Words bare_words(const std::string& text) {
  Words words = words_of(to_lower(plain_typing(text)));
  std::erase_if(words, [](const std::string& word) { return is_among(word, " , : the "); });
  std::ranges::replace(words, std::string("->"), std::string("to"));
  return words;
}

// Ways to compare a text with a label, the strictest first.
constexpr std::array<Words (*)(const std::string&), 4> kLikenesses{
    [](const std::string& text) { return Words{text}; },
    [](const std::string& text) { return Words{plain_typing(text)}; },
    [](const std::string& text) { return words_of(plain_typing(text)); }, bare_words};

bool ends_word(std::string_view rest) { return rest.empty() || trim(rest.substr(0, 1), " ,;.").empty(); }

}  // namespace

struct MoveReader::Parts {
  explicit Parts(const Model& puzzle)
      : model(puzzle), describer(*puzzle.describer), explainer(puzzle), crossings(puzzle) {}

  // Of the moves that are not crossings. A label can depend on the state.
  const std::vector<Labelled>& labels_in(const State& state) {
    if (labelled_state == state) return labels;
    labelled_state.reset();
    labels.clear();
    for (std::uint32_t move = 0; move < model.moves.size(); ++move) {
      if (describer.crossing(move)) continue;
      try {
        labels.push_back({move, describer.label(state, {move})});
      } catch (const MistakeError&) {
        // A label need make sense only where its move is possible.
        if (!describer.why_not(state, {move})) throw;
      }
    }
    labelled_state = state;
    return labels;
  }

  std::variant<Step, std::string> attempt(const State& state, const Action& action) {
    const std::vector<std::int64_t>& most = model.moves[action.move].choices;
    // The Model says nothing of loads beyond its choices.
    if (!std::ranges::equal(action.choices, most, std::less_equal())) {
      return describer.why_not(state, action).value_or("the boat cannot take this load");
    }
    return explainer.try_action(state, action);
  }

  // The one that is legal, or else why the one that got furthest is not.
  Played choose(const State& state, const std::vector<Action>& actions) {
    std::optional<Step> legal;
    std::vector<std::string> reasons;
    for (const Action& action : actions) {
      auto tried = attempt(state, action);
      Step* step = std::get_if<Step>(&tried);
      if (step == nullptr) {
        reasons.push_back(std::get<std::string>(std::move(tried)));
      } else if (legal && legal->state != step->state) {
        const std::string one = describer.label(state, legal->action);
        const std::string other = describer.label(state, action);
        if (one != other) return Unreadable{fmt::format("this could be `{}` or `{}`", one, other)};
        return Unreadable{fmt::format("`{}` fits two legal moves", one),
                          "give the moves different labels with `as`"};
      } else if (!legal || step->cost < legal->cost) {
        legal = std::move(*step);
      }
    }
    if (legal) return std::move(*legal);
    const auto [index, fits] = furthest(model, state, actions);
    if (fits || actions.size() == 1 || describer.crossing(actions[index].move))
      return Refused{reasons[index]};
    return Refused{fmt::format("none of the {} moves with this label fits here; for the nearest, {}",
                               actions.size(), reasons[index])};
  }

  std::optional<Played> play_label(const State& state, const std::string& text) {
    for (const auto likeness : kLikenesses) {
      const Words wanted = likeness(text);
      std::vector<Action> actions;
      const std::string* found = nullptr;
      for (const auto& [move, label] : labels_in(state)) {
        if (wanted.empty() || likeness(label) != wanted) continue;
        if (found != nullptr && *found != label) {
          return Unreadable{fmt::format("this could be `{}` or `{}`", *found, label)};
        }
        found = &label;
        actions.push_back({move});
      }
      if (found != nullptr) return choose(state, actions);
      if (text.size() > kLongestLooseLabel) break;
    }
    return std::nullopt;
  }

  Played play_crossing(const State& state, const TypedCrossing& typed) {
    const Scene& scene = describer.scene();
    const std::vector<std::uint32_t> moorings = describer.view(state).boat_banks;
    const std::int64_t heads = std::reduce(typed.load.begin(), typed.load.end());
    std::vector<Action> at_hand;
    std::vector<Action> elsewhere;
    std::optional<std::uint32_t> unseated;  // a sole rower who is left out and has no room
    for (std::uint32_t move = 0; move < model.moves.size(); ++move) {
      const std::optional<Crossing> way = describer.crossing(move);
      if (!way || typed.boat.value_or(way->boat) != way->boat || typed.to.value_or(way->to) != way->to ||
          typed.from.value_or(way->from) != way->from) {
        continue;
      }
      Action action{move, typed.load};
      const Scene::Boat& boat = scene.boats[way->boat];
      if (boat.sole_rower && typed.load[*boat.sole_rower] == 0 && !(typed.alone && heads > 0)) {
        action.choices[*boat.sole_rower] = 1;
        if (heads == boat.most && moorings[way->boat] == way->from) unseated = boat.sole_rower;
      }
      (moorings[way->boat] == way->from ? at_hand : elsewhere).push_back(std::move(action));
    }
    if (at_hand.empty() && (elsewhere.empty() || scene.banks.size() > 2)) {
      const auto end = [&](const char* word, std::optional<std::uint32_t> bank) {
        return bank ? fmt::format(" {} {}", word, scene.banks[*bank]) : "";
      };
      return Refused{fmt::format("no boat can cross{}{} now", end("from", typed.from), end("to", typed.to))};
    }
    Played played = choose(state, at_hand.empty() ? elsewhere : at_hand);
    if (auto* refused = std::get_if<Refused>(&played); refused != nullptr && unseated) {
      refused->reason = fmt::format("nobody aboard can row, and with {} aboard {}",
                                    scene.entities[*unseated].name, refused->reason);
    }
    return played;
  }

  std::string help_for(const State& state, const std::string& text) {
    std::vector<std::string> all;
    std::vector<std::string> legal;
    for (const auto& [move, label] : labels_in(state)) {
      all.push_back(label);
      if (legal.size() < kMostSuggestedLabels && std::holds_alternative<Step>(attempt(state, {move}))) {
        legal.push_back(label);
      }
    }
    if (!legal.empty())
      return fmt::format("moves that can be played here include `{}`", fmt::join(legal, "`, `"));
    const auto guess = text.size() > kLongestLooseLabel ? std::nullopt : closest_name(text, all);
    return guess ? fmt::format("did you mean `{}`?", *guess) : "";
  }

  // The bytes of the longest label that the text begins with; failing that, in any case.
  std::size_t leading_label(const State& state, std::string_view text) {
    std::pair<std::size_t, bool> best{0, false};
    for (const Labelled& one : labels_in(state)) {
      const std::string label = plain_typing(one.label);
      const std::string_view head = text.substr(0, label.size());
      if (head != label && to_lower(head) != to_lower(label)) continue;
      const std::string_view rest = text.substr(head.size());
      const bool splits_number =
          label.size() > 1 && is_digit(label.back()) && !rest.empty() && is_digit(rest[0]);
      if (ends_word(rest) || (count_characters(label) <= kLongestJoinedLabel && !splits_number)) {
        best = std::max(best, {head.size(), head == label});
      }
    }
    return best.first;
  }

  const Model& model;
  const Describer& describer;
  Explainer explainer;
  CrossingReader crossings;
  std::optional<State> labelled_state;
  std::vector<Labelled> labels;
};

MoveReader::MoveReader(const Model& model) : parts_(std::make_unique<Parts>(model)) {}
MoveReader::~MoveReader() = default;

Played MoveReader::play(const State& state, std::string_view typed) {
  if (auto played = parts_->play_label(state, std::string(trim(typed)))) return std::move(*played);
  const std::string plain = plain_typing(typed);
  const std::string text(trim(plain, " .,;!"));
  if (text != plain) {
    if (auto played = parts_->play_label(state, text)) return std::move(*played);
  }

  Unreadable error{"no move is called this here"};
  if (!parts_->describer.scene().boats.empty()) {
    auto crossing = parts_->crossings.read(text);
    if (const auto* read = std::get_if<TypedCrossing>(&crossing)) return parts_->play_crossing(state, *read);
    error = std::get<Unreadable>(std::move(crossing));
  }
  if (error.help.empty()) error.help = parts_->help_for(state, text);
  return error;
}

std::size_t MoveReader::leading_label(const State& state, std::string_view plain) {
  return parts_->leading_label(state, plain);
}

}  // namespace river::cli
