// The puzzle that is being worked on, which always compiles, and the moves played in it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler/compile.h"

namespace river::cli {

// A puzzle that is only unfinished is ok(), and has `lacks`.
Compiled compile_draft(const PuzzleText& text, const std::vector<ParamSetting>& params = {});

// Compiles with these values, and writes them into the text.
Compiled compile_setting(PuzzleText& text, const std::vector<ParamSetting>& params);

class Workbench {
 public:
  Workbench();

  const PuzzleText& text() const { return text_; }
  const Compiled& puzzle() const { return puzzle_; }
  const Model& model() const { return puzzle_.model; }

  // Takes another puzzle and replays the moves in it. Says which could not be, if any.
  std::optional<std::string> adopt(PuzzleText text, Compiled puzzle);

  const Path& played() const { return played_; }
  const State& state() const { return played_.empty() ? model().start : played_.back().state; }
  const std::string& last_label() const { return labels_.back(); }
  std::string label(const Step& next) const;
  std::vector<Step> legal_moves() const;

  void play(const Step& step);
  void keep_moves(std::size_t count);

  // The same puzzle, starting at the position.
  Compiled from_here() const;

 private:
  std::optional<std::string> replay(const Action& action, const std::string& old_label);

  PuzzleText text_{"untitled"};
  Compiled puzzle_;
  Path played_;
  std::vector<std::string> labels_;
};

}  // namespace river::cli
