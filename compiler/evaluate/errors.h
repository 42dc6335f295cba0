// How an error leaves an evaluation, and where the errors of one compile gather.
#pragma once

#include <exception>
#include <utility>
#include <vector>

#include "compiler/evaluate/scope.h"
#include "lang/diagnostic.h"

namespace river::compiling {

struct Failure : std::exception {
  enum class Kind {
    kMistake,
    kReadsState,   // in a place that needs a constant
    kEcho,         // follows from an error that is already reported
    kFatal,        // what comes after it would only be its echoes
    kTooMuchWork,  // fatal too
    kFailedCheck,  // a `never` about params; it is fatal too
    kUnsafeStart,
  };

  explicit Failure(Diagnostic found, Kind failure_kind = Kind::kMistake)
      : diagnostic(std::move(found)), kind(failure_kind) {}
  const char* what() const noexcept override { return diagnostic.message.c_str(); }

  Diagnostic diagnostic;
  Kind kind;
};

// Thrown once it is pointless to go on; the reason is among the Errors.
struct GiveUp : std::exception {};

class Errors {
 public:
  // Keeps the first error at each place, since a loop meets the same mistake again and again.
  // `time` is that of the statement. Throws GiveUp after a fatal error, or too many.
  void add(const Failure& failure, Time time);

  // Runs one piece of work, and returns whether it went without error.
  template <class Work>
  bool survives(Time time, Work&& work) {
    try {
      work();
      return true;
    } catch (const Failure& failure) {
      add(failure, time);
      return false;
    }
  }

  bool empty() const { return found_.empty(); }
  // Whether the puzzle is sound, but refuses the values of its params.
  bool only_refusals() const { return !empty() && !mistaken_; }
  std::vector<Diagnostic> in_order() const;

 private:
  std::vector<std::pair<Time, Diagnostic>> found_;
  int failures_ = 0;
  bool mistaken_ = false;
};

}  // namespace river::compiling
