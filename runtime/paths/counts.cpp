#include "runtime/paths/counts.h"

#include <boost/multiprecision/cpp_int.hpp>

namespace river {
namespace {

using Big = boost::multiprecision::cpp_int;

Big big(const Counts& counts, std::size_t index) {
  Big number;
  for (std::size_t limb = counts.limbs(); limb-- > 0;) {
    number <<= 64;
    number += counts[index][limb];
  }
  return number;
}

}  // namespace

std::size_t Counts::limbs_for_sums() const {
  for (std::size_t limbs = limbs_; limbs > 0; --limbs) {
    std::uint64_t top = 0;
    for (std::size_t at = limbs - 1; at < data_.size(); at += limbs_) top |= data_[at];
    if (top != 0) return top >> 32 == 0 ? limbs : limbs + 1;
  }
  return 1;
}

void Counts::add(std::span<const std::uint32_t> to, const Counts& terms, const std::uint32_t* from) {
  const auto add_all = [&, spare = limbs_ > terms.limbs_](auto limbs) {
    constexpr std::size_t kAhead = 32;
    std::uint64_t* const sums = data_.data();
    const std::uint64_t* const addends = terms.data_.data();
    const std::size_t width = limbs + (spare ? 1 : 0);
    for (std::size_t i = 0; i < to.size(); ++i) {
      __builtin_prefetch(addends + from[std::min(i + kAhead, to.size() - 1)] * limbs);
      std::uint64_t* sum = sums + to[i] * width;
      const std::uint64_t* term = addends + from[i] * limbs;
      std::uint64_t carry = 0;
      for (std::size_t limb = 0; limb < limbs; ++limb) {
        std::uint64_t total = 0;
        const bool first = __builtin_add_overflow(sum[limb], term[limb], &total);
        const bool second = __builtin_add_overflow(total, carry, &sum[limb]);
        carry = static_cast<std::uint64_t>(first) + static_cast<std::uint64_t>(second);
      }
      if (spare) sum[limbs] += carry;
    }
  };
  // With a constant width the inner loop unrolls.
  switch (terms.limbs_) {
    case 1: return add_all(std::integral_constant<std::size_t, 1>());
    case 2: return add_all(std::integral_constant<std::size_t, 2>());
    case 3: return add_all(std::integral_constant<std::size_t, 3>());
    default: return add_all(terms.limbs_);
  }
}

void Counts::add_scaled(std::size_t to, const Counts& terms, std::size_t from,
                        std::span<const Ratio> ratios) {
  Big sum = big(terms, from);
  for (const Ratio ratio : ratios) {
    sum *= ratio.times;
    sum /= ratio.over;
  }
  sum += big(*this, to);
  for (std::size_t limb = 0; limb < limbs_; ++limb, sum >>= 64)
    (*this)[to][limb] = Big(sum & UINT64_MAX).convert_to<std::uint64_t>();
}

std::string Counts::decimal(std::size_t index) const { return big(*this, index).str(); }

}  // namespace river
