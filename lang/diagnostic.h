// Error messages. A Diagnostic copies what it shows, so it outlives its sources.
#pragma once

#include <string>
#include <vector>

#include "lang/source.h"

namespace river {

// A place in a source with its line of text. `line` is 0 where there is no place.
struct Excerpt {
  std::string file;
  int line = 0;
  int column = 0;  // in characters, from 1
  int length = 0;  // characters to underline, all on this line
  std::string text;
};

Excerpt excerpt_of(Span span);

// Context such as "while i = 3 in this `for`". Its place is optional.
struct Note {
  std::string message;
  Excerpt place;
};

struct Diagnostic {
  std::string message;  // lower case, with no full stop; code goes in `backticks`
  Excerpt place;
  std::string label;  // beside the carets
  std::string help;   // may have several lines
  std::vector<Note> notes;

  Diagnostic& with_label(std::string text);
  Diagnostic& with_help(std::string text);
  Diagnostic& with_note(std::string text, Span span = {});
};

// error_at(span, "nothing is called `gaot`").with_label("did you mean `goat`?")
Diagnostic error_at(Span span, std::string message);

// The text for a terminal, ending in a line end. Control characters in any field are made harmless.
std::string render(const Diagnostic& diagnostic, bool colour = false);
// With a blank line between diagnostics.
std::string render(const std::vector<Diagnostic>& diagnostics, bool colour = false);

}  // namespace river
