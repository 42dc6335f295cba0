#include "runtime/model/proofs.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "text/figures.h"

namespace river {
namespace {

constexpr std::size_t kMostNamedFields = 4;
constexpr std::size_t kMostListedChecksums = 8;

// A remainder of a large prime stands for a small number, which may be negative.
std::int64_t signed_weight(std::int64_t weight, std::int64_t modulus) {
  return modulus > 2 && weight > modulus / 2 ? weight - modulus : weight;
}

std::string weighted_fields(const Model& model, const Checksum& checksum) {
  std::map<std::int64_t, std::vector<std::uint32_t>, std::greater<>> by_weight;
  for (const Checksum::Term& term : checksum.terms) {
    if (term.kind == Checksum::Term::Kind::kValue)
      by_weight[signed_weight(term.weight, checksum.modulus)].push_back(term.field);
  }
  std::string text;
  for (const auto& [weight, fields] : by_weight) {
    text += text.empty() ? (weight < 0 ? "minus " : "") : (weight < 0 ? " less " : " plus ");
    if (std::abs(weight) != 1) text += fmt::format("{} times ", std::abs(weight));
    text += (fields.size() > 1 ? "the sum of " : "") + field_list(model, fields);
  }
  return text;
}

}  // namespace

std::string field_list(const Model& model, const std::vector<std::uint32_t>& fields) {
  std::vector<std::string_view> names;
  names.reserve(fields.size());
  for (const std::uint32_t field : fields) names.emplace_back(model.fields[field].name);
  if (names.size() <= kMostNamedFields) return fmt::format("{}", fmt::join(names, ", "));
  const bool whole_run = fields.back() - fields.front() + 1 == fields.size();
  return fmt::format("{}{} … {}", whole_run ? "" : fmt::format("{} of ", fields.size()), names.front(),
                     names.back());
}

std::string checksum_phrase(const Model& model, const Checksum& checksum) {
  std::vector<std::string> parts;
  for (const Checksum::Term& term : checksum.terms) {
    if (term.kind != Checksum::Term::Kind::kParity) continue;
    parts.push_back("the swaps that would sort " +
                    field_list(model, model.invariants.arrangements[term.arrangement].fields));
  }
  if (std::ranges::count(checksum.terms, Checksum::Term::Kind::kGap, &Checksum::Term::kind) > 0) {
    parts.emplace_back("the steps of the gap");
  }
  if (std::string values = weighted_fields(model, checksum); !values.empty())
    parts.push_back(std::move(values));
  const std::string sum = fmt::format("{}", fmt::join(parts, " plus "));
  if (checksum.modulus == 2) return "the parity of " + sum;
  return checksum.modulus == kLargePrime ? sum : fmt::format("{}, modulo {},", sum, checksum.modulus);
}

std::vector<std::string> symmetry_phrases(const Model& model, const Symmetry& symmetry) {
  std::vector<std::string> phrases;
  for (const Interchangeable& set : symmetry.sets) {
    const auto row = [&](const Interchangeable::Row& which) {
      return which.fields.size() == 1 ? field_list(model, which.fields)
                                      : "(" + field_list(model, which.fields) + ")";
    };
    const std::string rows =
        row(set.rows.front()) + (set.rows.size() == 2 ? " and " : " … ") + row(set.rows.back());
    phrases.push_back((set.rows.size() == 2 ? "" : "the " + with_commas(set.rows.size()) + " of ") + rows +
                      " are interchangeable");
  }
  std::set<std::uint32_t> moved;
  std::set<std::uint32_t> renamed;
  for (const Relabelling& relabelling : symmetry.relabellings) {
    for (std::uint32_t field = 0; field < relabelling.sources.size(); ++field) {
      if (relabelling.sources[field] != field) moved.insert(field);
      if (!relabelling.values[field].empty()) renamed.insert(field);
    }
  }
  std::vector<std::string> ways;
  if (!moved.empty())
    ways.push_back("reflecting, turning or swapping " + field_list(model, {moved.begin(), moved.end()}));
  if (!renamed.empty())
    ways.push_back("renaming spare values of " + field_list(model, {renamed.begin(), renamed.end()}));
  if (!ways.empty())
    phrases.push_back(
        fmt::format("a group of {}, by {}", symmetry.relabellings.size() + 1, fmt::join(ways, " and ")));
  return phrases;
}

std::vector<std::string> proved_facts(const Model& model) {
  std::vector<std::string> facts;
  for (const Arrangement& arrangement : model.invariants.arrangements) {
    facts.push_back(fmt::format("{} are only rearranged: a {}", field_list(model, arrangement.fields),
                                arrangement.permutation ? "permutation" : "multiset"));
  }
  const std::vector<Checksum>& checksums = model.invariants.checksums;
  for (std::size_t i = 0; i < std::min(checksums.size(), kMostListedChecksums); ++i) {
    facts.push_back(checksum_phrase(model, checksums[i]) + " never changes");
  }
  if (checksums.size() > kMostListedChecksums) {
    facts.push_back("and " + quantity(checksums.size() - kMostListedChecksums, "more such sum"));
  }
  return facts;
}

}  // namespace river
