#include "cli/play/crossing_reader.h"

#include <fmt/format.h>

#include <algorithm>

#include "lang/suggest.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

using Name = CrossingReader::Name;

// For one count and for a whole load, so that adding one more cannot overflow.
constexpr std::size_t kMostCountDigits = 15;
constexpr std::int64_t kMostHeads = 1'000'000'000'000'000'000;

constexpr std::string_view kJoiners = " , & + : - and with the by in on only bank side shore river boat ";
constexpr std::string_view kVerbs =
    " take takes bring brings carry carries ferry ferries row rows cross crosses go goes come comes move "
    "moves "
    "send sends across over nobody nothing empty ";
constexpr std::string_view kOpeners = " first next then now finally ";
constexpr std::string_view kAlone = " alone himself herself itself themselves ";
constexpr std::string_view kBack = " back return returns ";
constexpr std::string_view kTowards = " -> > to toward towards ";

class CrossingParser {
 public:
  CrossingParser(const Scene& scene, const std::vector<Name>& names, std::string_view text)
      : scene_(scene), names_(names), words_(words_of(text)) {
    for (const std::string& word : words_) lower_.push_back(to_lower(word));
    crossing_.load.resize(scene.entities.size());
  }

  std::variant<TypedCrossing, Unreadable> parse(std::optional<std::uint32_t> home) {
    while (next_ < words_.size() && !error_) {
      if (const Name* name = take_name()) {
        add(*name);
        placed_ = false;
      } else if (!error_) {
        take_word();
      }
    }
    if (count_) fail(fmt::format("no name follows the number {}", *count_));
    if (!says_something_) fail("this names no move");
    if (error_) return *error_;
    if (!crossing_.to && !crossing_.from && scene_.banks.size() == 2) {
      if (back_) crossing_.to = home;
      if (!arrow_.empty()) crossing_.to = (arrow_ == "->") != (scene_.banks[0] == "right") ? 1 : 0;
    }
    return crossing_;
  }

 private:
  void fail(std::string message, std::string help = {}) {
    if (!error_) error_ = {std::move(message), std::move(help)};
  }

  bool comes_next(const Words& typed, const Words& name) const {
    return !name.empty() && name.size() <= typed.size() - next_ &&
           std::equal(name.begin(), name.end(), typed.begin() + static_cast<std::ptrdiff_t>(next_));
  }

  // The longest name that comes next; of those, the one in the same case.
  const Name* take_name() {
    const Name* best = nullptr;
    const Name* rival = nullptr;
    std::size_t best_fit = 0;
    for (const Name& name : names_) {
      if (!comes_next(lower_, name.lower)) continue;
      const std::size_t fit = 2 * name.words.size() + (comes_next(words_, name.words) ? 1 : 0);
      if (fit > best_fit) {
        best = &name;
        best_fit = fit;
        rival = nullptr;
      } else if (fit == best_fit) {
        rival = &name;
      }
    }
    if (best == nullptr) return nullptr;
    if (rival != nullptr) {
      fail(fmt::format("`{}` could be `{}` or `{}`", words_[next_], best->spelling, rival->spelling));
    }
    next_ += best->words.size();
    return best;
  }

  void add(const Name& name) {
    if (name.kind == Name::Kind::kBank) return add_bank(name.index);
    if (name.kind == Name::Kind::kBoat) {
      if (crossing_.boat && crossing_.boat != name.index) fail("this names two boats");
      crossing_.boat = name.index;
      return;
    }
    if (name.kind == Name::Kind::kSeveral && !count_) {
      fail(fmt::format("how many {} cross?", name.spelling), fmt::format("write `2 {}`", name.spelling));
    }
    if (crossing_.load[name.index] > 0 && !scene_.entities[name.index].counted) {
      fail(fmt::format("`{}` is named twice", name.spelling), "give each crossing a line of its own");
    }
    crossing_.load[name.index] += count_.value_or(1);
    heads_ += count_.value_or(1);
    if (heads_ > kMostHeads) fail("these numbers add up to too many");
    count_.reset();
    says_something_ = true;
  }

  void add_bank(std::uint32_t bank) {
    std::size_t after = next_;
    while (after < lower_.size() && is_among(lower_[after], " bank side shore ")) ++after;
    const std::string following = after < lower_.size() ? lower_[after] : "";
    const bool leaves = marker_ == "from" || (marker_.empty() && is_among(following, kTowards)) ||
                        (marker_ == "<-" && crossing_.to);
    // `goat on the right` tells where the goat is, and not where it goes.
    if (marker_.empty() && !leaves &&
        (placed_ || (!following.empty() && following != "<-" && following != "by"))) {
      fail(fmt::format("is the crossing to or from `{}`?", scene_.banks[bank]),
           fmt::format("end it with `-> {}`", scene_.banks[bank]));
    }
    std::optional<std::uint32_t>& end = leaves ? crossing_.from : crossing_.to;
    if (end) fail("this names more than one crossing", "give each crossing a line of its own");
    end = bank;
    marker_.clear();
    says_something_ = true;
  }

  std::optional<std::int64_t> number_in(const std::string& word) {
    if (word == "a" || word == "an") return 1;
    if (word == "both") return 2;
    if (!is_digit(word[0])) return spelt_number(word);
    if (word.size() <= kMostCountDigits) return std::stoll(word);
    fail("this number is too large");
    return 0;
  }

  void take_word() {
    const std::string& word = lower_[next_++];
    if (count_) return unknown(words_[next_ - 1]);
    count_ = number_in(word);
    if (word == "on") placed_ = true;
    if (count_ || is_among(word, kJoiners) || (next_ == 1 && is_among(word, kOpeners))) return;
    // `goat, alone` and `take the goat and return` are likely to be two crossings.
    if (says_something_ && is_among(lower_[next_ - 2], " , and ") &&
        (is_among(word, kAlone) || is_among(word, kBack) || is_among(word, kVerbs))) {
      fail("this may be more than one crossing", "give each a line of its own, or part them with `;`");
    }
    says_something_ = true;
    if (word == "->" || word == "<-") arrow_ = word;
    if (word == "from" || word == "<-" || is_among(word, kTowards)) {
      marker_ = word;
    } else if (is_among(word, kAlone)) {
      crossing_.alone = true;
    } else if (is_among(word, kBack)) {
      back_ = true;
    } else if (word != "other" && !is_among(word, kVerbs)) {
      unknown(words_[next_ - 1]);
    }
  }

  void unknown(const std::string& word) {
    std::vector<std::string> spellings;
    spellings.reserve(names_.size());
    for (const Name& name : names_) spellings.push_back(name.spelling);
    const auto guess = closest_name(word, spellings);
    fail(fmt::format("nothing is called `{}`", word), guess ? fmt::format("did you mean `{}`?", *guess) : "");
  }

  const Scene& scene_;
  const std::vector<Name>& names_;
  Words words_;
  Words lower_;
  std::size_t next_ = 0;
  TypedCrossing crossing_;
  std::int64_t heads_ = 0;
  std::optional<std::int64_t> count_;  // of the next name
  std::string marker_;                 // the `from`, `to` or arrow before the next bank
  std::string arrow_;
  bool back_ = false;
  bool placed_ = false;  // whether `on` has come since the last name
  bool says_something_ = false;
  std::optional<Unreadable> error_;
};

}  // namespace

CrossingReader::CrossingReader(const Model& model) : scene_(model.describer->scene()) {
  const auto add = [&](Name::Kind kind, std::uint32_t index, const std::string& spelling) {
    const std::string plain = plain_typing(spelling);
    names_.push_back({kind, index, spelling, words_of(plain), words_of(to_lower(plain))});
  };
  for (std::uint32_t i = 0; i < scene_.banks.size(); ++i) add(Name::Kind::kBank, i, scene_.banks[i]);
  for (std::uint32_t i = 0; i < scene_.boats.size(); ++i) add(Name::Kind::kBoat, i, scene_.boats[i].name);
  for (std::uint32_t i = 0; i < scene_.entities.size(); ++i) {
    const Scene::Entity& entity = scene_.entities[i];
    const bool plural = entity.count > 1 && (entity.singular != entity.name || entity.name.ends_with('s'));
    add(plural ? Name::Kind::kSeveral : Name::Kind::kOne, i, entity.name);
    if (entity.singular != entity.name) add(Name::Kind::kOne, i, entity.singular);
  }
  // Where the puzzle gives no singular, `monk` serves for one of the `monks`.
  for (std::uint32_t i = 0; i < scene_.entities.size(); ++i) {
    const Scene::Entity& entity = scene_.entities[i];
    if (!entity.counted || entity.singular != entity.name || !entity.name.ends_with('s')) continue;
    const std::string one = entity.name.substr(0, entity.name.size() - 1);
    if (std::ranges::count(names_, one, &Name::spelling) == 0) add(Name::Kind::kOne, i, one);
  }

  const StateView start = model.describer->view(model.start);
  if (scene_.banks.size() != 2 || start.boat_banks.empty()) return;
  const std::uint32_t bank = start.boat_banks.front();
  if (std::ranges::all_of(start.present, [&](const auto& heads) { return heads[1 - bank] == 0; }))
    home_ = bank;
}

std::variant<TypedCrossing, Unreadable> CrossingReader::read(std::string_view text) const {
  return CrossingParser(scene_, names_, text).parse(home_);
}

}  // namespace river::cli
