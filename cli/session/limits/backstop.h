// Ends the process where a limit cannot end the command. A search looks at its clock and at Ctrl-C every few
// milliseconds, but compiling, laying out results and freeing memory do not. So a command keeps its last
// words ready, saying what it has proved so far; if it is still busy shortly after the time limit or Ctrl-C,
// a signal handler writes them and exits.
#pragma once

#include <array>
#include <exception>
#include <memory>
#include <optional>
#include <string>

#include "cli/commands/countdown.h"
#include "cli/session/console.h"
#include "cli/session/limits/signals.h"

namespace river::cli {

// There is one at a time, and its console must be the process's own output.
class Backstop {
 public:
  Backstop(Console& console, std::optional<double> seconds);
  Backstop(const Backstop&) = delete;
  Backstop& operator=(const Backstop&) = delete;
  ~Backstop();

  // From now on, running out of memory where no exception may pass, as in a destructor, is no abort.
  static void catch_aborts();

  void keep(const LastWords& say);
  void withdraw();

  // Whether the words are old enough that new ones would take only a small share of the time.
  bool is_due() const { return rest_.left() <= 0; }

  // Writes the words, if there are any, without ending the process.
  std::optional<Exit> say(Limit limit);

 private:
  struct Ending {
    std::string out;
    std::string err;
    Exit exit = Exit::kUnknown;
  };
  using Endings = std::array<Ending, 3>;  // by Limit
  struct Shared;

  static Shared& shared();
  static void end_now(Limit limit);
  static void on_alarm(int signal);
  static void on_interrupt(int signal);
  static void on_terminate();

  std::unique_ptr<Endings> replace(std::unique_ptr<Endings> endings);

  Console& console_;
  InterruptScope interrupts_;
  std::unique_ptr<Endings> endings_;
  Countdown rest_{0};
};

}  // namespace river::cli
