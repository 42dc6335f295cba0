#pragma once

#include <chrono>

namespace river::cli {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - began_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point began_ = Clock::now();
};

// Seconds that several searches share.
class Countdown {
 public:
  explicit Countdown(double seconds) : seconds_(seconds) {}
  double left() const { return seconds_ - watch_.seconds(); }

 private:
  double seconds_;
  Stopwatch watch_;
};

}  // namespace river::cli
