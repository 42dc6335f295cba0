#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "cli/session/console.h"
#include "cli/session/limits/signals.h"
#include "runtime/solve/solve.h"

namespace river::cli {

// While this lives, Ctrl-C stops the search that is given its options, not the program; and a terminal shows
// how far a long search has got.
class SearchScope {
 public:
  SearchScope(SearchOptions options, const Console& console);
  SearchScope(const SearchScope&) = delete;
  SearchScope& operator=(const SearchScope&) = delete;
  ~SearchScope();

  const SearchOptions& options() const { return options_; }

  // For a search for a solution: the progress line gives the bound so far, and in time offers `quick`, the
  // way to ask for any solution, unless that is empty.
  void show_bound(std::string quick);

  // Passes the search's progress on, as well as showing it.
  void follow(std::function<void(const Progress&)> follower);

  // Clears the progress line for good, to make way for results.
  void end_progress();

 private:
  void show(const Progress& progress);

  SearchOptions options_;
  const Stream& err_;
  InterruptScope interrupts_;
  double next_report_;
  bool shown_ = false;
  bool bound_ = false;
  std::string quick_;
};

// Says how to get further than a search that gave up.
void hint_at_limit(Limit limit, const Console& console, std::string_view quick = {});

}  // namespace river::cli
