#include "cli/session/limits/backstop.h"

#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <new>
#include <sstream>
#include <utility>

namespace river::cli {
namespace {

// A search that stops by itself can say more, so it gets this long to do so.
constexpr double kShareOfGrace = 0.05;
constexpr double kLeastGraceSeconds = 0.05;
constexpr double kGraceAfterInterrupt = 0.2;

// The alarm repeats, as there may be no words when it first rings. Ctrl-C waits for half a second of it.
constexpr suseconds_t kMicrosecondsBetweenAlarms = 10'000;
constexpr int kMostAlarmsWithoutWords = 50;

// Thirty years, which any timer can hold.
constexpr double kLongestAlarm = 1e9;

constexpr double kLeastRestSeconds = 0.002;
constexpr double kRestForEachSecondOfWording = 100;

void set_alarm(double seconds) {
  const auto microseconds = static_cast<std::int64_t>(std::min(seconds, kLongestAlarm) * 1e6);
  const itimerval timer{{0, kMicrosecondsBetweenAlarms},
                        {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

bool write_whole(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0) return false;
    text.remove_prefix(static_cast<std::size_t>(written));
  }
  return true;
}

}  // namespace

// A signal handler can reach nothing but a global. Whoever takes the endings out of it is the one to end the
// process.
struct Backstop::Shared {
  std::atomic<const Endings*> endings = nullptr;
  std::atomic<int> alarms_without_words = 0;
  std::terminate_handler previous_terminate = nullptr;
};

Backstop::Shared& Backstop::shared() {
  static constinit Shared state;
  return state;
}

Backstop::Backstop(Console& console, std::optional<double> seconds) : console_(console) {
  console.out.backstop = console.err.backstop = this;
  handle_signal(SIGALRM, on_alarm);
  handle_signal(SIGINT, on_interrupt);
  if (seconds) set_alarm(std::max(*seconds, 0.0) + std::max(*seconds * kShareOfGrace, kLeastGraceSeconds));
}

Backstop::~Backstop() {
  withdraw();
  set_alarm(0);
  console_.out.backstop = console_.err.backstop = nullptr;
}

void Backstop::catch_aborts() { shared().previous_terminate = std::set_terminate(on_terminate); }

void Backstop::keep(const LastWords& say) {
  const Stopwatch wording;
  auto endings = std::make_unique<Endings>();
  for (const Limit limit : {Limit::kTime, Limit::kMemory, Limit::kInterrupt}) {
    std::ostringstream out;
    std::ostringstream err;
    out.exceptions(std::ios::badbit);
    err.exceptions(std::ios::badbit);
    Console console({out, console_.out.screen}, {err, console_.err.screen});
    console.json = console_.json;
    const Exit exit = say(limit, console);
    (*endings)[static_cast<std::size_t>(limit)] = {out.str(), err.str(), exit};
  }
  replace(std::move(endings));
  rest_ = Countdown(std::max(kLeastRestSeconds, wording.seconds() * kRestForEachSecondOfWording));
}

void Backstop::withdraw() {
  if (endings_) replace(nullptr);
}

std::optional<Exit> Backstop::say(Limit limit) {
  const std::unique_ptr<Endings> endings = replace(nullptr);
  if (!endings) return std::nullopt;
  const Ending& ending = (*endings)[static_cast<std::size_t>(limit)];
  console_.out.write(ending.out);
  console_.out.flush();
  console_.err.write(ending.err);
  return ending.exit;
}

std::unique_ptr<Backstop::Endings> Backstop::replace(std::unique_ptr<Endings> endings) {
  const Endings* expected = endings_.get();
  // A handler on another thread has the old ones, and is about to exit.
  while (!shared().endings.compare_exchange_strong(expected, endings.get())) {
    expected = endings_.get();
    pause();
  }
  return std::exchange(endings_, std::move(endings));
}

// Returns only if there are no words.
void Backstop::end_now(Limit limit) {
  const Endings* endings = shared().endings.exchange(nullptr);
  if (endings == nullptr) return;
  const Ending& ending = (*endings)[static_cast<std::size_t>(limit)];
  remove_leftovers();
  if (isatty(STDERR_FILENO) != 0) write_whole(STDERR_FILENO, kClearLine);
  const bool written = write_whole(STDOUT_FILENO, ending.out);
  write_whole(STDERR_FILENO,
              written ? std::string_view(ending.err) : std::string_view("error: cannot write the results\n"));
  std::_Exit(static_cast<int>(written ? ending.exit : Exit::kMistake));
}

// With no words the results are being written, which only Ctrl-C cuts short.
void Backstop::on_alarm(int /*signal*/) {
  const bool interrupted = InterruptScope::flag();
  end_now(interrupted ? Limit::kInterrupt : Limit::kTime);
  if (interrupted && ++shared().alarms_without_words > kMostAlarmsWithoutWords) end_by_signal(SIGINT);
}

void Backstop::on_interrupt(int /*signal*/) {
  if (!InterruptScope::flag().exchange(true)) set_alarm(kGraceAfterInterrupt);
}

void Backstop::on_terminate() {
  try {
    if (const std::exception_ptr cause = std::current_exception()) std::rethrow_exception(cause);
  } catch (const std::bad_alloc&) {
    end_now(Limit::kMemory);
    remove_leftovers();
    write_whole(STDERR_FILENO, "error: river ran out of memory\n");
    std::_Exit(static_cast<int>(Exit::kUnknown));
  } catch (...) {
    remove_leftovers();
  }
  shared().previous_terminate();
}

}  // namespace river::cli
