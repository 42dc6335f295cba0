#include "runtime/output/states/drawing.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "runtime/output/screen/layout.h"
#include "runtime/output/states/banks.h"
#include "runtime/output/states/changes.h"

namespace river::output {
namespace {

constexpr std::size_t kPictureGap = 3;
// A picture under its caption is set in, so that the captions can be read down the page.
constexpr std::size_t kHangingIndent = 8;
// Wrapping a bank's names into less room than this leaves one or two to a line.
constexpr std::size_t kNarrowestList = 40;

Drawing draw_texts(const std::vector<std::string>& texts, Grain grain, bool mark_changes) {
  Drawing drawing;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    drawing.pictures.push_back(highlight(texts[i], texts[mark_changes && i > 0 ? i - 1 : i], grain));
  }
  drawing.cards = drawing.height() > 1;
  return drawing;
}

std::optional<Drawing> draw_shows(const Describer& describer, const std::vector<const State*>& states,
                                  bool mark_changes) {
  std::vector<std::string> texts;
  try {
    for (const State* state : states) {
      std::optional<std::string> text = describer.show(*state);
      if (!text) return std::nullopt;
      texts.push_back(std::move(*text));
    }
  } catch (const MistakeError& error) {
    throw DrawingError(error, texts.size());
  }
  // One line with spaces in it is a sentence; anything else is a board.
  const bool sentence = texts[0].find('\n') == std::string::npos && texts[0].find(' ') != std::string::npos;
  return draw_texts(texts, sentence ? Grain::kWords : Grain::kCharacters, mark_changes);
}

// A grid without the `board = ` before its first row, and the spaces before the others.
std::string without_margin(std::string_view text, const std::string& name) {
  const std::string margin = name + " = ";
  const std::size_t spaces = Line(margin).width();
  std::string grid;
  for (std::size_t skip = margin.size(); !text.empty(); skip = spaces) {
    const std::string_view line = take_line(text);
    grid.append(line.substr(std::min(skip, line.size()))).push_back('\n');
  }
  return grid;
}

// A grid that is the whole state needs no name. Variables that take a line each go on one line, if that fits.
Drawing draw_variables(const Describer& describer, const std::vector<const State*>& states,
                       const DrawingOptions& options) {
  const std::vector<StateView::Variable> variables = describer.view(*states[0]).variables;
  const bool alone = variables.size() == 1 && describer.scene().entities.empty();
  std::vector<std::string> texts;
  texts.reserve(states.size());
  for (const State* state : states) {
    std::string& text = texts.emplace_back(describer.draw_variables(*state));
    if (alone && text.find('\n') != std::string::npos) text = without_margin(text, variables[0].name);
  }
  Drawing drawing = draw_texts(texts, Grain::kWords, options.mark_changes);
  if (!drawing.cards || drawing.height() != variables.size()) return drawing;

  const Lines joined = tabulate(drawing.pictures, std::string(drawing.height(), 'l'));
  if (widest(joined) > options.room_below) return drawing;
  Drawing flat;
  for (const Line& line : joined) flat.pictures.push_back({line});
  return flat;
}

Drawing with_variables_beside(Drawing banks, const Drawing& variables) {
  const std::size_t column = banks.width() + kPictureGap;
  for (std::size_t i = 0; i < banks.pictures.size(); ++i) {
    place_beside(banks.pictures[i], column, variables.pictures[i]);
  }
  return banks;
}

Drawing with_variables_below(Drawing banks, const Drawing& variables) {
  for (std::size_t i = 0; i < banks.pictures.size(); ++i) {
    place_below(banks.pictures[i], variables.pictures[i]);
  }
  return banks;
}

// Takes the plainest layout that fits.
Drawing draw_crossing(const Describer& describer, const std::vector<const State*>& states,
                      const Drawing& variables, const DrawingOptions& options) {
  std::vector<StateView> views;
  views.reserve(states.size());
  for (const State* state : states) views.push_back(describer.view(*state));
  const Banks banks(describer.scene(), views, options.mark_changes);

  const std::size_t extra = variables.width() == 0 ? 0 : variables.width() + kPictureGap;
  for (const std::size_t room : {options.room_beside, options.room_below}) {
    if (auto table = banks.table(room_left(room, extra))) {
      return with_variables_beside(std::move(*table), variables);
    }
    if (auto table = banks.table(room); table && variables.width() <= room) {
      return with_variables_below(std::move(*table), variables);
    }
  }
  const std::size_t beside = room_left(options.room_beside, kIndent + kPictureGap - kColumnGap);
  const std::size_t room = beside >= kNarrowestList ? beside : options.room_below;
  return with_variables_below(banks.lists(room), variables);
}

}  // namespace

std::size_t Drawing::width() const {
  std::size_t most = heading.width();
  for (const Lines& picture : pictures) most = std::max(most, widest(picture));
  return most;
}

std::size_t Drawing::height() const {
  std::size_t most = 0;
  for (const Lines& picture : pictures) most = std::max(most, picture.size());
  return most;
}

Drawing draw_states(const Model& model, const std::vector<const State*>& states,
                    const DrawingOptions& options) {
  const Describer& describer = *model.describer;
  if (options.use_show) {
    if (auto shown = draw_shows(describer, states, options.mark_changes)) return std::move(*shown);
  }
  Drawing variables = draw_variables(describer, states, options);
  if (describer.scene().entities.empty()) return variables;
  return draw_crossing(describer, states, variables, options);
}

DrawingOptions room_for(const Lines& captions, const Screen& screen) {
  return {.room_beside = room_left(screen.width, widest(captions) + kColumnGap),
          .room_below = room_left(screen.width, kHangingIndent)};
}

Lines captioned(const Lines& captions, const Drawing& drawing, const DrawingOptions& options) {
  const bool beside = drawing.width() <= options.room_beside;
  const bool spaced = drawing.height() > 1;
  // The margins give way before the layout does.
  const bool tight = beside && drawing.width() + kIndent + kPictureGap > options.room_beside + kColumnGap;
  const std::size_t indent = tight ? 0 : kIndent;
  const std::size_t column = indent + widest(captions) + (tight ? kColumnGap : kPictureGap);
  const auto blank = [](const Line& line) { return line.text().find_first_not_of(' ') == std::string::npos; };

  Lines page;
  const auto add = [&](const Line& caption, const Lines& picture) {
    Lines entry;
    if (!blank(caption)) place_below(entry, {caption}, indent);
    if (beside) {
      place_beside(entry, column, picture);
    } else {
      place_below(entry, picture, kHangingIndent);
    }
    place_below(page, entry);
  };
  // The heading goes straight above the first picture.
  Lines first;
  if (!blank(drawing.heading)) first.push_back(drawing.heading);
  add(captions[0], beside ? std::exchange(first, {}) : Lines{});
  place_below(first, drawing.pictures[0]);
  add(captions[1], first);
  for (std::size_t i = 1; i < drawing.pictures.size(); ++i) {
    if (spaced) page.emplace_back();
    add(captions[i + 1], drawing.pictures[i]);
  }
  return page;
}

}  // namespace river::output
