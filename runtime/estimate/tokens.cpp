#include "runtime/estimate/tokens.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "runtime/model/tape.h"
#include "runtime/model/transition.h"

namespace river {
namespace {

constexpr std::size_t kMostPlaces = 128;
constexpr std::int64_t kMostTurns = 64;

// One array of pieces, with the field beside each place that says how its piece is turned.
struct Board {
  const Arrangement* pieces;
  Fields turns;
  std::int64_t notches = 1;

  std::int64_t places() const { return std::ssize(pieces->fields); }
  std::int64_t place_of(std::uint32_t field) const {
    return std::ranges::find(pieces->fields, field) - pieces->fields.begin();
  }
  std::int64_t find(const State& state, std::int64_t piece) const {
    return std::ranges::find(pieces->fields, piece, [&](std::uint32_t field) { return state[field]; }) -
           pieces->fields.begin();
  }
};

// The fields that change but are in no array must pair off, in order, with those that are.
std::optional<std::vector<Board>> boards_of(const Model& model) {
  std::vector<Board> boards;
  std::vector<bool> arranged(model.fields.size());
  for (const Arrangement& pieces : model.invariants.arrangements) {
    if (!pieces.permutation || pieces.fields.size() > kMostPlaces) return std::nullopt;
    boards.push_back({&pieces});
    for (const std::uint32_t field : pieces.fields) arranged[field] = true;
  }
  auto board = boards.begin();
  for (std::uint32_t field = 0; field < model.fields.size(); ++field) {
    if (arranged[field] || model.encoding.fields[field].size == 1) continue;
    if (board == boards.end()) return std::nullopt;
    if (board->turns.empty()) board->notches = model.fields[field].size;
    if (board->notches != model.fields[field].size || board->notches > kMostTurns) return std::nullopt;
    board->turns.push_back(field);
    if (std::ssize(board->turns) == board->places()) ++board;
  }
  if (boards.empty() || (board != boards.end() && !board->turns.empty())) return std::nullopt;
  return boards;
}

class Inverter {
 public:
  Inverter(const Model& original, const State& goal, std::vector<Board> boards)
      : original_(original), goal_(goal), boards_(std::move(boards)) {}

  std::optional<TokenModel> invert() && {
    for (const Board& board : boards_) add_places(board);
    for (std::size_t board = 0; board < boards_.size(); ++board)
      add_turns(boards_[board], result_.families[board]);
    result_.slides = boards_.size() == 1 && result_.families[0].gap.has_value();
    for (const Transition& transition : transitions_of(original_)) {
      if (!add_move(transition)) return std::nullopt;
    }
    std::vector<std::int64_t>& places = result_.own_places;
    const bool one_each = std::set(places.begin(), places.end()).size() == model_.moves.size();
    if (!one_each || boards_.size() > 1 || boards_[0].pieces->gap) places.clear();
    Node reached = Node::kTrue;
    for (std::uint32_t field = 0; field < result_.goal.size(); ++field) {
      reached = graph_.both(reached, graph_.equal(read(field), graph_.constant(result_.goal[field])));
    }
    model_.goal = {reached};
    return std::move(result_);
  }

 private:
  Node read(std::uint32_t field) { return graph_.field(field, model_.fields[field].size); }

  std::uint32_t add_field(std::int64_t size, std::int64_t start, std::int64_t goal,
                          std::uint32_t fewest_bits) {
    model_.fields.push_back({"", size});
    model_.encoding.append(0, size, fewest_bits);
    model_.start.push_back(start);
    result_.goal.push_back(goal);
    return static_cast<std::uint32_t>(model_.fields.size() - 1);
  }

  void add_places(const Board& board) {
    TokenModel::Family& family = result_.families.emplace_back();
    Arrangement& places = model_.invariants.arrangements.emplace_back(Arrangement{.permutation = true});
    for (std::int64_t place = 0; place < board.places(); ++place) {
      const std::int64_t piece = goal_[board.pieces->fields[place]];
      if (piece == board.pieces->gap) family.gap = place;
      family.tokens.push_back({add_field(board.places(), board.find(original_.start, piece), place, 4)});
      places.fields.push_back(family.tokens.back()[0]);
      places.values.push_back(place);
    }
    family.neighbours.resize(family.tokens.size());
  }

  void add_turns(const Board& board, TokenModel::Family& family) {
    if (board.turns.empty()) return;
    Checksum sum{board.notches};
    for (std::size_t token = 0; token < family.tokens.size(); ++token) {
      const std::int64_t start = original_.start[board.turns[model_.start[family.tokens[token][0]]]];
      sum.gives = add_field(board.notches, start, goal_[board.turns[token]], 0);
      sum.terms.push_back({Checksum::Term::Kind::kValue, *sum.gives});
      family.tokens[token].push_back(*sum.gives);
    }
    const auto is_their_sum = [&](const Checksum& known) {
      const auto counts_once = [](const Checksum::Term& term, std::uint32_t field) {
        return term.kind == Checksum::Term::Kind::kValue && term.weight == 1 && term.field == field;
      };
      return known.modulus == board.notches && std::ranges::equal(known.terms, board.turns, counts_once);
    };
    if (std::ranges::any_of(original_.invariants.checksums, is_their_sum))
      model_.invariants.checksums.push_back(sum);
  }

  // By how much the move turns the piece that it takes from one place to another, if it does no more than
  // that.
  std::optional<std::int64_t> turn_of(const Transition& transition, const Board& board, std::int64_t from,
                                      std::int64_t to) {
    const auto write = std::ranges::find(transition.writes, board.turns[to], &Write::field);
    if (write == transition.writes.end()) return from == to ? std::optional<std::int64_t>(0) : std::nullopt;
    for (const Node node : original_.graph.cone(std::array{write->value})) {
      const Expression& leaf = original_.graph[node];
      if (leaf.op == Op::kField && leaf.number != board.turns[from]) return std::nullopt;
    }
    Tape tape(original_.graph, std::array{write->value});
    State state(original_.fields.size());
    tape.run(state);
    const std::int64_t turn = tape.value(0);
    for (std::int64_t& before = state[board.turns[from]]; before < board.notches; ++before) {
      tape.run(state);
      if (tape.value(0) != (before + turn) % board.notches) return std::nullopt;
    }
    return turn;
  }

  // The guard may only ask which piece is in a place.
  std::optional<Node> guard_of(const Transition& transition, TokenModel::Shuffle& shuffle) {
    Node guard = Node::kTrue;
    const Graph& graph = original_.graph;
    for (const Node term : graph.conjuncts(transition.guard)) {
      const bool negated = graph[term].op == Op::kNot;
      const Expression& test = graph[negated ? graph[term].operands[0] : term];
      const Expression& field = graph[test.operands[0]];
      if (test.op != Op::kEqual || field.op != Op::kField || !graph.range(test.operands[1]).single())
        return std::nullopt;
      const auto holds_field = [&](const Board& board) {
        return board.place_of(field.number) < board.places();
      };
      const auto board = std::ranges::find_if(boards_, holds_field);
      if (board == boards_.end()) return std::nullopt;
      const std::int64_t token = board->find(goal_, graph.range(test.operands[1]).low);
      Node there = Node::kFalse;
      if (token < board->places()) {
        const std::vector<Fields>& tokens = result_.families[board - boards_.begin()].tokens;
        const std::int64_t place = board->place_of(field.number);
        there = graph_.equal(read(tokens[token][0]), graph_.constant(place));
        shuffle.guard.insert({tokens[token][0], tokens[place][0], !negated});
      }
      guard = graph_.both(guard, negated ? graph_.negate(there) : there);
    }
    return guard;
  }

  bool add_move(const Transition& transition) {
    TokenModel::Shuffle shuffle;
    const std::optional<Node> guard = guard_of(transition, shuffle);
    const std::optional<std::int64_t> cost = original_.graph.constant_value(transition.cost);
    if (!guard || !cost) return false;
    Move move{*guard, {}, graph_.constant(*cost)};
    for (std::size_t number = 0; number < boards_.size(); ++number) {
      if (!add_writes(transition, boards_[number], result_.families[number], move, shuffle)) return false;
    }
    shuffle.cost = *cost;
    if (*guard != Node::kFalse) result_.shuffles.push_back(std::move(shuffle));
    model_.moves.push_back(std::move(move));
    result_.moves.push_back(transition.move);
    return true;
  }

  bool add_writes(const Transition& transition, const Board& board, TokenModel::Family& family, Move& move,
                  TokenModel::Shuffle& shuffle) {
    std::vector<std::int64_t> destinations(board.places());
    std::iota(destinations.begin(), destinations.end(), 0);
    const auto sources = rearrangement(original_.graph, transition, board.pieces->fields).value();
    for (const auto& [field, source] : sources) destinations[board.place_of(source)] = board.place_of(field);
    result_.own_places.push_back(sources.empty() ? 0 : board.place_of(sources.rbegin()->first));
    std::vector<std::int64_t> turns;
    for (std::int64_t from = 0; from < std::ssize(board.turns); ++from) {
      const auto turn = turn_of(transition, board, from, destinations[from]);
      if (!turn) return false;
      turns.push_back(*turn);
    }
    for (std::int64_t from = 0; from < board.places(); ++from) {
      shuffle.destinations.push_back(family.tokens[destinations[from]][0]);
      shuffle.turns.push_back(turns.empty() ? 0 : turns[from]);
    }
    const auto holds_gap = [&](const auto& known) {
      return known.second == board.pieces->gap && sources.contains(known.first);
    };
    result_.slides = result_.slides && turns.empty() && sources.size() == 2 &&
                     std::ranges::any_of(transition.known, holds_gap);
    if (result_.slides)
      family.neighbours[board.place_of(sources.begin()->first)].push_back(
          board.place_of(sources.begin()->second));
    if (result_.slides)
      family.neighbours[board.place_of(sources.begin()->second)].push_back(
          board.place_of(sources.begin()->first));
    for (const Fields& token : family.tokens) {
      const Node place = read(token[0]);
      move.writes.push_back({token[0], graph_.table(place, destinations)});
      if (turns.empty()) continue;
      const Node turned = graph_.add(read(token[1]), graph_.table(place, turns));
      move.writes.push_back({token[1], graph_.apply(Op::kMod, turned, graph_.constant(board.notches))});
    }
    std::erase_if(move.writes, [this](const Write& write) { return write.value == read(write.field); });
    return true;
  }

  Model original_;
  const State& goal_;
  std::vector<Board> boards_;
  TokenModel result_;
  Model& model_ = result_.model;
  Graph& graph_ = model_.graph;
};

}  // namespace

std::optional<TokenModel> as_tokens(const Model& original, const State& goal) {
  const auto is_plain = [](const Move& move) { return move.choices.empty() && move.fault == Node::kFalse; };
  if (original.safe.holds != Node::kTrue || original.safe.fault != Node::kFalse ||
      original.goal->fault != Node::kFalse || !std::ranges::all_of(original.moves, is_plain)) {
    return std::nullopt;
  }
  auto boards = boards_of(original);
  return boards ? Inverter(original, goal, std::move(*boards)).invert() : std::nullopt;
}

}  // namespace river
