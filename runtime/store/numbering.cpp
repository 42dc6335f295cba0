#include "runtime/store/numbering.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "runtime/batch/lowering.h"

namespace river {
namespace {

// A gather takes a signed 32-bit index of a 32-bit word.
constexpr double kMostNumbers = 0x1p36;
constexpr double kMostNarrowNumbers = 0x1p31;

// Below this many bits, gaps in the numbering cost less than the arithmetic that would close them.
constexpr double kFewNumbers = 0x1p22;

// Tables are indexed by this many bits of the state, so that they stay in the first-level cache.
constexpr std::uint32_t kTableBits = 12;
constexpr std::uint32_t kMultisetTableBits = 8;

// A multiset's tables have a row for each collection of values that may be left.
constexpr double kMostTallies = 4096;

std::map<std::int64_t, std::int64_t> tally(const Arrangement& arrangement) {
  std::map<std::int64_t, std::int64_t> counts;
  for (const std::int64_t value : arrangement.values) ++counts[value - arrangement.values.front()];
  return counts;
}

// The ways to order items, of which so many are of each kind. It is exact up to 2^53 over their number.
double orderings(const std::map<std::int64_t, std::int64_t>& counts) {
  double ways = 1;
  double items = 0;
  for (const auto& [value, count] : counts) {
    for (std::int64_t i = 1; i <= count; ++i) ways = std::round(ways * ++items / static_cast<double>(i));
  }
  return ways;
}

bool has_permutation_rank(const Arrangement& arrangement) {
  return arrangement.permutation && arrangement.fields.size() >= 4 &&
         arrangement.values.back() - arrangement.values.front() < 16;
}

bool has_multiset_rank(const Arrangement& arrangement) {
  double tallies = 1;
  for (const auto& [value, count] : tally(arrangement)) tallies *= static_cast<double>(count + 1);
  const std::int64_t spread = arrangement.values.back() - arrangement.values.front();
  return tallies <= kMostTallies && spread > 0 && spread < 1 << kMultisetTableBits;
}

bool follows(const Placement& field, const Placement& before) {
  return field.pieces.size() == 1 && before.pieces.size() == 1 &&
         field.pieces[0].word == before.pieces[0].word &&
         field.pieces[0].shift == before.pieces[0].shift + before.pieces[0].bits;
}

// Neighbouring fields, read as one.
Placement joined(std::span<const Placement> fields) {
  Placement run = fields.back();
  if (fields.size() == 1) return run;
  const std::uint32_t lower_bits = run.pieces[0].shift - fields[0].pieces[0].shift;
  run.size <<= lower_bits;
  run.pieces[0].shift -= lower_bits;
  run.pieces[0].bits += lower_bits;
  return run;
}

std::int64_t part_of(std::int64_t bits, const Placement& run, const Placement& field) {
  return (bits << run.pieces[0].shift & field.pieces[0].mask()) >> field.pieces[0].shift;
}

}  // namespace

void Numbering::add_field(const Placement& field, bool allow_gaps) {
  const auto size = static_cast<double>(field.size);
  if (!digits_.empty() && digits_.back().kind <= Digit::Kind::kClosedUp &&
      follows(field, digits_.back().fields.back())) {
    Digit& digit = digits_.back();
    const std::uint32_t bits = joined(digit.fields).pieces[0].bits;
    const bool as_bits = digit.kind == Digit::Kind::kBits && (allow_gaps || digit.radix == std::exp2(bits));
    // A table pays only where it replaces several digits.
    const bool small = field.pieces[0].bits <= 3 && digit.fields[0].pieces[0].bits <= 3;
    if (bits + field.pieces[0].bits <= (as_bits ? kMostPieceBits : small ? kTableBits : 0)) {
      digit.kind = as_bits ? Digit::Kind::kBits : Digit::Kind::kClosedUp;
      digit.radix = size * (as_bits ? std::exp2(bits) : digit.radix);
      digit.fields.push_back(field);
      return;
    }
  }
  digits_.push_back({Digit::Kind::kBits, size, {field}});
}

std::optional<Numbering> Numbering::of(const Encoding& encoding, const Invariants& invariants, bool tight) {
  Numbering numbering;
  numbering.encoding_ = encoding;
  std::set<std::uint32_t> left_out;
  std::vector<Digit> ranks;
  if (tight || std::exp2(encoding.bits) > kFewNumbers) {
    for (const Arrangement& arrangement : invariants.arrangements) {
      const bool permutation = has_permutation_rank(arrangement);
      if (!permutation && !has_multiset_rank(arrangement)) continue;
      const double radix = orderings(tally(arrangement)) / (permutation && arrangement.parity_known ? 2 : 1);
      ranks.push_back(
          {permutation ? Digit::Kind::kPermutation : Digit::Kind::kMultiset, radix, {}, arrangement});
      for (const std::uint32_t field : arrangement.fields)
        ranks.back().fields.push_back(encoding.fields[field]);
      left_out.insert(arrangement.fields.begin(), arrangement.fields.end());
    }
    for (const Checksum& checksum : invariants.checksums) {
      if (checksum.gives) left_out.insert(*checksum.gives);
    }
  }
  Encoding plain;
  for (std::uint32_t field = 0; field < encoding.fields.size(); ++field) {
    if (encoding.fields[field].size > 1 && !left_out.contains(field))
      plain.fields.push_back(encoding.fields[field]);
  }
  double spelt = 1;
  for (const Placement& field : plain.fields) {
    for (const Piece& piece : field.pieces) spelt *= std::exp2(piece.bits);
  }
  const bool allow_gaps =
      spelt <= std::max(2 * plain.possible_states(), ranks.empty() && !tight ? kFewNumbers : 0);
  for (const Placement& field : plain.fields) numbering.add_field(field, allow_gaps);
  numbering.digits_.insert(numbering.digits_.end(), ranks.begin(), ranks.end());
  for (const Digit& digit : numbering.digits_) numbering.size_ *= digit.radix;
  if (numbering.size_ > kMostNumbers) return std::nullopt;
  return numbering;
}

class Numbering::Compiler {
 public:
  explicit Compiler(Encoding encoding) : view_(std::move(encoding)) {}

  NumberProgram compile(const std::vector<Digit>& digits, bool narrow) && {
    Node number = Node::kFalse;
    for (auto digit = digits.rbegin(); digit != digits.rend(); ++digit) {
      number = put_below(number, static_cast<std::int64_t>(digit->radix), value_of(*digit));
    }
    const std::uint32_t key = Columns{view_.words}.key();
    assembler_.store(key, lowering_.narrow(number, narrow ? 0 : 5));
    if (!narrow) assembler_.store(key + 1, lowering_.narrow(number));
    assembler_.stop();
    const std::uint32_t bit = narrow ? key : key + 1;
    return {std::move(assembler_).finish(), bit + 1, key, bit, narrow ? 5 : 0};
  }

 private:
  Node put_below(Node number, std::int64_t radix, Node digit) {
    return graph_.add(graph_.apply(Op::kMul, number, graph_.constant(radix)), digit);
  }

  Node read(const Placement& run) {
    view_.fields.push_back(run);
    return graph_.field(static_cast<std::uint32_t>(view_.fields.size() - 1), run.size);
  }

  Node value_of(const Digit& digit) {
    switch (digit.kind) {
      case Digit::Kind::kBits: return read(joined(digit.fields));
      case Digit::Kind::kClosedUp: return closed_up(digit.fields);
      case Digit::Kind::kPermutation: return permutation_rank(digit);
      default: return multiset_rank(digit);
    }
  }

  Node closed_up(const std::vector<Placement>& fields) {
    const Placement run = joined(fields);
    std::vector<std::int64_t> table(run.size);
    for (std::int64_t bits = 0; bits < run.size; ++bits) {
      for (auto field = fields.rbegin(); field != fields.rend(); ++field) {
        table[bits] = table[bits] * field->size + std::min(part_of(bits, run, *field), field->size - 1);
      }
    }
    return graph_.table(read(run), std::move(table));
  }

  // Eight of the fields, from `first`, as the four-bit digits of a word.
  Value nibbles(const std::vector<Placement>& fields, std::size_t first) {
    std::map<std::pair<std::uint32_t, std::uint32_t>, Word> moves;  // word and rotation, to mask
    bool whole_nibbles = true;
    for (std::size_t i = first; i < std::min(first + 8, fields.size()); ++i) {
      const Piece& piece = fields[i].pieces[0];
      const auto shift = static_cast<std::uint32_t>(4 * (i - first));
      moves[{piece.word, (shift - piece.shift) % 32}] |= Piece{0, shift, piece.bits}.mask();
      whole_nibbles = whole_nibbles && piece.bits == 4;
    }
    Value word = Value::kZero;
    for (const auto& [source, mask] : moves) {
      // Digits past the last item are ignored, so they need no clearing.
      const Word kept = moves.size() == 1 && whole_nibbles ? ~Word{0} : mask;
      word = assembler_.splice(word, assembler_.input(source.first), source.second, kept);
    }
    return word;
  }

  // The gap's place is the lowest digit, and the first items come next, so that a move that slides the gap
  // or turns over the first few items stays close in the bitset.
  Node permutation_rank(const Digit& digit) {
    const Arrangement& arrangement = digit.arrangement;
    const auto places = static_cast<Word>(digit.fields.size());
    const Value low = nibbles(digit.fields, 0);
    const Value high = places > 8 ? nibbles(digit.fields, 8) : low;
    RankPlan plan{.items = arrangement.gap ? places - 1 : places,
                  .has_gap = arrangement.gap.has_value(),
                  .gap = static_cast<Word>(arrangement.gap.value_or(0) - arrangement.values.front()),
                  .gap_weight = 1,
                  .halve = arrangement.parity_known};
    Node rank = Node::kFalse;
    std::int64_t done = 1;
    std::int64_t weight = plan.has_gap ? places : 1;
    // A rank past 31 bits is computed in parts.
    const auto finish_part = [&] {
      const Node part = read({.size = weight});
      lowering_.bind(part, assembler_.rank(low, high, plan));
      rank = graph_.add(rank, graph_.apply(Op::kMul, part, graph_.constant(done)));
      done *= std::exchange(weight, 1);
      plan.weights = {};
      plan.gap_weight = 0;
    };
    for (std::size_t run = 0; kRankRuns[run] < plan.items; ++run) {
      std::int64_t radix = 1;
      for (Word item = kRankRuns[run]; item < std::min(kRankRuns[run + 1], plan.items); ++item)
        radix *= item + 1;
      if (run == 0 && plan.halve) radix /= 2;
      if (static_cast<double>(weight * radix) > kMostNarrowNumbers) finish_part();
      plan.weights[run] = static_cast<Word>(weight);
      weight *= radix;
    }
    finish_part();
    return rank;
  }

  // An automaton reads the fields a few at a time, last first. Its state is the values that are left, and
  // each step adds the number of arrangements that would have had a smaller value there.
  Node multiset_rank(const Digit& digit) {
    using Tally = std::map<std::int64_t, std::int64_t>;
    std::vector<Tally> states{tally(digit.arrangement)};
    Node state = Node::kFalse;
    Node rank = Node::kFalse;
    for (std::span<const Placement> rest = digit.fields; !rest.empty();) {
      std::size_t taken = 1;
      while (taken < rest.size() && follows(rest[rest.size() - taken], rest[rest.size() - taken - 1]) &&
             joined(rest.last(taken + 1)).pieces[0].bits <= kMultisetTableBits) {
        ++taken;
      }
      const std::span<const Placement> fields = rest.last(taken);
      rest = rest.first(rest.size() - taken);
      const Placement run = joined(fields);
      std::map<Tally, std::int64_t> numbers;
      std::vector<Tally> next_states;
      std::vector<std::int64_t> skipped(states.size() * run.size);
      std::vector<std::int64_t> next(skipped.size());
      for (std::size_t entry = 0; entry < skipped.size(); ++entry) {
        Tally left = states[entry / run.size];
        const auto passed =
            skip(left, static_cast<std::int64_t>(entry) % run.size, run, fields, rest.size() + taken);
        if (!passed) continue;
        const auto [known, added] = numbers.try_emplace(left, std::ssize(next_states));
        if (added) next_states.push_back(left);
        skipped[entry] = *passed;
        next[entry] = known->second;
      }
      const Node entry = put_below(state, run.size, read(run));
      rank = graph_.add(rank, graph_.table(entry, std::move(skipped)));
      state = graph_.table(entry, std::move(next));
      states = std::move(next_states);
    }
    return graph_.apply(Op::kMin, rank, graph_.constant(static_cast<std::int64_t>(digit.radix) - 1));
  }

  // Takes the values that these bits spell out of `left`; nothing if they are not all there.
  static std::optional<std::int64_t> skip(std::map<std::int64_t, std::int64_t>& left, std::int64_t bits,
                                          const Placement& run, std::span<const Placement> fields,
                                          std::size_t items) {
    auto ways = static_cast<std::int64_t>(orderings(left));
    auto places = static_cast<std::int64_t>(items);
    std::int64_t skipped = 0;
    for (auto field = fields.rbegin(); field != fields.rend(); ++field, --places) {
      const auto found = left.find(part_of(bits, run, *field));
      if (found == left.end() || found->second == 0) return std::nullopt;
      for (auto smaller = left.begin(); smaller != found; ++smaller)
        skipped += ways * smaller->second / places;
      ways = ways * found->second-- / places;
    }
    return skipped;
  }

  Encoding view_;  // the Model's, with more fields that look at the same bits
  Graph graph_;
  Assembler assembler_;
  Lowering lowering_{graph_, view_, assembler_};
};

NumberProgram Numbering::compile() const {
  const bool own_number = encoding_.words == 1 && digits_.size() == 1 &&
                          digits_[0].kind == Digit::Kind::kBits &&
                          digits_[0].fields.back().pieces.size() == 1 &&
                          joined(digits_[0].fields).pieces[0].mask() == encoding_.used_bits[0];
  if (own_number) return {std::nullopt, 1, 0, 0, 5};
  return Compiler(encoding_).compile(digits_, size_ <= kMostNarrowNumbers);
}

}  // namespace river
