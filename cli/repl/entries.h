// Gathers typed lines into whole entries, and does what each asks: a command, statements or an expression.
#pragma once

#include <optional>
#include <string>

#include "cli/repl/repl.h"

namespace river::cli {

class EntryReader {
 public:
  explicit EntryReader(Repl& repl) : repl_(repl) {}

  // Mistakes are reported, not thrown.
  void take(const std::string& line);

  // Whether an entry waits for more lines; `finish` gives it none, and `cancel` forgets it.
  bool waiting() const { return !pending_.empty(); }
  void finish();
  void cancel() { pending_.clear(); }

  bool met_mistake() const { return met_mistake_; }

 private:
  // The statements just added, which a line such as `because "…"` may still continue.
  struct Latest {
    std::string base;
    std::string typed;
  };

  void guarded(const std::function<Exit()>& work);
  Exit enter(bool may_wait);

  Repl& repl_;
  std::string pending_;
  std::string base_;  // the puzzle's text that `pending_` adds to
  std::optional<Latest> latest_;
  bool met_mistake_ = false;
};

}  // namespace river::cli
