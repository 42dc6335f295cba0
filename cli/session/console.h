// Where a command's results and errors go, as text or as one JSON object.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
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

class Backstop;
class Console;

// Writes what a command has proved so far, as if this limit ended it now.
using LastWords = std::function<Exit(Limit, Console&)>;

inline constexpr std::string_view kClearLine = "\r\x1b[K";

struct Stream {
  std::ostream& stream;
  output::Screen screen;
  Backstop* backstop = nullptr;  // its last words are out of date once anything else is written
  mutable int failure = 0;       // the errno of the first write that failed

  void write(std::string_view text) const;
  void write(const output::Lines& lines) const;
  // Returns whether everything has been written.
  bool flush() const;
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

  // For a limit that was met outside any search.
  Exit report(Limit limit);

  // Keeps these words for the Backstop, if there is one, until something is written.
  void if_stopped(const LastWords& say) const;
  // The same, for a caller that has new words too often for all to be worth making.
  void update_if_stopped(const LastWords& say) const;
  void drop_last_words() const;

  // Streams one more item of a list that opens the JSON object.
  void list_json(std::string_view key, std::string_view item);
  // Writes the JSON object, or its other keys after such a list.
  void write_json(std::string_view object);

  Stream out;
  Stream err;
  bool json = false;
  bool interactive = false;   // whether the input is a terminal
  bool owns_process = false;  // whether a command may limit the whole process, and end it

 private:
  bool listing_ = false;
};

output::Problem problem_of(const Diagnostic& diagnostic);

// A mistake found by running the puzzle, and the moves that lead to it.
std::string trail_text(const Model& model, const output::Trail& trail, const output::Screen& screen);

}  // namespace river::cli
