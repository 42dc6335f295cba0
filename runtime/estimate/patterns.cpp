#include "runtime/estimate/patterns.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "runtime/model/rewrite.h"
#include "runtime/model/transition.h"
#include "runtime/store/numbering.h"

namespace river {
namespace {

// Each table is a look-up for every state, so more would seldom pay.
constexpr std::size_t kMostTables = 24;

Fields united(const Fields& a, const Fields& b) {
  std::set<std::uint32_t> all(a.begin(), a.end());
  all.insert(b.begin(), b.end());
  return {all.begin(), all.end()};
}

Fields fields_read(const Graph& graph, Node node) {
  Fields read;
  for (const Node part : graph.cone(std::array{node})) {
    if (graph[part].op == Op::kField) read.push_back(static_cast<std::uint32_t>(graph[part].number));
  }
  return united(read, {});
}

// The same words, in which only these fields count, and the invariants that read no others.
void keep_only(const Fields& fields, Encoding& encoding, Invariants& invariants) {
  const auto hidden = [&](std::uint32_t field) { return !std::ranges::binary_search(fields, field); };
  for (std::uint32_t field = 0; field < encoding.fields.size(); ++field) {
    if (!hidden(field)) continue;
    for (const Piece& piece : encoding.fields[field].pieces) encoding.bits -= piece.bits;
    encoding.fields[field] = {encoding.fields[field].base};
  }
  std::erase_if(invariants.arrangements,
                [&](const Arrangement& group) { return std::ranges::any_of(group.fields, hidden); });
  std::erase_if(invariants.checksums, [&](const Checksum& sum) {
    return std::ranges::any_of(sum.terms, hidden, &Checksum::Term::field);
  });
}

// Cuts a list of parts into runs that each fit a table beside the shared fields.
PatternSum runs_of(const Model& model, const std::vector<Fields>& parts, const Fields& shared,
                   double most_entries) {
  PatternSum runs;
  for (const Fields& part : parts) {
    if (!runs.empty() && table_size(model, united(runs.back().fields, part)) <= most_entries) {
      runs.back() = {united(runs.back().fields, part), united(runs.back().charged, part)};
    } else if (table_size(model, united(shared, part)) <= most_entries) {
      runs.push_back({united(shared, part), united(part, {})});
    }
  }
  return runs;
}

void add_each_alone(const PatternSum& runs, std::vector<PatternSum>& sums) {
  for (const Pattern& run : runs) {
    const PatternSum alone{{run.fields}};
    if (std::ranges::count(sums, alone) == 0 && sums.size() < kMostTables) sums.push_back(alone);
  }
}

// The places in an order in which each run of this length is a compact patch of the board.
std::vector<std::size_t> in_patches(const TokenModel::Family& family, std::size_t length) {
  std::vector<std::size_t> order;
  std::vector<bool> taken(family.tokens.size());
  taken[*family.gap] = true;
  // Starting far from the gap leaves the short patch beside it, where the pieces are placed last.
  const bool from_end = *family.gap < family.tokens.size() / 2;
  std::vector<double> pull(taken.size());
  while (order.size() + 1 < taken.size()) {
    if (order.size() % length == 0) std::ranges::fill(pull, 0);
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < taken.size(); ++i) {
      const std::size_t place = from_end ? taken.size() - 1 - i : i;
      if (!taken[place] && (!best || pull[place] > pull[*best])) best = place;
    }
    taken[*best] = true;
    // Earlier members pull a little harder, which keeps a patch from growing into a line.
    for (const std::size_t next : family.neighbours[*best])
      pull[next] += 1 - 0.01 * static_cast<double>(order.size() % length);
    order.push_back(*best);
  }
  return order;
}

std::vector<PatternSum> sliding_patterns(const TokenModel& tokens, double most_entries) {
  const TokenModel::Family& family = tokens.families[0];
  const auto sum_in = [&](const std::vector<std::size_t>& order) {
    std::vector<Fields> parts;
    for (const std::size_t token : order) {
      if (token != family.gap) parts.push_back(family.tokens[token]);
    }
    return runs_of(tokens.model, parts, family.tokens[*family.gap], most_entries);
  };
  std::vector<std::size_t> rows(family.tokens.size());
  std::iota(rows.begin(), rows.end(), 0);
  const std::size_t width = family.neighbours[0].empty() ? 1 : std::ranges::max(family.neighbours[0]);
  std::vector<std::size_t> columns = rows;
  std::ranges::stable_sort(columns, {}, [&](std::size_t place) { return place % width; });
  if (*family.gap < rows.size() / 2) {
    std::ranges::reverse(rows);
    std::ranges::reverse(columns);
  }
  std::vector<PatternSum> sums{sum_in(rows)};
  if (sums[0].size() <= 1) return sums;
  for (const auto& order : {in_patches(family, sums[0][0].charged.size()), columns}) {
    if (PatternSum sum = sum_in(order); std::ranges::count(sums, sum) == 0) sums.push_back(std::move(sum));
  }
  return sums;
}

// Each move is charged to whichever piece is in its own place (Yang, Culberson, Holte, Zahavi and Felner).
std::vector<PatternSum> patterns_by_place(const TokenModel& tokens, double most_entries) {
  const std::vector<Fields>& pieces = tokens.families[0].tokens;
  std::vector<PatternSum> sums{runs_of(tokens.model, {pieces.rbegin(), pieces.rend()}, {}, most_entries)};
  if (sums[0].size() > 1) sums.push_back(runs_of(tokens.model, pieces, {}, most_entries));
  for (PatternSum& sum : sums) {
    for (Pattern& pattern : sum) {
      std::erase_if(pattern.charged, [&](std::uint32_t field) { return field > pieces.back()[0]; });
      pattern.places = tokens.own_places;
    }
  }
  return sums;
}

}  // namespace

double table_size(const Model& model, const Fields& fields) {
  Encoding encoding = model.encoding;
  Invariants invariants = model.invariants;
  keep_only(fields, encoding, invariants);
  const std::optional<Numbering> numbering = Numbering::of(encoding, invariants, false);
  return numbering ? static_cast<double>(numbering->size()) : HUGE_VAL;
}

std::vector<PatternSum> token_patterns(const TokenModel& tokens, double most_entries) {
  if (tokens.slides) return sliding_patterns(tokens, most_entries);
  if (!tokens.own_places.empty()) return patterns_by_place(tokens, most_entries);
  std::vector<PatternSum> sums;
  for (const TokenModel::Family& family : tokens.families) {
    // A whole family can be ranked, so it may fit where most of it would not.
    const Fields whole = std::accumulate(family.tokens.begin(), family.tokens.end(), Fields{}, united);
    if (table_size(tokens.model, whole) <= most_entries) {
      sums.insert(sums.begin(), PatternSum{{whole}});
      continue;
    }
    PatternSum runs = runs_of(tokens.model, family.tokens, family.gap ? family.tokens[*family.gap] : Fields{},
                              most_entries);
    // The last run may be short, so it is filled up from the other end.
    if (runs.size() > 1)
      runs.back() = runs_of(tokens.model, {family.tokens.rbegin(), family.tokens.rend()},
                            family.gap ? family.tokens[*family.gap] : Fields{}, most_entries)[0];
    add_each_alone(runs, sums);
  }
  return sums;
}

std::vector<PatternSum> field_patterns(const Model& model, double most_entries) {
  if (std::ranges::any_of(model.moves, [](const Move& move) { return !move.choices.empty(); })) return {};
  Model scratch = model;
  const std::vector<Transition> transitions = transitions_of(scratch);
  // A field can be kept only with those that its new values come from.
  std::vector<Fields> sources(model.fields.size());
  std::vector<std::size_t> writers(model.fields.size());
  for (const Transition& transition : transitions) {
    for (const Write& write : transition.writes) {
      sources[write.field] = united(sources[write.field], fields_read(scratch.graph, write.value));
      ++writers[write.field];
    }
  }
  const auto closure = [&](Fields fields) {
    for (std::size_t before = 0; before < fields.size();) {
      before = fields.size();
      for (const std::uint32_t field : Fields(fields)) fields = united(fields, sources[field]);
    }
    return fields;
  };
  Fields shared;
  for (std::uint32_t field = 0; field < writers.size(); ++field) {
    const Fields with = united(shared, closure({field}));
    if (writers[field] == transitions.size() && table_size(model, with) <= std::sqrt(most_entries))
      shared = with;
  }
  std::vector<Fields> parts;
  Fields covered = shared;
  for (auto field = static_cast<std::uint32_t>(writers.size()); field-- > 0;) {
    if (writers[field] == 0 || std::ranges::binary_search(covered, field)) continue;
    parts.push_back(closure({field}));
    covered = united(covered, parts.back());
  }
  if (parts.empty()) parts.push_back(shared);

  std::vector<PatternSum> sums;
  for (const PatternSum& runs : {runs_of(model, parts, shared, most_entries),
                                 runs_of(model, {parts.rbegin(), parts.rend()}, shared, most_entries)}) {
    const auto charged_once = [&](const Transition& transition) {
      return std::ranges::count_if(runs, [&](const Pattern& run) {
               return std::ranges::any_of(transition.writes, [&](const Write& write) {
                 return std::ranges::binary_search(run.charged, write.field);
               });
             }) <= 1;
    };
    if (runs.size() > 1 && runs.size() <= kMostTables && std::ranges::all_of(transitions, charged_once)) {
      if (std::ranges::count(sums, runs) == 0) sums.push_back(runs);
    } else {
      add_each_alone(runs, sums);
    }
  }
  return sums;
}

Model abstraction(const Model& model, const Pattern& pattern) {
  Model abstract = model;
  Graph& graph = abstract.graph;
  const std::vector<Transition> transitions = transitions_of(abstract);
  keep_only(pattern.fields, abstract.encoding, abstract.invariants);
  const auto is_seen = [&](Node node) {
    return std::ranges::all_of(fields_read(graph, node), [&](std::uint32_t field) {
      return std::ranges::binary_search(pattern.fields, field) || model.encoding.fields[field].size == 1;
    });
  };
  const auto what_is_seen = [&](Node truth) {
    Node seen = Node::kTrue;
    for (const Node term : graph.conjuncts(truth))
      seen = graph.both(seen, is_seen(term) ? term : Node::kTrue);
    return seen;
  };
  abstract.moves.clear();
  std::set<std::vector<Node>> known;
  for (const Transition& transition : transitions) {
    const Node least_cost = graph.constant(std::max<std::int64_t>(graph.range(transition.cost).low, 0));
    Move move{what_is_seen(transition.guard),
              {},
              is_seen(transition.cost) ? graph.apply(Op::kMax, transition.cost, least_cost) : least_cost};
    Node changes = pattern.charged.empty() ? Node::kTrue : Node::kFalse;
    std::vector<Node> signature;
    for (const Write& write : transition.writes) {
      if (!std::ranges::binary_search(pattern.fields, write.field)) continue;
      move.writes.push_back(write);
      // With part of its guard hidden, a move could store a value that the real one never does.
      const Placement& field = model.encoding.fields[write.field];
      const Node too_low = graph.less(write.value, graph.constant(field.base));
      move.guard = graph.both(move.guard,
                              graph.both(graph.negate(too_low),
                                         graph.less(write.value, graph.constant(field.base + field.size))));
      const Node before = graph.field(write.field, model.fields[write.field].size);
      signature.insert(signature.end(), {before, write.value});
      if (!std::ranges::binary_search(pattern.charged, write.field)) continue;
      changes =
          graph.either(changes, pattern.places.empty()
                                    ? graph.negate(graph.equal(before, write.value))
                                    : graph.equal(before, graph.constant(pattern.places[transition.move])));
    }
    move.cost = graph.select(changes, move.cost, Node::kFalse);
    signature.insert(signature.end(), {move.guard, move.cost});
    if (!move.writes.empty() && known.insert(signature).second) abstract.moves.push_back(std::move(move));
  }
  abstract.safe = {what_is_seen(model.safe.holds)};
  abstract.goal.reset();
  abstract.estimate.reset();
  return abstract;
}

}  // namespace river
