// Random expressions must have the same value as written, as simplified, and as run on batches.
#include <functional>
#include <random>

#include "runtime/batch/lowering.h"
#include "runtime/model/model.h"
#include "runtime/model/tape.h"
#include "tests/support/catch.h"

namespace river {
namespace {

constexpr std::size_t kSamples = 70;

// A node, with the values that it should have in each sample state.
struct Term {
  Node node;
  std::vector<std::int64_t> values;
};

class RandomTerms {
 public:
  explicit RandomTerms(unsigned seed) : random_(seed), states_(kSamples) {
    for (const std::int64_t size : {2LL, 2LL, 3LL, 5LL, 16LL, 100LL, 70'000LL, 1LL << 31, (1LL << 40) + 3}) {
      const auto field = static_cast<std::uint32_t>(encoding.fields.size());
      encoding.append(0, size);
      for (State& state : states_) state.push_back(below(4) == 0 ? (size - 1) * below(2) : below(size));
      add(graph.field(field, size), [&](std::size_t i) { return states_[i][field]; });
    }
    for (const std::int64_t number : {0LL, 1LL, 2LL, 3LL, 7LL, -1LL, -3LL, 1000LL, 1LL << 62}) {
      add(graph.constant(number), [&](std::size_t) { return number; });
    }
    for (int i = 0; i < 120; ++i) grow();
  }

  const std::vector<State>& states() const { return states_; }

  Graph graph;
  Encoding encoding;
  std::vector<Term> terms;

 private:
  std::int64_t below(std::int64_t end) { return static_cast<std::int64_t>(random_() % end); }
  Term any() { return terms[below(std::ssize(terms))]; }

  Term truth() {
    for (Term term = any();; term = any()) {
      if (graph.range(term.node).within(kTruth)) return term;
    }
  }

  void add(Node node, const std::function<std::int64_t(std::size_t)>& value) {
    Term term{node};
    for (std::size_t i = 0; i < kSamples; ++i) term.values.push_back(value(i));
    terms.push_back(term);
  }

  void grow() {
    const auto op = static_cast<Op>(static_cast<int>(Op::kAdd) + below(14));
    const bool logic = op == Op::kAnd || op == Op::kOr || op == Op::kNot;
    const Term a = logic || op == Op::kSelect ? truth() : any();
    const Term b = logic ? truth() : any();
    const Term c = any();
    if (op == Op::kNot) {
      add(graph.negate(a.node), [&](std::size_t i) { return 1 - a.values[i]; });
    } else if (op == Op::kSelect) {
      add(graph.select(a.node, b.node, c.node),
          [&](std::size_t i) { return (a.values[i] != 0 ? b : c).values[i]; });
    } else if (op == Op::kTable) {
      std::vector<std::int64_t> table(1 + below(20));
      const std::int64_t spread = std::array{2LL, 3LL, 50LL, 1LL << 50}[below(4)];
      for (std::int64_t& entry : table) entry = below(spread);
      add(graph.table(a.node, table), [&](std::size_t i) {
        return table[std::clamp<std::int64_t>(a.values[i], 0, std::ssize(table) - 1)];
      });
    } else if (below(10) == 0) {
      add(graph.overflow(op, a.node, b.node),
          [&](std::size_t i) { return overflows(op, a.values[i], b.values[i]); });
    } else {
      add(graph.apply(op, a.node, b.node), [&](std::size_t i) { return fold(op, a.values[i], b.values[i]); });
    }
  }

  std::mt19937_64 random_;
  std::vector<State> states_;
};

TEST_CASE("simplifying keeps every value, within the range that the graph claims") {
  for (unsigned seed = 0; seed < 600; ++seed) {
    const RandomTerms made(seed);
    for (const Term& term : made.terms) {
      Tape tape(made.graph, std::array{term.node});
      std::vector<std::int64_t> values;
      bool in_range = true;
      for (const auto& state : made.states()) {
        tape.run(state);
        values.push_back(tape.value(0));
        in_range = in_range && made.graph.range(term.node).contains(values.back());
      }
      INFO("seed " << seed << ", term " << &term - made.terms.data());
      REQUIRE(values == term.values);
      REQUIRE(in_range);
    }
  }
}

TEST_CASE("every vector target computes the same values") {
  for (unsigned seed = 0; seed < 300; ++seed) {
    const RandomTerms made(seed);
    Rows in(made.encoding.words);
    for (const auto& state : made.states()) in.append(made.encoding.pack(state));
    Assembler assembler;
    Lowering lowering(made.graph, made.encoding, assembler);
    for (std::uint32_t i = 0; i < made.terms.size(); ++i) {
      assembler.store(2 * i, lowering.narrow(made.terms[i].node));
      assembler.store(2 * i + 1, lowering.narrow(made.terms[i].node, 32));
    }
    assembler.stop();
    const Program program = std::move(assembler).finish();
    for (const Kernels& kernels : available_kernels()) {
      const Rows out(2 * made.terms.size());
      Machine(kernels).run(program, in, out);
      for (std::size_t i = 0; i < made.terms.size(); ++i) {
        std::vector<std::int64_t> values;
        for (std::size_t row = 0; row < kSamples; ++row) {
          values.push_back(static_cast<std::int64_t>(std::uint64_t{out.column(2 * i + 1)[row]} << 32 |
                                                     out.column(2 * i)[row]));
        }
        INFO(kernels.name << ", seed " << seed << ", term " << i);
        REQUIRE(values == made.terms[i].values);
      }
    }
  }
}

TEST_CASE("pouring is seen to stay within the jugs") {
  Graph graph;
  const Node from = graph.field(0, 4);
  const Node to = graph.field(1, 6);
  const Node amount = graph.apply(Op::kMin, from, graph.subtract(graph.constant(5), to));
  CHECK(graph.range(graph.subtract(from, amount)).within({0, 3}));
  CHECK(graph.range(graph.add(to, amount)).within({0, 5}));
}

TEST_CASE("a table and its inverse cancel") {
  Graph graph;
  const Node code = graph.field(0, 3);
  CHECK(graph.table(graph.table(code, {4, 1, 2}), {0, 1, 2, 0, 0}) == code);
}

}  // namespace
}  // namespace river
