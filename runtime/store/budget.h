// The time and memory that a search may use. It counts the states and tables, which is what a search plans
// by. Any other allocation may throw std::bad_alloc, which a search takes for the same thing.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>

#include "runtime/store/limit.h"

namespace river {

struct OutOfBudget {
  Limit limit;
};

class Budget {
 public:
  Budget(std::optional<double> seconds, std::optional<std::uint64_t> bytes,
         const std::atomic<bool>* interrupt);

  // Both throw OutOfBudget, and any thread may call them.
  void check() const;
  void take(std::uint64_t bytes);

  void give_back(std::uint64_t bytes) { used_ -= bytes; }
  std::uint64_t used() const { return used_; }
  std::uint64_t room() const { return bytes_ - used_; }
  double elapsed() const;

 private:
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::optional<double> seconds_;
  std::uint64_t bytes_;
  const std::atomic<bool>* interrupt_;
  std::atomic<std::uint64_t> used_ = 0;
};

// Does the work, and says what stopped it, if anything did.
template <class Work>
std::optional<Limit> within_budget(Work work) {
  try {
    work();
    return std::nullopt;
  } catch (const OutOfBudget& out) {
    return out.limit;
  } catch (const std::bad_alloc&) {
    return Limit::kMemory;
  }
}

// Bytes that count against a Budget for as long as this lives.
class Charge {
 public:
  Charge() = default;
  Charge(Budget& budget, std::uint64_t bytes) : refund_((budget.take(bytes), &budget), Refund{bytes}) {}

 private:
  struct Refund {
    std::uint64_t bytes;
    void operator()(Budget* budget) const { budget->give_back(bytes); }
  };
  std::unique_ptr<Budget, Refund> refund_;
};

// Words that are charged to a Budget.
class Memory {
 public:
  enum class Fill : std::uint8_t { kAnything, kZeros };

  Memory() = default;
  Memory(Budget& budget, std::size_t words, Fill fill);

  std::uint32_t* data() const { return data_.get(); }

 private:
  struct Release {
    std::size_t mapped_bytes;  // 0 if it came from malloc
    void operator()(std::uint32_t* data) const;
  };

  Charge charge_;
  std::unique_ptr<std::uint32_t, Release> data_;
};

}  // namespace river
