#include "runtime/output/states/banks.h"

#include <algorithm>
#include <charconv>

#include "runtime/output/screen/layout.h"
#include "runtime/output/screen/words.h"

namespace river::output {
namespace {

// `1..3` is no shorter to read than `1 2 3`.
constexpr std::size_t kShortestRun = 4;

// `wife[` for `wife[2]`; empty for an entity that cannot share its name with its neighbours.
std::string_view family_of(const Scene::Entity& entity) {
  if (entity.counted || entity.name.find(' ') != std::string::npos) return {};
  return std::string_view(entity.name).substr(0, entity.name.find('[') + 1);
}

// `2` for `wife[2]`.
std::string_view index_of(const Scene::Entity& entity) {
  const std::size_t begin = family_of(entity).size();
  return std::string_view(entity.name).substr(begin, entity.name.size() - begin - 1);
}

bool is_next_number(std::string_view before, std::string_view after) {
  std::int32_t number = 0;
  const auto [end, error] = std::from_chars(before.data(), before.data() + before.size(), number);
  return error == std::errc{} && end == before.data() + before.size() &&
         after == std::to_string(std::int64_t{number} + 1);
}

}  // namespace

Banks::Banks(const Scene& scene, const std::vector<StateView>& views, bool mark_changes)
    : scene_(scene), views_(views), mark_changes_(mark_changes) {}

std::vector<Banks::Party> Banks::parties(bool join_families) const {
  std::vector<Party> result;
  for (std::size_t entity = 0; entity < scene_.entities.size(); ++entity) {
    const std::string_view family = family_of(scene_.entities[entity]);
    if (join_families && entity > 0 && !family.empty() && family == family_of(scene_.entities[entity - 1])) {
      ++result.back().size;
    } else {
      result.push_back({.first = entity});
    }
  }
  for (std::size_t boat = 0; boat < scene_.boats.size(); ++boat) {
    if (!scene_.boats[boat].sole_rower) result.push_back({.boat = true, .first = boat});
  }
  return result;
}

Tone Banks::tone(std::size_t state, std::size_t entity, std::size_t bank) const {
  const bool arrived = mark_changes_ && state > 0 &&
                       views_[state].present[entity][bank] > views_[state - 1].present[entity][bank];
  return arrived ? Tone::kChanged : Tone::kPlain;
}

Line Banks::cell(std::size_t state, const Party& party, std::size_t bank) const {
  if (party.boat) {
    if (views_[state].boat_banks[party.first] != bank) return {};
    return Line("(" + scene_.boats[party.first].name + ")", Tone::kBar);
  }
  if (party.size > 1) return family_cell(state, party, bank);

  const Scene::Entity& entity = scene_.entities[party.first];
  const std::int64_t count = views_[state].present[party.first][bank];
  if (count == 0) return {};
  if (!entity.counted) return Line(entity.name, tone(state, party.first, bank));
  const std::string figure = with_commas(count);
  return Line()
      .pad_to(with_commas(entity.count).size() - figure.size())
      .add(figure + " " + (count == 1 ? entity.singular : entity.name), tone(state, party.first, bank));
}

// `wife[1   3]`: each member keeps its column.
Line Banks::family_cell(std::size_t state, const Party& family, std::size_t bank) const {
  Line members;
  bool anyone = false;
  Tone name_tone = Tone::kPlain;
  for (std::size_t entity = family.first; entity < family.first + family.size; ++entity) {
    if (entity > family.first) members.add(" ");
    const Line index(index_of(scene_.entities[entity]), tone(state, entity, bank));
    if (views_[state].present[entity][bank] == 0) {
      members.pad_to(members.width() + index.width());
      continue;
    }
    members.add(index);
    anyone = true;
    name_tone = std::max(name_tone, tone(state, entity, bank));
  }
  if (!anyone) return {};
  return Line(family_of(scene_.entities[family.first]), name_tone).add(members).add("]", name_tone);
}

// `item[1..40`, `42`, `43]`: words that a list may break between.
std::vector<Line> Banks::family_words(std::size_t state, const Party& family, std::size_t bank) const {
  const auto here = [&](std::size_t entity) { return views_[state].present[entity][bank] > 0; };
  const auto index = [&](std::size_t entity) { return index_of(scene_.entities[entity]); };
  const std::size_t end = family.first + family.size;

  std::vector<Line> words;
  for (std::size_t entity = family.first; entity < end; ++entity) {
    if (!here(entity)) continue;
    const Tone shade = tone(state, entity, bank);
    std::size_t last = entity;
    while (last + 1 < end && here(last + 1) && tone(state, last + 1, bank) == shade &&
           is_next_number(index(last), index(last + 1))) {
      ++last;
    }
    Line word(words.empty() ? family_of(scene_.entities[entity]) : "");
    word.add(index(entity), shade);
    if (last - entity + 1 >= kShortestRun) {
      word.add("..", shade).add(index(last), shade);
      entity = last;
    }
    words.push_back(std::move(word));
  }
  if (!words.empty()) words.back().add("]");
  return words;
}

std::optional<Drawing> Banks::table(std::size_t room) const {
  if (auto drawing = table_of(parties(false), room)) return drawing;
  return table_of(parties(true), room);
}

std::optional<Drawing> Banks::table_of(const std::vector<Party>& parties, std::size_t room) const {
  Drawing drawing{.pictures = std::vector<Lines>(views_.size(), Lines(1))};
  std::size_t edge = 0;  // of all that is drawn so far
  for (std::size_t bank = 0; bank < scene_.banks.size(); ++bank) {
    if (bank > 0) {
      drawing.heading.pad_to(edge + 1).add("|", Tone::kFaint);
      for (Lines& picture : drawing.pictures) picture[0].pad_to(edge + 1).add("|", Tone::kFaint);
      edge += 3;
    }
    drawing.heading.pad_to(edge).add(scene_.banks[bank], Tone::kStrong);

    // A party that never visits this bank takes no column on it.
    std::size_t column = edge;
    for (const Party& party : parties) {
      for (std::size_t state = 0; state < views_.size(); ++state) {
        const Line text = cell(state, party, bank);
        if (text.width() == 0) continue;
        drawing.pictures[state][0].pad_to(column).add(text);
        edge = std::max(edge, column + text.width());
      }
      if (edge > room) return std::nullopt;
      if (edge > column) column = edge + 1;
    }
    edge = std::max(edge, drawing.heading.width());
  }
  if (edge > room) return std::nullopt;
  return drawing;
}

Drawing Banks::lists(std::size_t room) const {
  Lines names;
  for (const std::string& bank : scene_.banks) names.emplace_back(bank + ":", Tone::kFaint);
  const std::size_t column = widest(names) + 1;
  const std::vector<Party> everyone = parties(true);

  Drawing drawing;
  for (std::size_t state = 0; state < views_.size(); ++state) {
    Lines& picture = drawing.pictures.emplace_back();
    for (std::size_t bank = 0; bank < names.size(); ++bank) {
      std::vector<Line> words;
      for (const Party& party : everyone) {
        if (party.size > 1) {
          place_below(words, family_words(state, party, bank));
        } else if (Line word = cell(state, party, bank); word.width() > 0) {
          words.push_back(std::move(word));
        }
      }
      if (words.empty()) continue;
      Lines list{names[bank]};
      place_beside(list, column, wrap(words, room_left(room, column)));
      place_below(picture, list);
    }
  }
  return drawing;
}

}  // namespace river::output
