// The start state: `start`, where the boats lie, and `start after`.
#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "compiler/describe/labels.h"
#include "compiler/evaluate/wording.h"
#include "compiler/lower/lower.h"
#include "compiler/lower/play.h"
#include "runtime/model/stepper.h"

namespace river::compiling {
namespace {

std::int64_t first_bank_with_rower(Evaluator& in, const Boat& boat) {
  in.enter(boat.closure);
  for (std::int64_t bank = 0; bank < std::ssize(in.puzzle.banks); ++bank) {
    in.spend(std::ssize(in.puzzle.entities), boat.span);
    for (std::uint32_t entity = 0; entity < in.puzzle.entities.size(); ++entity) {
      if (boat.rowers && !std::ranges::binary_search(*boat.rowers, entity)) continue;
      if (heads_at(in, entity, Value(Type::kBank, bank), boat.span).number() > 0) return bank;
    }
  }
  return 0;
}

void tie_boat(Declarations& puzzle, std::uint32_t rower) {
  Boat& boat = puzzle.boats.front();
  const std::uint32_t field = puzzle.entities[rower].field;
  if (puzzle.start[boat.field] != puzzle.start[field]) return;
  boat.sole_rower = rower;
  boat.field = field;
  puzzle.cells.pop_back();
  puzzle.start.pop_back();
}

void check_start_is_safe(const Declarations& puzzle, const State& start) {
  const std::optional<Breach> found = first_breach(puzzle, start, Mooring::kTested);
  if (!found) return;
  Evaluator in(puzzle);
  in.enter(found->rule->closure);
  in.fail(error_at(found->rule->syntax->span, "the start is unsafe: " + found->reason)
              .with_label("it breaks this rule"),
          Failure::Kind::kUnsafeStart);
}

class Opening {
 public:
  Opening(const Declarations& puzzle, Model& model)
      : puzzle_(puzzle), model_(model), in_(puzzle), stepper_(model) {}

  void play_all(const syntax::Expr& expr, Closure closure) {
    in_.enter(closure);
    span_ = expr.span;
    Value labels = evaluate(in_, expr);
    if (labels.is(Type::kText)) labels = words_in(in_, labels, span_);
    if (!labels.is_list()) in_.wrong_type(labels, span_, "text, or a list of labels");
    for (const Value label : labels.list()) {
      if (!label.is(Type::kText)) in_.wrong_type(label, span_, "a list of texts, each the label of a move");
      ++played_;
      play(std::string(label.text()));
    }
  }

 private:
  void play(const std::string& label) {
    std::optional<Step> legal;
    std::optional<std::string> refusal;
    std::optional<Action> refused;
    for (std::uint32_t move = 0; move < model_.moves.size(); ++move) {
      in_.spend(labelling_work(move, label), span_);
      const std::optional<Action> action = action_labelled(puzzle_, model_.start, move, label);
      if (!action) continue;
      in_.spend(trying_work(move), span_);
      std::optional<Step> step = attempt(*action);
      const auto unsafe = step ? first_breach(puzzle_, step->state, Mooring::kExcused) : std::nullopt;
      if (unsafe) {
        refusal = unsafe->reason;
      } else if (!step) {
        if (!refused) refused = action;
      } else if (legal) {
        fail(fmt::format("`{}` fits two legal moves", label), "give the moves different labels with `as`");
      } else {
        legal = std::move(step);
      }
    }
    if (!legal && !refusal && refused)
      refusal = replay(puzzle_, model_.start, *refused).value_or("it changes nothing");
    if (!legal && refusal) fail(fmt::format("`{}` cannot be played: {}", label, *refusal), "");
    if (!legal) fail(fmt::format("no move is labelled `{}`", label), known_labels(label));
    model_.start = std::move(legal->state);
  }

  std::int64_t labelling_work(std::uint32_t move, const std::string& label) const {
    const std::int64_t copying = std::ssize(label) / kTextBytesPerItem;
    if (move < puzzle_.crossings.size()) return copying + kLabelPartWork * (1 + std::ssize(puzzle_.entities));
    const GeneralMove& general = puzzle_.moves[move - puzzle_.crossings.size()];
    if (general.label) return 1 + std::ssize(*general.label) / kTextBytesPerItem;
    std::int64_t parts = 1;
    if (!general.syntax->binders.bindings.empty()) {
      for (const Entry& binding : general.closure.scope->values.entries()) parts += binding.value.weight();
    }
    return copying + kLabelPartWork * parts;
  }

  std::int64_t trying_work(std::uint32_t move) {
    const auto [known, is_new] = nodes_.try_emplace(move);
    if (is_new) {
      const Move& tried = model_.moves[move];
      std::vector<Node> roots{tried.guard, tried.fault, tried.cost};
      for (const Write& write : tried.writes) roots.push_back(write.value);
      known->second = std::ssize(model_.graph.cone(roots));
    }
    return kStepWork + (std::ssize(model_.start) + known->second) / kNodesPerStep;
  }

  std::optional<Step> attempt(const Action& action) {
    try {
      return stepper_.attempt(model_.start, action);
    } catch (const FaultError&) {
      replay(puzzle_, model_.start, action);
      fail("this move goes wrong", "");
    }
  }

  std::string known_labels(const std::string& wanted) const {
    constexpr std::size_t kMostListed = 20;
    std::vector<std::string> labels;
    for (std::size_t move = puzzle_.crossings.size();
         move < model_.moves.size() && labels.size() <= kMostListed; ++move) {
      const auto label = label_if_any(puzzle_, model_.start, static_cast<std::uint32_t>(move));
      if (label && std::ranges::find(labels, *label) == labels.end()) labels.push_back(*label);
    }
    const bool spaced =
        !puzzle_.crossings.empty() || std::ranges::any_of(labels, [](const std::string& label) {
          return label.find(' ') != std::string::npos;
        });
    if (spaced && wanted.find(' ') == std::string::npos) {
      return "text is split at spaces, so give labels that hold spaces as a list: `[\"…\", \"…\"]`";
    }
    if (labels.size() > kMostListed || labels.empty()) return suggestion(wanted, labels);
    for (std::string& label : labels) label = fmt::format("`{}`", label);
    return "the labels are " + listing(labels);
  }

  [[noreturn]] void fail(std::string message, std::string help) const {
    in_.fail(error_at(span_, std::move(message))
                 .with_label(fmt::format("move {}", played_))
                 .with_help(std::move(help)));
  }

  // In steps of work: writing one part of a label, and trying a move beside running its nodes.
  static constexpr std::int64_t kLabelPartWork = 3;
  static constexpr std::int64_t kStepWork = 10;
  static constexpr std::int64_t kNodesPerStep = 3;

  const Declarations& puzzle_;
  Model& model_;
  Evaluator in_;
  Stepper stepper_;
  std::unordered_map<std::uint32_t, std::int64_t> nodes_;  // of each move that was tried
  Span span_;
  std::int64_t played_ = 0;
};

}  // namespace

void set_start(Declarations& puzzle, std::optional<std::uint32_t> rower, Errors& errors) {
  Evaluator in(puzzle, puzzle.start);
  for (const Deferred<syntax::Statement>& statement : puzzle.starts) {
    const auto* start = std::get_if<syntax::Start>(&statement.syntax->node);
    if (start == nullptr) continue;
    errors.survives(statement.closure.time, [&] {
      in.begin();
      in.enter(statement.closure);
      run_actions(in, start->items);
      for (const auto& [field, value] : in.take_writes()) {
        puzzle.start[field] = puzzle.cells[field].domain->position(value).value_or(0);
      }
    });
  }
  in.begin();
  std::vector<bool> placed(puzzle.cells.size());
  for (const std::uint32_t field : in.seen.placed) placed[field] = true;
  for (const Boat& boat : puzzle.boats) {
    if (!placed[boat.field]) puzzle.start[boat.field] = first_bank_with_rower(in, boat);
  }
  if (rower) tie_boat(puzzle, *rower);

  const std::optional<std::string>& typed = puzzle.inputs.options.start;
  if (typed && looks_like_letters(puzzle, *typed)) {
    puzzle.start = state_from_letters(puzzle, "--start", *typed);
    puzzle.starts.clear();
  }
}

void finish_start(const Declarations& puzzle, Model& model, Errors& lacks) {
  const auto check = [&] {
    return lacks.survives(kEndOfFile, [&] { check_start_is_safe(puzzle, model.start); });
  };
  if (!check()) return;
  std::optional<Opening> opening;
  for (const auto& [statement, closure] : puzzle.starts) {
    const auto* after = std::get_if<syntax::StartAfter>(&statement->node);
    if (after != nullptr)
      (opening ? *opening : opening.emplace(puzzle, model)).play_all(*after->moves, closure);
  }
  if (opening) check();
}

}  // namespace river::compiling
