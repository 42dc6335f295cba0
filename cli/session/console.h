// Where a command's results and errors go, as text or as one JSON object.
#pragma once

#include <cstdint>
#include <exception>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "lang/diagnostic.h"
#include "runtime/output/json.h"
#include "runtime/output/screen/line.h"

namespace river::cli {

enum class Exit : std::uint8_t {
  kYes = 0,      // solved, or every expectation holds
  kNo = 1,       // proved unsolvable, or an expectation fails
  kMistake = 2,  // in the puzzle or the command line
  kUnknown = 3,  // the search gave up
};

// A mistake in the command line, or in a file that it names.
struct UsageError : std::exception {
  explicit UsageError(std::string message, std::string help = {})
      : diagnostic{.message = std::move(message), .help = std::move(help)} {}
  UsageError(Excerpt place, std::string message, std::string help)
      : UsageError(std::move(message), std::move(help)) {
    diagnostic.place = std::move(place);
  }
  const char* what() const noexcept override { return diagnostic.message.c_str(); }

  Diagnostic diagnostic;
};

struct Stream {
  std::ostream& stream;
  output::Screen screen;

  void write(std::string_view text) const;
  void write(const output::Lines& lines) const;
};

class Console {
 public:
  Console(const Stream& results, const Stream& remarks) : out(results), err(remarks) {}

  // Advice for a person, on the error stream.
  void hint(std::string_view text) const;

  // These write text or JSON.
  Exit report(const std::vector<Diagnostic>& errors);
  Exit report(const Mistake& mistake);
  Exit report(const Model& model, const output::Trail& trail);

  // Streams one more item of a list that opens the JSON object.
  void list_json(std::string_view key, std::string_view item);
  // Writes the JSON object, or its other keys after such a list.
  void write_json(std::string_view object);

  Stream out;
  Stream err;
  bool json = false;
  bool interactive = false;  // whether the input is a terminal

 private:
  bool listing_ = false;
};

output::Problem problem_of(const Diagnostic& diagnostic);

output::Trail trail_of(const Model& model, const EstimateError& error);

// A mistake found by running the puzzle, and the moves that lead to it.
std::string trail_text(const Model& model, const output::Trail& trail, const output::Screen& screen);

}  // namespace river::cli
