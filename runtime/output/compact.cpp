#include "runtime/output/compact.h"

#include <algorithm>
#include <cctype>
#include <set>

#include "runtime/output/trail.h"

namespace river::output {
namespace {

// Fewer steps than this are taken in at a glance.
constexpr std::size_t kFewestCompactMoves = 8;
// Enough for `Rw2`.
constexpr std::size_t kLongestCompactLabel = 3;

// Other signs could be read as numbering, bullets or the end of a move.
bool is_short_label(const std::string& label) {
  const auto plain = [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) != 0; };
  return !label.empty() && label.size() <= kLongestCompactLabel && plain(label[0]) &&
         std::ranges::all_of(label, [&](char c) { return plain(c) || c == '\'' || c == '+' || c == '-'; });
}

// Whether the puzzle's labels are a fixed set of single letters, in either case, and so need no spaces.
bool is_spelt_in_letters(const Model& model, const std::vector<std::string>& played) {
  const auto is_letter = [](const std::string& label) {
    return label.size() == 1 && is_short_label(label) && std::isalpha(label[0]) != 0;
  };
  if (!std::ranges::all_of(played, is_letter)) return false;
  std::set<int> letters;
  for (std::uint32_t move = 0; move < model.moves.size(); ++move) {
    if (model.describer->crossing(move)) return false;
    try {
      const std::string label = model.describer->label(model.start, {move});
      if (!is_letter(label)) return false;
      letters.insert(std::tolower(label[0]));
    } catch (const MistakeError&) {
      continue;  // a label need make sense only where its move is possible
    }
  }
  return std::ranges::all_of(played,
                             [&](const auto& label) { return letters.contains(std::tolower(label[0])); });
}

}  // namespace

std::optional<std::string> compact_moves(const Model& model, const Path& path) {
  if (path.size() < kFewestCompactMoves || !is_short_label(labels_of(model, Path{path[0]})[0]))
    return std::nullopt;
  const std::vector<std::string> labels = labels_of(model, path);
  if (!std::ranges::all_of(labels, is_short_label)) return std::nullopt;
  const std::string_view gap = is_spelt_in_letters(model, labels) ? "" : " ";
  std::string line;
  for (const std::string& label : labels) line.append(line.empty() ? "" : gap).append(label);
  return line;
}

}  // namespace river::output
