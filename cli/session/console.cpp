#include "cli/session/console.h"

#include <fmt/format.h>

#include <cerrno>
#include <ostream>

#include "cli/session/limits/backstop.h"
#include "runtime/output/screen/words.h"
#include "runtime/output/solution_text.h"

namespace river::cli {

void Stream::write(std::string_view text) const {
  if (backstop != nullptr) backstop->withdraw();
  if (!(stream << text) && failure == 0) failure = errno;
}

void Stream::write(const output::Lines& lines) const { write(output::render(lines, screen)); }

bool Stream::flush() const {
  if (!stream.flush() && failure == 0) failure = errno;
  return stream.good();
}

void Console::hint(std::string_view text) const {
  out.flush();
  err.write({output::Line("hint:", output::Tone::kStrong).add(" ").add(text)});
}

Exit Console::report(const std::vector<Diagnostic>& errors) {
  if (json) {
    std::vector<output::Problem> problems;
    problems.reserve(errors.size());
    for (const Diagnostic& error : errors) problems.push_back(problem_of(error));
    write_json(output::errors_json(problems));
  } else {
    err.write(render(errors, err.screen.colour));
  }
  return Exit::kMistake;
}

Exit Console::report(const Mistake& mistake) {
  if (json) {
    write_json(output::errors_json({output::problem_of(mistake)}));
  } else {
    err.write(err.screen.colour ? mistake.coloured : mistake.plain);
  }
  return Exit::kMistake;
}

Exit Console::report(const Model& model, const output::Trail& trail) {
  if (json) {
    write_json(output::trail_json(model, trail));
  } else {
    err.write(trail_text(model, trail, err.screen));
  }
  return Exit::kMistake;
}

Exit Console::report(Limit limit) {
  if (json) write_json(output::limit_json(limit));
  err.write(render(Diagnostic{fmt::format("river {}", output::limit_phrase(limit))}, err.screen.colour));
  return Exit::kUnknown;
}

void Console::if_stopped(const LastWords& say) const {
  if (out.backstop != nullptr && out.flush()) out.backstop->keep(say);
}

void Console::update_if_stopped(const LastWords& say) const {
  if (out.backstop != nullptr && out.backstop->is_due()) if_stopped(say);
}

void Console::drop_last_words() const {
  if (out.backstop != nullptr) out.backstop->withdraw();
}

void Console::list_json(std::string_view key, std::string_view item) {
  out.write(listing_ ? ",\n" : fmt::format("{{\"{}\":[\n", key));
  listing_ = true;
  out.write(item);
}

void Console::write_json(std::string_view object) {
  if (listing_) {
    out.write("\n],");
    object.remove_prefix(1);
  }
  listing_ = false;
  out.write(object);
  out.write("\n");
}

output::Problem problem_of(const Diagnostic& diagnostic) {
  const bool both = !diagnostic.label.empty() && !diagnostic.help.empty();
  return {.message = diagnostic.message,
          .file = diagnostic.place.file,
          .line = diagnostic.place.line,
          .column = diagnostic.place.column,
          .help = diagnostic.label + (both ? "\n" : "") + diagnostic.help};
}

std::string trail_text(const Model& model, const output::Trail& trail, const output::Screen& screen) {
  return (screen.colour ? trail.mistake.coloured : trail.mistake.plain) + "\n" +
         output::render(output::trail_lines(model, trail, screen), screen);
}

}  // namespace river::cli
