// The searches, on Models built without the compiler.
#include "runtime/solve/solve.h"
#include "tests/support/catch.h"

namespace river {
namespace {

// A walker goes right or up on a square grid, from one corner to the other.
Model lattice(std::int64_t side, std::int64_t cost_up = 1) {
  Model model;
  Graph& graph = model.graph;
  Node arrived = Node::kTrue;
  for (std::uint32_t axis = 0; axis < 2; ++axis) {
    model.fields.push_back({"axis", side + 1});
    model.start.push_back(0);
    model.encoding.append(0, side + 1);
    const Node at = graph.field(axis, side + 1);
    const Node room = graph.less(at, graph.constant(side));
    model.moves.push_back(
        {room, {{axis, graph.add(at, Node::kTrue)}}, graph.constant(axis == 0 ? 1 : cost_up)});
    arrived = graph.both(arrived, graph.negate(room));
  }
  model.goal = {arrived};
  return model;
}

// Any one to three of the lamps that are off may be switched on at once.
Model lamps(std::uint32_t count) {
  Model model;
  Graph& graph = model.graph;
  Move move;
  Node chosen = Node::kFalse;
  Node all_on = Node::kTrue;
  for (std::uint32_t lamp = 0; lamp < count; ++lamp) {
    model.fields.push_back({"lamp", 2});
    model.start.push_back(0);
    model.encoding.append(0, 2);
    const Node on = graph.field(lamp, 2);
    const Node choice = graph.choice(lamp, 1);
    move.choices.push_back(1);
    move.guard = graph.both(move.guard, graph.negate(graph.both(on, choice)));
    move.writes.push_back({lamp, graph.either(on, choice)});
    chosen = graph.add(chosen, choice);
    all_on = graph.both(all_on, on);
  }
  move.guard = graph.both(move.guard, graph.less(chosen, graph.constant(4)));
  model.moves.push_back(move);
  model.goal = {all_on};
  return model;
}

SearchOptions each_way() {
  const unsigned threads = GENERATE(1, 3);
  return {.threads = threads,
          .set = GENERATE(SetKind::kBitset, SetKind::kHash),
          .vector_target = GENERATE(from_range(vector_targets())),
          .as_if_large = true};
}

TEST_CASE("counts of best solutions pass 64 bits") {
  const SolveResult result = solve(lattice(50, GENERATE(0, 1, 7)), {.count = true}, each_way());
  CHECK(result.solutions == "100891344545564193334812497256");  // 100 choose 50
  CHECK(result.path.value_or(Path{}).size() == 100);
}

TEST_CASE("solutions are listed in the order of their moves") {
  std::vector<std::string> listed;
  const auto note = [&](const Path& path) {
    std::string& moves = listed.emplace_back();
    for (const Step& step : path) moves += "RU"[step.action.move];
    return true;
  };
  solve(lattice(2), {.each_solution = note});
  CHECK(listed == std::vector<std::string>{"RRUU", "RURU", "RUUR", "URRU", "URUR", "UURR"});
}

TEST_CASE("enumerated loads give what unrolled loads give") {
  SearchOptions options = each_way();
  options.most_unrolled_loads = GENERATE(0, 10'000);
  CHECK(rings(lamps(15), 0, options).sizes == std::vector<std::uint64_t>{1, 575, 9373, 17875, 4823, 121});
  CHECK(solve(lamps(9), {.count = true}, options).solutions == "1680");  // 9! / 3!^3
}

TEST_CASE("a large search prints the same solution with any number of threads") {
  const auto actions = [](unsigned threads) {
    std::vector<Action> found;
    for (const Step& step : solve(lamps(17), {}, {.threads = threads}).path.value_or(Path{}))
      found.push_back(step.action);
    return found;
  };
  CHECK(actions(1).size() == 6);
  CHECK(actions(1) == actions(4));
}

TEST_CASE("a fault comes with the moves that lead to it") {
  Model model = lattice(5);
  model.moves[1].fault = model.graph.equal(model.graph.field(0, 6), model.graph.constant(3));
  try {
    rings(model, 0, each_way());
    FAIL("no fault");
  } catch (const FaultError& error) {
    CHECK(error.fault.path.size() == 3);
    CHECK(error.fault.state == State{3, 0});
    CHECK(error.fault.action == Action{1});
  }
}

TEST_CASE("a search that runs out says so, with what it proved") {
  const SolveResult result = solve(lattice(1'000'000), {}, {.bytes = 20 << 20});
  CHECK(result.limit == Limit::kMemory);
  CHECK(!result.path);
  CHECK(result.cost > 100);
  CHECK(rings(lattice(1'000'000), 0, {.seconds = 0.01}).limit == Limit::kTime);
}

}  // namespace
}  // namespace river
