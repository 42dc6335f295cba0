// The public interface, in terms of the compiler and the runtime. Here `river::State` is the internal type,
// and a bare `State` the public one.
#include "river/river.h"

#include <algorithm>
#include <string_view>

#include "compiler/compile.h"
#include "runtime/output/states/drawing.h"
#include "runtime/output/trail.h"
#include "runtime/solve/solve.h"
#include "runtime/store/allowance.h"

namespace river_api {

// What a Puzzle and its States share.
class Core : public std::enable_shared_from_this<Core> {
 public:
  explicit Core(river::Compiled puzzle) : compiled(std::move(puzzle)) {}

  Puzzle puzzle() { return Puzzle(shared_from_this()); }
  State state(river::State fields) { return {shared_from_this(), std::move(fields)}; }

  std::vector<Step> steps(const river::Path& path, const std::vector<std::string>& labels) {
    std::vector<Step> found;
    found.reserve(path.size());
    for (const river::Step& step : path)
      found.push_back({labels[found.size()], step.cost, state(step.state)});
    return found;
  }

  const river::Compiled compiled;
  const river::Model& model = compiled.model;
  const river::Describer& describer = *model.describer;
  river::Stepper stepper{model};
};

namespace {

Error error_of(const river::Diagnostic& diagnostic) {
  const river::Excerpt& place = diagnostic.place;
  return {diagnostic.message, place.file, place.line, place.column, river::render(diagnostic)};
}

Error error_of(const river::Mistake& mistake) {
  return {mistake.message, mistake.file, static_cast<int>(mistake.line), static_cast<int>(mistake.column),
          mistake.plain};
}

template <class Work>
auto throwing_puzzle_errors(const Core& core, const Work& work) {
  try {
    return work();
  } catch (const river::FaultError& error) {
    throw PuzzleError(error_of(river::output::trail_of(core.model, error.fault).mistake));
  } catch (const river::MistakeError& error) {
    throw PuzzleError(error_of(error.mistake));
  }
}

Value value_of(const river::Datum& datum) {
  if (const auto* number = std::get_if<std::int64_t>(&datum.value)) return {*number};
  if (const auto* truth = std::get_if<bool>(&datum.value)) return {*truth};
  if (const auto* text = std::get_if<std::string>(&datum.value)) return {*text};
  std::vector<Value> items;
  for (const river::Datum& item : std::get<std::vector<river::Datum>>(datum.value)) {
    items.push_back(value_of(item));
  }
  return {std::move(items)};
}

Proof proof_of(river::Proof proof) {
  if (proof == river::Proof::kComplete) return Proof::kComplete;
  return proof == river::Proof::kTrustsEstimate ? Proof::kTrustsEstimate : Proof::kNone;
}

Limit limit_of(river::Limit limit) {
  if (limit == river::Limit::kTime) return Limit::kTime;
  return limit == river::Limit::kMemory ? Limit::kMemory : Limit::kStop;
}

Result result_of(Core& core, const river::SolveResult& found) {
  if (found.path) {
    return {.outcome = Outcome::kSolved,
            .proof = proof_of(found.proof),
            .steps = core.steps(*found.path, river::output::labels_of(core.model, *found.path)),
            .cost = found.cost,
            .lower_bound = found.proof == river::Proof::kNone ? found.lower_bound : found.cost};
  }
  if (found.limit)
    return {.outcome = Outcome::kGaveUp, .lower_bound = found.cost, .limit = limit_of(*found.limit)};
  return {.outcome = Outcome::kNoSolution, .proof = proof_of(found.proof)};
}

Result mistake_of(Core& core, const river::output::Trail& trail) {
  return {.outcome = Outcome::kMistake,
          .steps = core.steps(trail.path, river::output::labels_of(core.model, trail)),
          .error = error_of(trail.mistake)};
}

}  // namespace

bool State::is_goal() const {
  return throwing_puzzle_errors(*core_, [this] { return core_->stepper.is_goal(fields_); });
}

std::vector<Step> State::moves() const {
  return throwing_puzzle_errors(*core_, [this] {
    std::vector<Step> found;
    for (river::Step& step : core_->stepper.steps(fields_)) {
      found.push_back(
          {core_->describer.label(fields_, step.action), step.cost, core_->state(std::move(step.state))});
    }
    return found;
  });
}

std::map<std::string, Value> State::variables() const {
  const river::Scene& scene = core_->describer.scene();
  const river::StateView view = core_->describer.view(fields_);
  std::map<std::string, Value> values;
  for (std::size_t entity = 0; entity < scene.entities.size(); ++entity) {
    const std::vector<std::int64_t>& present = view.present[entity];
    Value& value = values[scene.entities[entity].name];
    if (scene.entities[entity].counted) {
      auto& counts = value.data.emplace<std::vector<Value>>();
      for (const std::int64_t count : present) counts.emplace_back().data = count;
    } else {
      value.data = scene.banks[std::ranges::max_element(present) - present.begin()];
    }
  }
  for (std::size_t boat = 0; boat < scene.boats.size(); ++boat) {
    values[scene.boats[boat].name].data = scene.banks[view.boat_banks[boat]];
  }
  for (const auto& [name, datum] : view.variables) values[name] = value_of(datum);
  return values;
}

std::string State::text() const {
  namespace output = river::output;
  return throwing_puzzle_errors(*core_, [this] {
    output::Drawing drawing = output::draw_states(
        core_->model, {&fields_}, {.room_beside = output::kPageWidth, .room_below = output::kPageWidth});
    output::Lines& lines = drawing.pictures[0];
    if (drawing.heading.text().find_first_not_of(' ') != std::string::npos) {
      lines.insert(lines.begin(), drawing.heading);
    }
    return output::render(lines, {});
  });
}

std::size_t State::hash() const noexcept {
  return std::hash<std::string_view>()(
      {reinterpret_cast<const char*>(fields_.data()), fields_.size() * sizeof(std::int64_t)});
}

const std::string& Puzzle::title() const { return core_->model.title; }

std::vector<std::string> Puzzle::banks() const {
  const river::Scene& scene = core_->describer.scene();
  return scene.entities.empty() ? std::vector<std::string>() : scene.banks;
}

State Puzzle::start() const { return core_->state(core_->model.start); }

Result Puzzle::solve(const SolveOptions& options) const {
  const river::Model& model = core_->model;
  if (!model.goal) {
    return {.outcome = Outcome::kMistake,
            .error = error_of(river::Diagnostic{.message = "this puzzle has no goal"})};
  }
  // No move ends in an unsafe state, so an unsafe goal needs no search.
  if (core_->compiled.unsafe_goal) return {.outcome = Outcome::kNoSolution, .proof = Proof::kComplete};
  try {
    return result_of(*core_, river::solve(model, {.quick = options.quick},
                                          {.threads = std::min(options.threads, river::usable_cores()),
                                           .seconds = options.seconds,
                                           .bytes = options.bytes,
                                           .interrupt = options.stop}));
  } catch (const river::FaultError& error) {
    return mistake_of(*core_, river::output::trail_of(model, error.fault));
  } catch (const river::output::TrailError& error) {
    return mistake_of(*core_, error.trail);
  } catch (const river::EstimateError& error) {
    return mistake_of(*core_, river::output::trail_of(model, error));
  }
}

Compiled compile(const std::string& text, const CompileOptions& options) {
  // A puzzle with no goal can still be walked.
  river::CompileOptions settings{.needs_goal = false};
  for (const auto& [name, value] : options.params) settings.params.push_back({name, value});
  river::Compiled compiled = river::compile({options.name, text, options.folder}, settings);
  if (compiled.ok()) return {.puzzle = std::make_shared<Core>(std::move(compiled))->puzzle()};

  Compiled failed;
  for (const river::Diagnostic& error : compiled.errors) failed.errors.push_back(error_of(error));
  return failed;
}

}  // namespace river_api
