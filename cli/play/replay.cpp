#include "cli/play/replay.h"

#include <algorithm>

#include "cli/play/move_reader.h"
#include "cli/play/typing.h"
#include "cli/session/console.h"
#include "runtime/output/trail.h"

namespace river::cli {
namespace {

// How far along a line the end of a move is sought, so that a long line takes time in step with its length.
constexpr std::size_t kLongestMoveInLine = 400;

class Replay {
 public:
  Replay(const Model& model, const Plan& plan)
      : model_(model), plan_(plan), reader_(model), stepper_(model) {}

  output::Judgement run() {
    try {
      for (const PlanEntry& entry : plan_.entries) {
        if (!result_.wrong) play_entry(entry);
      }
      result_.solved = !result_.wrong && stepper_.is_goal(state());
    } catch (FaultError& error) {
      error.fault.path.insert(error.fault.path.begin(), result_.path.begin(), result_.path.end());
      throw;
    } catch (const MistakeError& error) {
      throw output::mistake_on(result_.path, result_.path.size(), error);
    }
    return std::move(result_);
  }

 private:
  struct Piece {
    std::string_view text;
    Played played;

    bool readable() const { return !std::holds_alternative<Unreadable>(played); }
  };

  const State& state() const { return result_.path.empty() ? model_.start : result_.path.back().state; }
  Piece read(std::string_view text) { return {text, reader_.play(state(), text)}; }

  void play_entry(const PlanEntry& entry) {
    const std::string_view text = move_text(entry);
    if (passes_over(entry, text)) return;
    Piece whole = read(text);
    if (whole.readable()) return record(whole, entry);

    // A line copied from river's output has costs or a picture after its label.
    const std::string_view label = whole.text.substr(0, whole.text.find("  "));
    const std::string_view after = whole.text.substr(label.size());
    const bool picture = after.find_first_of("|=") != std::string_view::npos ||
                         (!after.empty() && !has_letter(after) && has_letter(label));
    if (picture) {
      if (Piece piece = read(label); piece.readable()) return record(piece, entry);
    }

    const std::string plain = plain_typing(text);
    for (std::string_view rest = plain; !rest.empty() && !result_.wrong;) {
      Piece piece = first_piece(rest, rest.size() == plain.size() || !joined_);
      record(piece, entry);
      rest.remove_prefix(piece.text.size());
      const std::size_t before = rest.size();
      rest.remove_prefix(std::min(rest.find_first_not_of(" ,;."), rest.size()));
      for (const std::string_view joiner : {"and then ", "then ", "Then "}) {
        if (rest.starts_with(joiner)) rest.remove_prefix(joiner.size());
      }
      joined_ = rest.size() == before;
    }
  }

  // Without a bare step number, or a note on the state such as `(left: wolf)`.
  std::string_view move_text(const PlanEntry& entry) {
    std::string_view text = entry.text;
    const std::size_t note = text.find(" (");
    const bool noted = note != std::string_view::npos && trim(text, ".").ends_with(')') &&
                       text.find(':', note) != std::string_view::npos &&
                       text.find(')', note) == text.rfind(')');
    if (!noted && !entry.bare_number) return text;
    const std::size_t label = reader_.leading_label(state(), plain_typing(text));
    if (noted && label <= note) text = text.substr(0, note);
    if (entry.bare_number && label <= text.find_first_of(" ,;")) {
      text = trim(text.substr(std::min(text.find_first_of(" ,;"), text.size())), " ,;\"");
      if (text.starts_with("- ")) text.remove_prefix(2);
    }
    return text;
  }

  bool opens_with_move(std::string_view text) {
    return read(text).readable() || read(text.substr(0, text.find("  "))).readable() ||
           first_piece(plain_typing(text), true).readable();
  }

  bool passes_over(const PlanEntry& entry, std::string_view text) {
    using Role = PlanEntry::Role;
    if (entry.role == Role::kTitle || entry.role == Role::kAside) {
      const bool is_move =
          !ended_ && (entry.role == Role::kTitle ? reader_.leading_label(state(), text) == text.size()
                                                 : opens_with_move(text));
      if (!is_move) result_.passed_over.push_back(entry.line);
      return !is_move;
    }
    if (entry.role == Role::kMove || result_.path.empty() || !stepper_.is_goal(state())) return ended_;
    if (entry.role == Role::kRestart && opens_with_move(text))
      throw UsageError(plan_.place(entry.line), "a second solution begins here",
                       "the judge takes one at a time");
    ended_ = ended_ || entry.role == Role::kAfterword || !opens_with_move(text);
    return ended_;
  }

  // So that a word such as `rule` is not taken for the moves r, u and l.
  bool word_is_labels(std::string_view text) {
    while (!trim(text.substr(0, 1), " ,;.").empty()) {
      const std::size_t label = reader_.leading_label(state(), text);
      if (label == 0) return false;
      text.remove_prefix(label);
    }
    return true;
  }

  Piece first_piece(std::string_view text, bool opens_word) {
    const std::size_t label = reader_.leading_label(state(), text);
    if (label > 0 && (!opens_word || word_is_labels(text))) return read(text.substr(0, label));

    const std::string_view near = text.substr(0, kLongestMoveInLine);
    const std::size_t end = std::min({near.find(';'), near.find(" then "), near.find(". ")});
    Piece clause = read(text.substr(0, end));
    if (clause.readable() || !model_.describer->scene().boats.empty()) return clause;
    // Commas part the names of a crossing, but other moves from each other.
    Piece item = read(clause.text.substr(0, clause.text.find(", ")));
    return item.readable() ? item : clause;
  }

  void record(Piece& piece, const PlanEntry& entry) {
    if (auto* step = std::get_if<Step>(&piece.played)) {
      if (__builtin_add_overflow(result_.cost, step->cost, &result_.cost)) {
        throw UsageError("the plan's cost is too large to add up");
      }
      result_.path.push_back(std::move(*step));
    } else if (const auto* refused = std::get_if<Refused>(&piece.played)) {
      result_.wrong = {plain_typing(piece.text), refused->reason, entry.line};
    } else {
      const Unreadable& unreadable = std::get<Unreadable>(piece.played);
      throw UsageError(
          plan_.place(entry.line, piece.text),
          "cannot read step " + std::to_string(result_.path.size() + 1) + ": " + unreadable.message,
          unreadable.help);
    }
  }

  const Model& model_;
  const Plan& plan_;
  MoveReader reader_;
  Stepper stepper_;
  output::Judgement result_;
  bool ended_ = false;   // whether the goal is reached and only remarks are left
  bool joined_ = false;  // whether the next label follows the last with nothing between
};

}  // namespace

output::Judgement replay(const Model& model, const Plan& plan) { return Replay(model, plan).run(); }

}  // namespace river::cli
