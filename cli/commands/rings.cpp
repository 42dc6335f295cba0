#include "cli/commands/commands.h"
#include "cli/session/search_scope.h"
#include "runtime/output/rings_text.h"

namespace river::cli {

Exit rings_command(const Compiled& puzzle, const Options& options, Console& console) {
  const Model& model = puzzle.model;
  return reporting_mistakes(model, console, [&] {
    const RingsResult result =
        rings(model, output::kMostListedStates, SearchScope(options.search, console).options());
    if (console.json) {
      console.write_json(output::rings_json(model, result));
    } else {
      console.out.write(output::rings_lines(model, result, console.out.screen));
      if (result.limit) hint_at_limit(*result.limit, console);
    }
    return result.limit ? Exit::kUnknown : Exit::kYes;
  });
}

}  // namespace river::cli
