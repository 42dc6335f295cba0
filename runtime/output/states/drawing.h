// Pictures of a sequence of states, drawn alike so that they line up.
#pragma once

#include <cstddef>
#include <vector>

#include "runtime/model/describer.h"
#include "runtime/output/screen/line.h"

namespace river::output {

struct Drawing {
  Line heading;                 // the banks' names, to stand over the pictures; it may be empty
  std::vector<Lines> pictures;  // one for each state
  bool cards = false;           // they are best put side by side

  std::size_t width() const;
  std::size_t height() const;
};

struct DrawingOptions {
  // The pictures should fit in the room beside their captions, or failing that on lines of their own.
  std::size_t room_beside = 0;
  std::size_t room_below = 0;
  bool mark_changes = false;  // from each state to the next
  bool use_show = true;
};

// The puzzle's `show` went wrong in one of the states.
struct DrawingError : MistakeError {
  DrawingError(const MistakeError& error, std::size_t index) : MistakeError(error), state(index) {}

  std::size_t state;
};

// The puzzle's `show`; without one, its banks and its variables.
Drawing draw_states(const Model& model, const std::vector<const State*>& states,
                    const DrawingOptions& options);

// Each caption with its picture: beside it if there is room, else below it. `captions` are the lines of a
// table, whose first is the heading.
Lines captioned(const Lines& captions, const Drawing& drawing, const DrawingOptions& options);

// The room for pictures that go with these captions.
DrawingOptions room_for(const Lines& captions, const Screen& screen);

}  // namespace river::output
