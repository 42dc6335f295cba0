// The threads of one search. They start when first needed, so a small puzzle never pays for them.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

namespace river {

class Crew {
 public:
  explicit Crew(unsigned size) : size_(size), shares_(size) {}
  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;
  ~Crew();

  unsigned size() const { return size_; }

  // Starts the threads. If the system refuses any, it returns false, and the caller does every job alone.
  bool muster();

  // Runs `job(member)` on every member, or only on member 0, which is the caller. They share out the numbers
  // below `items` through `next_item`. Rethrows the first exception of a job or an `attempt`.
  void run(bool together, std::size_t items, const std::function<void(unsigned member)>& job);

  // Each member takes a run of neighbouring items, and then helps the others. None after a failure.
  std::optional<std::size_t> next_item(unsigned member);

  // Waits for all members. A job that meets must not throw, and so does its work through `attempt`.
  void meet();
  void attempt(const std::function<void()>& work);

 private:
  struct alignas(64) Share {
    std::atomic<std::size_t> next = 0;
    std::size_t end = 0;
  };

  enum class Roll : std::uint8_t { kOpen, kComplete, kShort };

  void serve(unsigned member);

  unsigned size_;
  std::vector<Share> shares_;
  std::vector<std::thread> threads_;
  std::atomic<Roll> roll_ = Roll::kOpen;
  const std::function<void(unsigned)>* job_ = nullptr;
  alignas(64) std::atomic<unsigned> arrived_ = 0;
  alignas(64) std::atomic<unsigned> meetings_ = 0;
  alignas(64) std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
  bool has_cores_ = true;  // one for each thread, without which spinning only delays the others
  std::mutex sleeping_;
  std::condition_variable alarm_;
};

}  // namespace river
