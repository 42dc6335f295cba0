#include "runtime/batch/canonical.h"

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "runtime/batch/effect.h"

namespace river {
namespace {

std::int64_t radix_of(const Placement& field) {
  return static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(field.size)));
}

// Batcher's odd-even merge sort.
void sort_keys(Graph& graph, std::vector<Node>& keys) {
  const std::size_t count = keys.size();
  for (std::size_t run = 1; run < count; run *= 2) {
    for (std::size_t gap = run; gap > 0; gap /= 2) {
      for (std::size_t first = gap % run; first + gap < count; first += 2 * gap) {
        for (std::size_t low = first; low < first + gap && low + gap < count; ++low) {
          if (low / (2 * run) != (low + gap) / (2 * run)) continue;
          const Node least = graph.apply(Op::kMin, keys[low], keys[low + gap]);
          keys[low + gap] = graph.apply(Op::kMax, keys[low], keys[low + gap]);
          keys[low] = least;
        }
      }
    }
  }
}

std::vector<Write> writes_of(Graph& graph, const Encoding& encoding, const Relabelling& relabelling) {
  std::vector<Write> writes;
  for (std::uint32_t field = 0; field < relabelling.sources.size(); ++field) {
    const Placement& placement = encoding.fields[field];
    const std::vector<std::int64_t>& values = relabelling.values[field];
    if (placement.size == 1 || (relabelling.sources[field] == field && values.empty())) continue;
    const Node source = graph.field(relabelling.sources[field], placement.size);
    std::vector<std::int64_t> table;
    for (std::int64_t value = 0; !values.empty() && value < placement.size; ++value)
      table.push_back(values[placement.base + value] - placement.base);
    writes.push_back({field, values.empty() ? source : graph.table(source, table)});
  }
  return writes;
}

}  // namespace

Node row_key(Graph& graph, const Encoding& encoding, const Interchangeable::Row& row) {
  Node key = Node::kFalse;
  for (const std::uint32_t field : row.fields) {
    const Placement& placement = encoding.fields[field];
    key = graph.add(graph.apply(Op::kMul, key, graph.constant(radix_of(placement))),
                    graph.field(field, placement.size));
  }
  return key;
}

Canonical::Canonical(Graph& graph, const Encoding& encoding, Symmetry found) : symmetry(std::move(found)) {
  symmetry.sets.empty() ? compile_least_image(graph, encoding) : compile_sorting(graph, encoding);
}

void Canonical::compile_sorting(Graph& graph, const Encoding& encoding) {
  std::vector<Write> writes;
  Assembler counting;
  Lowering runs(graph, encoding, counting);
  std::vector<Value> divisors;
  for (const Interchangeable& set : symmetry.sets) {
    std::vector<Node> keys;
    Node run = Node::kTrue;
    for (const Interchangeable::Row& row : set.rows) {
      keys.push_back(row_key(graph, encoding, row));
      if (keys.size() == 1) continue;
      run = graph.add(graph.select(graph.equal(keys.back(), keys[keys.size() - 2]), run, Node::kFalse),
                      Node::kTrue);
      factors_.push_back(static_cast<Word>(keys.size()));
      divisors.push_back(runs.narrow(run));
    }
    sort_keys(graph, keys);
    for (std::size_t row = 0; row < keys.size(); ++row) {
      std::int64_t below = 1;
      for (auto field = set.rows[row].fields.rbegin(); field != set.rows[row].fields.rend(); ++field) {
        const std::int64_t radix = radix_of(encoding.fields[*field]);
        writes.push_back(
            {*field, graph.apply(Op::kMod, graph.apply(Op::kDiv, keys[row], graph.constant(below)),
                                 graph.constant(radix))});
        below *= radix;
      }
    }
  }
  counting.stop(divisors);
  divisors_ = std::move(counting).finish();

  Assembler assembler;
  Lowering lowering(graph, encoding, assembler);
  assembler.stop(lower_state(graph, encoding, writes, assembler, lowering));
  canonical_ = std::move(assembler).finish();
}

void Canonical::compile_least_image(Graph& graph, const Encoding& encoding) {
  Assembler assembler;
  Lowering lowering(graph, encoding, assembler);
  const auto compare = [&](Code code, Value a, Value b) { return assembler.emit(code, {a, b}); };
  const std::vector<Value> state = lower_state(graph, encoding, {}, assembler, lowering);
  std::vector<Value> least = state;
  Value fixing = assembler.narrow_constant(1);
  for (const Relabelling& relabelling : symmetry.relabellings) {
    const std::vector<Value> image =
        lower_state(graph, encoding, writes_of(graph, encoding, relabelling), assembler, lowering);
    Value less = compare(Code::kLess, image[0], least[0]);
    Value same = compare(Code::kEqual, image[0], state[0]);
    for (std::size_t word = 1; word < image.size(); ++word) {
      const Value tied = compare(Code::kAnd, less, compare(Code::kEqual, image[word], least[word]));
      less = compare(Code::kOr, tied, compare(Code::kLess, image[word], least[word]));
      same = compare(Code::kAnd, same, compare(Code::kEqual, image[word], state[word]));
    }
    fixing = assembler.emit(Code::kCount, {same, fixing});
    for (std::size_t word = 0; word < image.size(); ++word) {
      least[word] = image.size() == 1 ? compare(Code::kMin, image[0], least[0])
                                      : assembler.emit(Code::kSelect, {less, image[word], least[word]});
    }
  }
  factors_ = {static_cast<Word>(symmetry.relabellings.size() + 1)};
  Assembler counting = assembler;
  counting.stop({fixing});
  divisors_ = std::move(counting).finish();
  assembler.stop(least);
  canonical_ = std::move(assembler).finish();
}

void Canonical::apply(Machine& machine, const Batch& rows) const {
  const std::vector<Operand>& words = machine.run(canonical_, rows).results;
  for (std::size_t word = 0; word < words.size(); ++word) {
    if (words[word].area != Area::kInput)
      std::copy_n(machine.column(words[word]), rows.count, rows.column(word));
  }
}

std::uint64_t Canonical::states_alike(Machine& machine, const Batch& rows) const {
  const std::vector<Operand>& divisors = machine.run(divisors_, rows).results;
  std::uint64_t total = 0;
  for (std::size_t row = 0; row < rows.count; ++row) {
    __uint128_t alike = 1;
    for (std::size_t i = 0; i < factors_.size() && alike <= UINT64_MAX; ++i) {
      const Word divisor = machine.column(divisors[i])[row];
      alike *= factors_[i];
      if (divisor > 1) alike /= divisor;
    }
    total = add_states(total, alike);
  }
  return total;
}

std::uint64_t add_states(std::uint64_t total, __uint128_t more) {
  if (more + total > INT64_MAX)
    throw std::overflow_error("this puzzle has more than 2^63 states, which is too many to count");
  return static_cast<std::uint64_t>(more + total);
}

}  // namespace river
