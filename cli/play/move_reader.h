// The one way of reading a typed move, for the judge and the REPL.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "runtime/model/model.h"

namespace river::cli {

// The text names no move, or could mean several.
struct Unreadable {
  std::string message;
  std::string help;  // may be empty
};

// The text names a move that cannot be played here.
struct Refused {
  std::string reason;
};

using Played = std::variant<Step, Refused, Unreadable>;

// The Model must outlive the reader.
class MoveReader {
 public:
  explicit MoveReader(const Model& model);
  MoveReader(const MoveReader&) = delete;
  MoveReader& operator=(const MoveReader&) = delete;
  ~MoveReader();

  // Reads one move and tries it. Throws FaultError or MistakeError where the puzzle goes wrong.
  Played play(const State& state, std::string_view typed);

  // The bytes of the first label in plain typing such as `R U R'` or `uRRl`, or 0 if it begins with none.
  std::size_t leading_label(const State& state, std::string_view plain);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace river::cli
