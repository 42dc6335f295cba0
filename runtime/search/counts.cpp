#include "runtime/search/counts.h"

#include <boost/multiprecision/cpp_int.hpp>

namespace river {

std::size_t Counts::limbs_for_sums() const {
  std::uint64_t top = 0;
  for (std::size_t at = limbs_ - 1; at < data_.size(); at += limbs_) top |= data_[at];
  return top >> 32 == 0 ? limbs_ : limbs_ + 1;
}

std::string Counts::decimal(std::size_t index) const {
  boost::multiprecision::cpp_int number;
  for (std::size_t limb = limbs_; limb-- > 0;) {
    number <<= 64;
    number += (*this)[index][limb];
  }
  return number.str();
}

}  // namespace river
