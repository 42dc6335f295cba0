#include "cli/commands/commands.h"
#include "cli/session/search_scope.h"
#include "runtime/output/rings_text.h"

namespace river::cli {
namespace {

Exit write_rings(const Model& model, const RingsResult& result, Console& console) {
  if (console.json) {
    console.write_json(output::rings_json(model, result));
  } else {
    console.out.write(output::rings_lines(model, result, console.out.screen));
    if (result.limit) hint_at_limit(*result.limit, console);
  }
  return result.limit ? Exit::kUnknown : Exit::kYes;
}

}  // namespace

Exit rings_command(const Compiled& puzzle, const Options& options, Console& console) {
  const Model& model = puzzle.model;
  const auto words_for = [&](const RingsResult& so_far) {
    return [&](Limit limit, Console& last) {
      const SearchStats stats{"bfs", so_far.states, options.running.seconds()};
      return write_rings(model, {so_far.sizes, so_far.states, limit, {}, {}, stats}, last);
    };
  };
  return reporting_mistakes(model, console, [&] {
    const RingsResult result =
        rings(model, output::kMostListedStates, SearchScope(options.search_from_now(), console).options(),
              [&](const RingsResult& so_far) { console.update_if_stopped(words_for(so_far)); });
    return write_rings(model, result, console);
  });
}

}  // namespace river::cli
