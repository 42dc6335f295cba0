// Ctrl-C, and what must not outlive a signal that ends the program.
#pragma once

#include <sys/types.h>

#include <atomic>
#include <csignal>

namespace river::cli {

// While one lives, Ctrl-C sets the flag and does not end the program. The outermost begins with it clear.
class InterruptScope {
 public:
  InterruptScope();
  InterruptScope(const InterruptScope&) = delete;
  InterruptScope& operator=(const InterruptScope&) = delete;
  ~InterruptScope();

  static std::atomic<bool>& flag();

 private:
  struct sigaction previous_ {};
};

// A draft file to remove, or a child process to kill, should the program end while this lives. There is one
// of each at a time.
class Leftover {
 public:
  explicit Leftover(const char* draft);
  explicit Leftover(pid_t child);
  Leftover(const Leftover&) = delete;
  Leftover& operator=(const Leftover&) = delete;
  ~Leftover();

 private:
  bool is_draft_;
};

// A signal handler may call these two.
void remove_leftovers();
void end_by_signal(int signal);

// Returns how the signal was handled before.
struct sigaction handle_signal(int signal, void (*handler)(int));

// Sets how the process takes signals, once, at its start.
void prepare_signals();

}  // namespace river::cli
