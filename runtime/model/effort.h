// How much more an analysis may do. One that runs out proves less, and is never wrong.
#pragma once

#include <cstddef>
#include <cstdint>

namespace river {

class Effort {
 public:
  // A step is about as long as looking a node up in a Graph, so this is under a second.
  static constexpr std::int64_t kSteps = 30'000'000;

  // Finding a node among those that a root needs, and laying it out or rewriting it.
  static constexpr std::size_t kStepsPerNode = 4;

  void spend(std::size_t steps) { left_ -= static_cast<std::int64_t>(steps); }
  bool used_up() const { return left_ < 0; }

 private:
  std::int64_t left_ = kSteps;
};

}  // namespace river
