#include "runtime/search/crew.h"

#include <chrono>
#include <utility>

#include "runtime/store/allowance.h"

namespace river {
namespace {

// Most waits are shorter than the time it takes to wake a sleeping thread. Yielding instead of spinning would
// hand a whole time slice to any other program, and so stall the search on a busy machine.
constexpr std::chrono::microseconds kSpinBeforeSleep{100};

}  // namespace

Crew::~Crew() {
  if (threads_.empty()) return;
  job_ = nullptr;
  meet();
  for (std::thread& thread : threads_) thread.join();
}

bool Crew::muster() {
  if (roll_ != Roll::kOpen) return roll_ == Roll::kComplete;
  has_cores_ = size_ <= usable_cores();
  try {
    while (threads_.size() + 1 < size_) threads_.emplace_back(&Crew::serve, this, threads_.size() + 1);
    roll_ = Roll::kComplete;
  } catch (const std::exception&) {
    roll_ = Roll::kShort;
  }
  roll_.notify_all();
  if (roll_ == Roll::kComplete) return true;
  for (std::thread& thread : threads_) thread.join();
  threads_.clear();
  return false;
}

void Crew::meet() {
  const unsigned meeting = meetings_;
  if (++arrived_ == size_) {
    arrived_ = 0;
    {
      const std::scoped_lock lock(sleeping_);
      ++meetings_;
    }
    alarm_.notify_all();
    return;
  }
  const auto is_over = [&] { return meetings_ != meeting; };
  const auto bedtime = std::chrono::steady_clock::now() + kSpinBeforeSleep;
  while (has_cores_ && std::chrono::steady_clock::now() < bedtime) {
    if (is_over()) return;
  }
  std::unique_lock lock(sleeping_);
  alarm_.wait(lock, is_over);
}

void Crew::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (...) {
    if (!failed_.exchange(true)) failure_ = std::current_exception();
  }
}

void Crew::serve(unsigned member) {
  roll_.wait(Roll::kOpen);
  if (roll_ == Roll::kShort) return;
  for (meet(); job_ != nullptr; meet()) {
    attempt([&] { (*job_)(member); });
    meet();
  }
}

void Crew::run(bool together, std::size_t items, const std::function<void(unsigned)>& job) {
  const unsigned members = together && muster() ? size_ : 1;
  for (unsigned member = 0; member < size_; ++member) {
    shares_[member].next = items * std::min(member, members) / members;
    shares_[member].end = items * std::min(member + 1, members) / members;
  }
  job_ = &job;
  if (members > 1) meet();
  attempt([&] { job(0); });
  if (members > 1) meet();
  if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
}

std::optional<std::size_t> Crew::next_item(unsigned member) {
  for (unsigned offset = 0; offset < size_ && !failed_; ++offset) {
    Share& share = shares_[(member + offset) % size_];
    if (share.next >= share.end) continue;
    if (const std::size_t item = share.next++; item < share.end) return item;
  }
  return std::nullopt;
}

}  // namespace river
