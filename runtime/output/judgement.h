// What the judge found, as text and as JSON; and the moves of a plan in JSON.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runtime/model/model.h"
#include "runtime/output/screen/line.h"

namespace river::output {

struct Judgement {
  struct WrongStep {
    std::string move;  // as typed
    std::string reason;
    int line = 0;
  };

  Path path;  // the legal steps
  std::int64_t cost = 0;
  std::optional<WrongStep> wrong;  // the step after them
  bool solved = false;
  std::optional<std::int64_t> best;
  bool best_trusts_estimate = false;
  std::vector<int> passed_over;  // lines taken for a title or a closing remark
};

// Throws TrailError.
Lines judgement_lines(const Model& model, const Judgement& judgement, const Screen& screen);
std::string judgement_json(const Judgement& judgement);

// For one position. `breach` is the first rule that it breaks.
Line safety_line(const std::optional<std::string>& breach);
std::string safety_json(const std::optional<std::string>& breach);

struct JsonPlan {
  std::vector<std::string> moves;
  std::string error;
  std::size_t error_offset = 0;
};

// Reads what solve_json writes, or its list of steps, in which a step may also be just a text.
JsonPlan read_json_plan(const std::string& text);

}  // namespace river::output
