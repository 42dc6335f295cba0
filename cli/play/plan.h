// Finds the moves in a plan's text: river's own output, JSON, or lines as people type them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <vector>

#include "lang/diagnostic.h"

namespace river::cli {

// Room for a few hundred thousand steps with their pictures.
inline constexpr std::size_t kMaxPlanBytes = 64 << 20;

// One move, or several that only the puzzle can tell apart.
struct PlanEntry {
  enum class Role : std::uint8_t {
    kMove,
    kTitle,      // comes before the moves, and is passed over unless it is exactly a label
    kAside,      // is passed over unless it is a move
    kClosing,    // ends the plan if the goal is reached and it is no move
    kAfterword,  // ends the plan if the goal is reached
    kRestart,    // is numbered 1 again: like kClosing, but a move after the goal begins a second plan
  };

  std::string text;
  int line = 0;
  Role role = Role::kMove;
  bool bare_number = false;  // the text opens with the step's number, unless that is part of a label
};

struct Plan {
  std::string name;
  std::string text;
  std::vector<PlanEntry> entries;

  // Where `part` stands on that line, or else the whole line.
  Excerpt place(int line, std::string_view part = {}) const;
};

// `path` is a file, or `-` for the stream. Throws UsageError.
Plan read_plan(const std::string& path, std::istream& in, const std::string& puzzle_title);

}  // namespace river::cli
