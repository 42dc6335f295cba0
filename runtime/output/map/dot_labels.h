// Graphviz's HTML-like labels. All of a puzzle's text reaches DOT through this file.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/output/map/cards.h"

namespace river::output {

// From Okabe and Ito's palette for colour-blind readers. Weight and shape say the same without them.
inline constexpr std::string_view kBestColour = "#0072b2";
inline constexpr std::string_view kGoalColour = "#e69f00";
inline constexpr std::string_view kUnsafeColour = "#c04f00";
inline constexpr std::string_view kInkColour = "#1c2733";
inline constexpr std::string_view kFaintColour = "#66717d";

// The text, harmless in a label. Overlong text is cut short.
std::string dot_text(std::string_view text);

// The same, broken between words into lines of about `columns` characters.
std::string dot_paragraph(std::string_view text, std::size_t columns);

// Draws the cards of one map, all to one size.
class CardLabels {
 public:
  CardLabels(const Scene& scene, const std::vector<Card>& cards);

  // `tag` is a word to head the card, or empty.
  std::string label(const Card& card, std::string_view tag) const;

  // In points, roughly.
  double width() const;
  double height() const;

 private:
  std::string banks_table(const Card& card) const;
  std::string river_cell(const Card& card, std::size_t river) const;

  const Scene& scene_;
  std::size_t bank_points_ = 0;
  std::size_t parties_ = 0;
  std::size_t picture_columns_ = 0;
  std::size_t picture_rows_ = 0;
};

}  // namespace river::output
