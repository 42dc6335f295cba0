#include "cli/commands/commands.h"
#include "cli/session/search_scope.h"
#include "runtime/output/explanation.h"

namespace river::cli {

Exit explain_command(const Compiled& puzzle, const Options& options, Console& console) {
  std::vector<output::Param> params;
  params.reserve(puzzle.params.size());
  for (const ParamValue& param : puzzle.params) params.push_back({param.name, param.spelling, param.value});

  const SearchPlan plan =
      plan_search(puzzle.model, SearchScope(options.search_from_now(), console).options());
  if (console.json) {
    console.write_json(output::explain_json(puzzle.model, params, plan));
  } else {
    console.out.write(output::explanation_lines(puzzle.model, params, plan));
  }
  return Exit::kYes;
}

}  // namespace river::cli
