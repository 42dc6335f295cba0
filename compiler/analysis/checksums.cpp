#include "compiler/analysis/checksums.h"

#include <algorithm>
#include <set>

namespace river {
namespace {

using Term = Checksum::Term;
using Weights = std::vector<std::int64_t>;
using Equation = std::map<std::size_t, std::int64_t>;  // feature to coefficient

// Elimination takes time in the cube of the features.
constexpr std::size_t kMostFeatures = 400;

// A step of effort is about this many operations on weights.
constexpr std::size_t kWeightsPerStep = 4;

// A write is taken apart into at most this many nodes; what is left counts as unknown numbers.
constexpr int kMostExpanded = 64;

// The solutions of homogeneous linear equations modulo a prime.
class Solutions {
 public:
  Solutions(std::size_t unknowns, std::int64_t prime, Effort& effort)
      : prime_(prime), effort_(effort), basis_(unknowns, Weights(unknowns)) {
    effort_.spend(unknowns * unknowns / kWeightsPerStep);
    for (std::size_t i = 0; i < unknowns; ++i) basis_[i][i] = 1;
  }

  void require(const Equation& equation) {
    const auto value = [&](const Weights& weights) {
      std::int64_t sum = 0;
      for (const auto& [unknown, coefficient] : equation) {
        if (weights[unknown] != 0) sum = reduce(sum + weights[unknown] * reduce(coefficient));
      }
      return sum;
    };
    effort_.spend(basis_.size() * equation.size() / kWeightsPerStep);
    const auto broken = std::ranges::find_if(basis_, value);
    if (broken == basis_.end()) return;
    const Weights pivot = scaled(*broken, inverse(value(*broken)));
    basis_.erase(broken);
    for (Weights& weights : basis_) subtract(weights, pivot, value(weights));
  }

  // Removes and returns a solution in which this unknown is 1, leaving only solutions in which it is 0.
  std::optional<Weights> take(std::size_t unknown) {
    const auto found =
        std::ranges::find_if(basis_, [&](const Weights& weights) { return weights[unknown] != 0; });
    if (found == basis_.end()) return std::nullopt;
    Weights taken = scaled(*found, inverse((*found)[unknown]));
    require({{unknown, 1}});
    return taken;
  }

  // Leaves only the solution that says nothing.
  void give_up() { basis_.clear(); }

  const std::vector<Weights>& basis() const { return basis_; }
  std::int64_t reduce(std::int64_t number) const { return fold(Op::kMod, number, prime_); }

 private:
  std::int64_t inverse(std::int64_t number) const {
    std::int64_t result = 1;
    for (std::int64_t power = prime_ - 2; power > 0; power /= 2, number = reduce(number * number)) {
      if (power % 2 == 1) result = reduce(result * number);
    }
    return result;
  }

  Weights scaled(Weights weights, std::int64_t factor) const {
    for (std::int64_t& weight : weights) weight = reduce(weight * factor);
    return weights;
  }

  void subtract(Weights& weights, const Weights& other, std::int64_t factor) const {
    if (factor == 0) return;
    effort_.spend(weights.size() / kWeightsPerStep);
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (other[i] != 0) weights[i] = reduce(weights[i] - factor * other[i]);
    }
  }

  std::int64_t prime_;
  Effort& effort_;
  std::vector<Weights> basis_;
};

// A node as a weighted sum of simpler nodes, modulo a prime. The constant term is the weight of kTrue.
std::map<Node, std::int64_t> linear_form(const Graph& graph, Node root, std::int64_t prime) {
  std::map<Node, std::int64_t> form;
  std::vector<std::pair<Node, std::int64_t>> pending{{root, 1}};
  for (int expanded = 0; !pending.empty(); ++expanded) {
    const auto [node, weight] = pending.back();
    pending.pop_back();
    const auto times = [&, scale = weight](std::int64_t factor) {
      return fold(Op::kMod, factor, prime) * scale % prime;
    };
    const Expression& e = graph[node];
    const auto [a, b, c] = e.operands;
    const Range right = graph.range(b);
    const bool exact = expanded < kMostExpanded && !may_overflow(e.op, graph.range(a), right);
    if (e.op == Op::kConstant) {
      form[Node::kTrue] += times(e.number);
    } else if (exact && (e.op == Op::kAdd || e.op == Op::kSub)) {
      pending.insert(pending.end(), {{a, weight}, {b, times(e.op == Op::kAdd ? 1 : -1)}});
    } else if (exact && e.op == Op::kMul && right.single()) {
      pending.emplace_back(a, times(right.low));
    } else if (exact && e.op == Op::kMod && right.single() && right.low > 0 && right.low % prime == 0) {
      pending.emplace_back(a, weight);
    } else if (exact && e.op == Op::kNot) {
      pending.insert(pending.end(), {{Node::kTrue, weight}, {a, times(-1)}});
    } else if (exact && e.op == Op::kSelect && right.single() && graph.range(c).single()) {
      pending.insert(pending.end(),
                     {{c, weight}, {a, times(right.low % prime - graph.range(c).low % prime)}});
    } else {
      form[node] += weight;
    }
  }
  return form;
}

bool is_odd(std::map<std::uint32_t, std::uint32_t> sources) {
  bool odd = false;
  for (auto& [field, source] : sources) {
    for (; source != field; odd = !odd) std::swap(source, sources.at(source));
  }
  return odd;
}

class Prover {
 public:
  Prover(Model& model, const std::vector<Transition>& transitions, std::vector<Term> features,
         std::int64_t prime, Effort& effort)
      : model_(model),
        features_(std::move(features)),
        prime_(prime),
        effort_(effort),
        solutions_(features_.size(), prime, effort) {
    for (std::size_t i = 0; i < features_.size(); ++i) {
      const Term& feature = features_[i];
      numbers_[{feature.kind, feature.kind == Term::Kind::kParity ? feature.arrangement : feature.field}] = i;
      if (feature.kind == Term::Kind::kParity) permutations_.push_back(feature.arrangement);
    }
    for (const Transition& transition : transitions) {
      if (effort_.used_up()) solutions_.give_up();
      if (solutions_.basis().empty()) break;
      require_kept(transition);
    }
  }

  std::optional<Checksum> take(Term::Kind kind, std::uint32_t which) {
    const auto weights = solutions_.take(numbers_.at({kind, which}));
    return weights ? std::optional(checksum(*weights)) : std::nullopt;
  }

  std::vector<Checksum> rest() const {
    std::vector<Checksum> found;
    for (const Weights& weights : solutions_.basis()) found.push_back(checksum(weights));
    return found;
  }

 private:
  Checksum checksum(const Weights& weights) const {
    Checksum sum{prime_};
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (weights[i] == 0) continue;
      sum.terms.push_back(features_[i]);
      sum.terms.back().weight = weights[i];
    }
    return sum;
  }

  // The change in the sum is a linear form in things that vary freely, so each coefficient must vanish.
  void require_kept(const Transition& transition) {
    Graph& graph = model_.graph;
    std::map<Node, Equation> change;
    effort_.spend(Effort::kStepsPerNode * transition.writes.size() * (2 + permutations_.size()));
    for (const Write& write : transition.writes) {
      const auto feature = numbers_.find({Term::Kind::kValue, write.field});
      if (feature == numbers_.end()) continue;
      for (const auto& [node, weight] : linear_form(graph, write.value, prime_))
        change[node][feature->second] += weight;
      const auto known = transition.known.find(write.field);
      if (known != transition.known.end()) {
        change[Node::kTrue][feature->second] -= known->second % prime_;
      } else {
        change[graph.field(write.field, model_.fields[write.field].size)][feature->second] -= 1;
      }
    }
    for (const std::uint32_t number : permutations_)
      add_rearrangement(transition, number, change[Node::kTrue]);
    for (const auto& [node, equation] : change) solutions_.require(equation);
  }

  void add_rearrangement(const Transition& transition, std::uint32_t number, Equation& constant_change) {
    const Arrangement& arrangement = model_.invariants.arrangements[number];
    const auto sources = rearrangement(model_.graph, transition, arrangement.fields).value();
    if (is_odd(sources)) constant_change[numbers_.at({Term::Kind::kParity, number})] += 1;
    if (!arrangement.gap) return;
    const auto gap = std::ranges::find_if(transition.known, [&](const auto& known) {
      return known.second == arrangement.gap && std::ranges::binary_search(arrangement.fields, known.first);
    });
    for (const auto& [field, source] : sources) {
      if (field == source) continue;
      const Equation step{{numbers_.at({Term::Kind::kGap, field}), 1},
                          {numbers_.at({Term::Kind::kGap, source}), -1}};
      if (gap == transition.known.end()) {
        solutions_.require(step);
      } else if (source == gap->first) {
        constant_change.insert(step.begin(), step.end());
      }
    }
  }

  Model& model_;
  std::vector<Term> features_;
  std::int64_t prime_;
  Effort& effort_;
  std::vector<std::uint32_t> permutations_;  // those whose parity is a feature
  std::map<std::pair<Term::Kind, std::uint32_t>, std::size_t> numbers_;
  Solutions solutions_;
};

std::vector<Term> parity_features(const Arrangement& arrangement, std::uint32_t number) {
  std::vector<Term> features{{Term::Kind::kParity, 0, number}};
  if (!arrangement.gap) return features;
  for (const std::uint32_t field : arrangement.fields) features.push_back({Term::Kind::kGap, field, number});
  return features;
}

}  // namespace

void find_checksums(Model& model, const std::vector<Transition>& transitions) {
  Invariants& invariants = model.invariants;
  std::set<std::uint32_t> arranged;
  std::vector<Term> parities;
  std::vector<std::vector<std::uint32_t>> groups;
  for (const Arrangement& arrangement : invariants.arrangements) groups.push_back(arrangement.fields);
  const auto parts = transitions_by_group(transitions, groups);
  Effort effort;
  for (std::uint32_t number = 0; number < invariants.arrangements.size(); ++number) {
    Arrangement& arrangement = invariants.arrangements[number];
    arranged.insert(arrangement.fields.begin(), arrangement.fields.end());
    if (!arrangement.permutation || arrangement.fields.size() > kMostFeatures || effort.used_up()) continue;
    const std::vector<Term> features = parity_features(arrangement, number);
    if (const auto own =
            Prover(model, parts[number], features, 2, effort).take(Term::Kind::kParity, number)) {
      arrangement.parity_known = true;
      invariants.checksums.push_back(*own);
    } else {
      parities.insert(parities.end(), features.begin(), features.end());
    }
  }

  std::vector<Term> values;
  for (std::uint32_t field = 0; field < model.fields.size(); ++field) {
    if (model.encoding.fields[field].size > 1 && !arranged.contains(field))
      values.push_back({Term::Kind::kValue, field});
  }
  std::set<std::uint32_t> read;
  for (const std::int64_t prime :
       {kLargePrime, std::int64_t{7}, std::int64_t{5}, std::int64_t{3}, std::int64_t{2}}) {
    // An exact sum holds modulo every prime, and is not worth finding again.
    for (const Checksum& sum : invariants.checksums) {
      if (sum.modulus == kLargePrime)
        std::erase_if(values, [&](const Term& term) { return term.field == sum.gives; });
    }
    std::vector<Term> features = values;
    if (prime == 2) features.insert(features.end(), parities.begin(), parities.end());
    if (features.size() > kMostFeatures) continue;
    Prover prover(model, transitions, features, prime, effort);
    // Large fields save most; among equals, dropping the last leaves the others in one run of bits.
    std::vector<Term> pivots(values.rbegin(), values.rend());
    const auto size = [&](const Term& term) { return model.encoding.fields[term.field].size; };
    std::ranges::stable_sort(pivots, std::greater{}, size);
    std::vector<Checksum> giving;
    for (const Term& pivot : pivots) {
      if (size(pivot) > prime || read.contains(pivot.field)) continue;
      if (auto sum = prover.take(Term::Kind::kValue, pivot.field)) {
        sum->gives = pivot.field;
        giving.push_back(std::move(*sum));
      }
    }
    // Each reads the fields that those taken after it give, so they are used last first.
    for (auto sum = giving.rbegin(); sum != giving.rend(); ++sum) {
      for (const Term& term : sum->terms) read.insert(term.field);
      invariants.checksums.push_back(*sum);
    }
    for (Checksum& sum : prover.rest()) {
      const auto is_gap = [](const Term& term) { return term.kind == Term::Kind::kGap; };
      if (!std::ranges::all_of(sum.terms, is_gap)) invariants.checksums.push_back(std::move(sum));
    }
  }
}

}  // namespace river
