// Where the REPL's lines come from: a script or a terminal.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cli/session/console.h"

namespace river::cli {

struct InputLine {
  enum class Kind : std::uint8_t { kText, kCancelled, kEnd };

  Kind kind = Kind::kEnd;
  std::string text;  // without its line end
};

class Input {
 public:
  virtual ~Input() = default;

  virtual InputLine read(const std::string& prompt) = 0;
  // Anything but a yes is a no.
  virtual bool confirm(const std::string& question) = 0;
};

// What may stand in place of the last `typed` bytes before the cursor.
struct Completions {
  std::size_t typed = 0;
  std::vector<std::string> words;
};
using Completer = std::function<Completions(std::string_view before_cursor)>;

bool means_yes(std::string_view answer);

std::unique_ptr<Input> script_input(std::istream& in, const Console& console);

// Edits lines on standard input, with history. While it lives, Ctrl-C does not end the program.
std::unique_ptr<Input> terminal_input(Completer completer, const Console& console);

}  // namespace river::cli
