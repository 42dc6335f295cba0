#include <fmt/format.h>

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

// `depth` is the last ring that was found whole.
Exit give_up_map(Limit limit, std::optional<std::uint64_t> depth, Console& console) {
  if (console.json) {
    console.write_json(output::limit_json(limit, depth));
    return Exit::kUnknown;
  }
  const std::string rings = depth ? " after ring " + with_commas(*depth) : "";
  console.err.write(
      {output::Line(fmt::format("No map: the search {}{}.", output::limit_phrase(limit), rings))});
  hint_at_limit(limit, console);
  console.hint("`--depth N` keeps only the first rings");
  return Exit::kUnknown;
}

// A file is as it was, but standard output may hold the first part of the map.
Exit abandon_map(Limit limit, const StateMap& map, Console& console) {
  if (console.json) console.write_json(output::limit_json(limit));
  console.err.write(
      {output::Line(fmt::format("No map: river {} while writing its {}.", output::limit_phrase(limit),
                                quantity(map.nodes.size(), "state")))});
  return Exit::kUnknown;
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
  return give_up_map(refused.limit.value_or(Limit::kMemory), refused.depth_that_fits, console);
}

void write_map(std::ostream& out, const Model& model, const StateMap& map, const MapOptions& options) {
  if (options.format == "html") return output::write_map_page(out, model, map);
  if (options.format == "json") return output::write_map_json(out, model, map);
  if (options.format == "txt") return output::write_map_text(out, model, map);
  output::write_map_dot(out, model, map, output::links_of(map), options.letters);
}

std::string picture_of_map(const Model& model, const StateMap& map, const MapOptions& options,
                           const Budget& budget) {
  const std::vector<output::Link> links = output::links_of(map);
  if (links.size() > output::kMostDrawnLinks) throw map_too_large(options, output::kMostDrawnLinks, "lines");
  std::ostringstream dot;
  dot.exceptions(std::ios::badbit);
  output::write_map_dot(dot, model, map, links, options.letters);
  return run_graphviz(dot.str(), options.format, budget);
}

void deliver_map(const Model& model, const StateMap& map, const MapOptions& options, const Budget& budget,
                 Console& console) {
  if (!options.file) {
    write_map(console.out.stream, model, map, options);
    console.drop_last_words();
    console.out.flush();
    return;
  }
  if (is_picture(options.format)) {
    const std::string picture = picture_of_map(model, map, options, budget);
    replace_file(*options.file, [&](std::ostream& out) { out << picture; });
  } else {
    replace_file(*options.file, [&](std::ostream& out) { write_map(out, model, map, options); });
  }
  console.drop_last_words();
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
      SearchScope scope(options.search_from_now(), console);
      const Budget budget(scope.options().seconds, scope.options().bytes, scope.options().interrupt);
      console.if_stopped([](Limit limit, Console& last) { return give_up_map(limit, std::nullopt, last); });
      const StateMap map(model, request, scope.options());
      scope.end_progress();
      console.if_stopped([&](Limit limit, Console& last) { return abandon_map(limit, map, last); });
      if (const auto limit = within_budget([&] { deliver_map(model, map, options.map, budget, console); }))
        return abandon_map(*limit, map, console);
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
