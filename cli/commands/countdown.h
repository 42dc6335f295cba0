#pragma once

#include <chrono>

namespace river::cli {

// Seconds that several searches share.
class Countdown {
 public:
  explicit Countdown(double seconds) : seconds_(seconds) {}
  double left() const { return seconds_ - std::chrono::duration<double>(Clock::now() - began_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  double seconds_;
  Clock::time_point began_ = Clock::now();
};

}  // namespace river::cli
