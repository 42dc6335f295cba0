#include <fmt/core.h>

#include <sstream>

#include "cli/commands/commands.h"
#include "cli/session/graphviz.h"
#include "cli/session/output_file.h"
#include "cli/session/search_scope.h"
#include "runtime/output/html/map_page.h"
#include "runtime/output/map/cards.h"
#include "runtime/output/map/writers.h"
#include "runtime/output/screen/words.h"

namespace river::cli {
namespace {

bool is_picture(const std::string& format) { return format == "svg" || format == "png" || format == "pdf"; }

std::uint64_t most_states_in(const std::string& format) {
  if (is_picture(format)) return output::kMostDrawnStates;
  if (format == "html") return output::kMostPageStates;
  return format == "txt" ? output::kMostTextStates : output::kMostStreamedStates;
}

UsageError map_too_large(const MapOptions& options, std::uint64_t most, std::string_view what,
                         std::optional<std::uint64_t> depth = {}) {
  std::string help = depth ? fmt::format("`--depth {}` keeps the rings that fit", *depth)
                           : "`--depth N` keeps only the first rings";
  if (!options.request.solutions) help += "; `--solutions` keeps only the best solutions";
  if (options.request.unsafe) help += "; leave out `--unsafe`";
  if (options.request.unreachable) help += "; leave out `--unreachable`";
  if (most_states_in(options.format) < output::kMostStreamedStates)
    help += fmt::format("; .dot and .json hold {} states", with_commas(output::kMostStreamedStates));
  return UsageError(fmt::format("the map is too large for .{}: it has more than {} {}", options.format,
                                with_commas(most), what),
                    help);
}

// A map past a size limit is a mistake; one that ran out of time or memory is unknown.
Exit refuse_map(const MapRefused& refused, const MapOptions& options, Console& console) {
  switch (refused.reason) {
    case MapRefused::Reason::kStates:
      throw map_too_large(options, most_states_in(options.format), "states", refused.depth_that_fits);
    case MapRefused::Reason::kMoves:
      throw map_too_large(options, kMostMapMoves, "moves", refused.depth_that_fits);
    case MapRefused::Reason::kPositions:
      throw UsageError(fmt::format("`--unreachable` tries every position, and this puzzle has more than {}",
                                   with_commas(kMostMapPositions)),
                       "leave it out, or make the puzzle smaller with `-D`");
    case MapRefused::Reason::kLimit: break;
  }
  const Limit limit = refused.limit.value_or(Limit::kMemory);
  if (console.json) {
    console.write_json(output::limit_json(limit));
  } else {
    console.err.write({output::Line(fmt::format("No map: the search {}.", output::limit_phrase(limit)))});
    hint_at_limit(limit, console);
  }
  return Exit::kUnknown;
}

void write_map(std::ostream& out, const Model& model, const StateMap& map, const MapOptions& options) {
  if (options.format == "html") return output::write_map_page(out, model, map);
  if (options.format == "json") return output::write_map_json(out, model, map);
  if (options.format == "txt") return output::write_map_text(out, model, map);
  output::write_map_dot(out, model, map, output::links_of(map), options.letters);
}

std::string picture_of_map(const Model& model, const StateMap& map, const MapOptions& options) {
  const std::vector<output::Link> links = output::links_of(map);
  if (links.size() > output::kMostDrawnLinks) throw map_too_large(options, output::kMostDrawnLinks, "lines");
  std::ostringstream dot;
  output::write_map_dot(dot, model, map, links, options.letters);
  return run_graphviz(dot.str(), options.format);
}

void deliver_map(const Model& model, const StateMap& map, const MapOptions& options, Console& console) {
  if (!options.file) return write_map(console.out.stream, model, map, options);
  if (is_picture(options.format)) {
    // Drawn first, so that Ctrl-C during the wait leaves no draft behind.
    const std::string picture = picture_of_map(model, map, options);
    replace_file(*options.file, [&](std::ostream& out) { out << picture; });
  } else {
    replace_file(*options.file, [&](std::ostream& out) { write_map(out, model, map, options); });
  }
  if (console.json) {
    console.write_json(R"({"result":"written"})");
  } else if (console.err.screen.terminal) {
    console.err.write(
        {output::Line(fmt::format("Wrote {}: {}.", *options.file, quantity(map.nodes.size(), "state")))});
  }
}

}  // namespace

Exit map_command(const Compiled& puzzle, const Options& options, Console& console) {
  const Model& model = puzzle.model;
  if (options.map.letters && !output::has_letters(model)) {
    throw UsageError(
        "this puzzle's states have no letters",
        "`--letters` needs entities that are not counted, no variables, and banks whose initials differ");
  }
  MapRequest request = options.map.request;
  request.most_states = most_states_in(options.map.format);
  return reporting_mistakes(model, console, [&] {
    try {
      const StateMap map(model, request, SearchScope(options.search, console).options());
      deliver_map(model, map, options.map, console);
      if (request.solutions && !request.depth && !map.nodes[0].best)
        console.hint("the puzzle has no solution; without `--solutions` the map shows what can be reached");
      if (request.merge && !output::is_merged(map))
        console.hint("no two states are alike, so none are merged");
      return Exit::kYes;
    } catch (const MapRefused& refused) {
      return refuse_map(refused, options.map, console);
    } catch (const MistakeError& error) {
      return console.report(error.mistake);
    }
  });
}

}  // namespace river::cli
