#include "runtime/output/map/dot_labels.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/output/screen/layout.h"

namespace river::output {
namespace {

// Nobody reads more on a map, and Graphviz fails on a run of 16,382 bytes.
constexpr std::size_t kMostLabelBytes = 400;
constexpr std::size_t kMostPictureRows = 60;
constexpr std::size_t kReasonColumns = 22;

// Sizes in points, for type of 14.
constexpr double kLetterPoints = 7;
constexpr double kFixedLetterPoints = 8.5;
constexpr double kRowPoints = 17;
constexpr std::size_t kRiverPoints = 40;

constexpr std::string_view kTable = R"(<table border="0" cellspacing="0" cellpadding="1">)";
constexpr std::string_view kNoBreakSpace = "\u00a0";

std::string escaped_for_dot(std::string_view text, std::string_view space) {
  const Line line(text);
  std::string result;
  std::size_t bytes = 0;
  for (const std::string_view grapheme : graphemes(line.text())) {
    if ((bytes += grapheme.size()) > kMostLabelBytes) return result + "…";
    // XML has no way to write these two.
    if (grapheme.starts_with("\xef\xbf\xbe") || grapheme.starts_with("\xef\xbf\xbf")) continue;
    for (const char byte : grapheme) {
      switch (byte) {
        case '&': result += "&amp;"; break;
        case '<': result += "&lt;"; break;
        case '>': result += "&gt;"; break;
        case '"': result += "&quot;"; break;
        case ']': result += "&#93;"; break;
        case '\\': result += "\\\\"; break;
        case ' ': result += space; break;
        default: result += byte;
      }
    }
  }
  // Graphviz refuses a font with nothing in it.
  return result.find_first_not_of(' ') == std::string::npos ? std::string(kNoBreakSpace) : result;
}

std::string small_print(std::string_view label, std::string_view colour) {
  return fmt::format(R"(<font point-size="11" color="{}">{}</font>)", colour, label);
}

}  // namespace

std::string dot_text(std::string_view text) { return escaped_for_dot(text, " "); }

std::string dot_paragraph(std::string_view text, std::size_t columns) {
  // A list breaks between its items, so that `1 cannibal` stays together.
  const std::string_view gap =
      text.find(", ") == std::string_view::npos || text.size() > 3 * columns ? " " : ", ";
  Lines words;
  for (std::size_t at = 0; at < std::min(text.size(), kMostLabelBytes);) {
    const std::size_t found = text.find(gap, at);
    const std::size_t end = found == std::string_view::npos ? text.size() : found + gap.size() - 1;
    words.emplace_back(text.substr(at, end - at));
    at = end + 1;
  }
  if (text.size() > kMostLabelBytes) words.emplace_back("…");
  std::string result;
  for (const Line& line : wrap(words, columns))
    result += (result.empty() ? "" : "<br/>") + dot_text(line.text());
  return result.empty() ? dot_text("") : result;
}

CardLabels::CardLabels(const Scene& scene, const std::vector<Card>& cards) : scene_(scene) {
  std::size_t columns = 0;
  for (const Card& card : cards) {
    picture_columns_ = std::max(picture_columns_, widest(card.picture));
    picture_rows_ = std::max(picture_rows_, std::min(card.picture.size(), kMostPictureRows));
    for (const std::vector<std::string>& names : card.banks) {
      parties_ = names.size();
      for (const std::string& name : names) columns = std::max(columns, Line(name).width());
    }
  }
  bank_points_ =
      static_cast<std::size_t>(kLetterPoints * static_cast<double>(std::min(columns, kMostLabelBytes) + 2));
}

double CardLabels::width() const {
  const std::size_t banks =
      parties_ == 0 ? 0 : scene_.banks.size() * (bank_points_ + kRiverPoints) - kRiverPoints;
  return std::max(static_cast<double>(banks), kFixedLetterPoints * static_cast<double>(picture_columns_ + 2));
}

double CardLabels::height() const { return kRowPoints * static_cast<double>(parties_ + picture_rows_ + 1); }

// The water to the right of a bank. A boat lies against its own bank, and the last bank's against its left.
std::string CardLabels::river_cell(const Card& card, std::size_t river) const {
  std::string boats;
  for (std::size_t boat = 0; boat < scene_.boats.size(); ++boat) {
    const std::size_t bank = card.boat_banks[boat];
    if (std::min(bank, scene_.banks.size() - 2) != river) continue;
    const std::string_view side = bank == river ? "left" : "right";
    boats += fmt::format(R"(<font point-size="8"><b>◥■◤</b></font><br align="{}"/>)", side);
    if (scene_.boats.size() > 1)
      boats += fmt::format(R"(<font point-size="8">{}</font><br align="{}"/>)",
                           dot_text(scene_.boats[boat].name), side);
  }
  return fmt::format(R"(<td rowspan="{}" width="{}" align="text" cellpadding="1" bgcolor="#bfe0f5">{}</td>)",
                     parties_, kRiverPoints, boats);
}

std::string CardLabels::banks_table(const Card& card) const {
  std::string table(kTable);
  if (scene_.banks != std::vector<std::string>{"left", "right"}) {
    table += "<tr>";
    for (std::size_t bank = 0; bank < scene_.banks.size(); ++bank) {
      table += fmt::format("{}<td><i>{}</i></td>", bank == 0 ? "" : "<td></td>",
                           small_print(dot_text(scene_.banks[bank]), kFaintColour));
    }
    table += "</tr>";
  }
  for (std::size_t party = 0; party < parties_; ++party) {
    table += "<tr>";
    for (std::size_t bank = 0; bank < card.banks.size(); ++bank) {
      if (party == 0 && bank > 0) table += river_cell(card, bank - 1);
      table += fmt::format(R"(<td width="{}">{}</td>)", bank_points_, dot_text(card.banks[bank][party]));
    }
    table += "</tr>";
  }
  return table + "</table>";
}

std::string CardLabels::label(const Card& card, std::string_view tag) const {
  std::string rows;
  const auto add = [&](const std::string& cell) { rows += "<tr><td>" + cell + "</td></tr>"; };
  if (!tag.empty()) add("<b>" + small_print(tag, kInkColour) + "</b>");
  if (!card.banks.empty()) add(banks_table(card));
  if (!card.picture.empty() || rows.empty()) {
    std::string picture;
    for (std::size_t row = 0; row < std::clamp<std::size_t>(card.picture.size(), 1, kMostPictureRows);
         ++row) {
      const std::string_view text =
          row < card.picture.size() ? std::string_view(card.picture[row].text()) : "";
      picture += escaped_for_dot(text, kNoBreakSpace) + R"(<br align="left"/>)";
    }
    if (card.picture.size() > kMostPictureRows) picture += "…";
    add(R"(<font face="DejaVu Sans Mono,Menlo,Consolas,monospace">)" + picture + "</font>");
  }
  if (!card.reason.empty()) add(small_print(dot_paragraph(card.reason, kReasonColumns), kUnsafeColour));
  return std::string(kTable) + rows + "</table>";
}

}  // namespace river::output
