#include "cli/session/limits/signals.h"

#include <unistd.h>

namespace river::cli {
namespace {

// A signal handler can reach nothing but a global.
struct SignalState {
  std::atomic<bool> interrupted = false;
  std::atomic<int> scopes = 0;
  std::atomic<const char*> draft = nullptr;
  std::atomic<pid_t> child = 0;
};

SignalState& signal_state() {
  static constinit SignalState state;
  return state;
}

}  // namespace

InterruptScope::InterruptScope() {
  if (signal_state().scopes++ > 0) return;
  flag() = false;
  previous_ = handle_signal(SIGINT, [](int) { flag() = true; });
}

InterruptScope::~InterruptScope() {
  if (--signal_state().scopes == 0) sigaction(SIGINT, &previous_, nullptr);
}

std::atomic<bool>& InterruptScope::flag() { return signal_state().interrupted; }

Leftover::Leftover(const char* draft) : is_draft_(true) { signal_state().draft = draft; }

Leftover::Leftover(pid_t child) : is_draft_(false) { signal_state().child = child; }

Leftover::~Leftover() {
  if (is_draft_) {
    signal_state().draft = nullptr;
  } else {
    signal_state().child = 0;
  }
}

void remove_leftovers() {
  if (const char* draft = signal_state().draft) unlink(draft);
  if (const pid_t child = signal_state().child) kill(child, SIGKILL);
}

void end_by_signal(int signal) {
  remove_leftovers();
  handle_signal(signal, SIG_DFL);
  std::raise(signal);
}

struct sigaction handle_signal(int signal, void (*handler)(int)) {
  struct sigaction action {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  struct sigaction previous {};
  sigaction(signal, &action, &previous);
  return previous;
}

void prepare_signals() {
  // A closed pipe ends the program quietly, even where the parent ignores this signal.
  handle_signal(SIGPIPE, end_by_signal);
  // A limit on the size of files fails the write, not the program.
  handle_signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU}) {
    // `nohup`, and a shell that starts a job in the background, mean these to be ignored.
    if (handle_signal(signal, end_by_signal).sa_handler == SIG_IGN) handle_signal(signal, SIG_IGN);
  }
}

}  // namespace river::cli
