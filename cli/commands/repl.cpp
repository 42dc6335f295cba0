#include "cli/repl/repl.h"

#include <ostream>

#include "cli/commands/commands.h"
#include "cli/repl/entries.h"

namespace river::cli {

Exit repl_command(const std::optional<std::string>& puzzle, const Options& options, std::istream& in,
                  Console& console) {
  if (!puzzle && !options.compile.params.empty())
    throw UsageError("`-D` needs a puzzle", "name one, as in `river repl hanoi -D discs=4`");
  Repl repl{options, console};
  if (puzzle && open_puzzle(repl, *puzzle, options.compile.params, false) != Exit::kYes)
    return Exit::kMistake;
  if (console.interactive) {
    repl.say("Type a statement, an expression or a command. `:help` lists the commands.",
             output::Tone::kFaint);
    repl.input =
        terminal_input([&](std::string_view typed) { return completions(repl.bench, typed); }, console);
  } else {
    repl.input = script_input(in, console);
  }

  EntryReader entries(repl);
  bool warned = false;
  while (!repl.done && console.out.flush()) {
    const InputLine line = repl.input->read(entries.waiting() ? "  ...> " : "river> ");
    if (line.kind == InputLine::Kind::kText) {
      entries.take(line.text);
      warned = false;
    } else if (line.kind == InputLine::Kind::kCancelled) {
      entries.cancel();
    } else if (entries.waiting()) {
      entries.finish();
    } else if (console.interactive && repl.unsaved() && !warned) {
      // No question here: a terminal that has gone could never answer it.
      repl.say("The puzzle has unsaved changes. `:save FILE` keeps them; Ctrl-D again quits.");
      warned = true;
    } else {
      repl.done = true;
    }
  }
  return entries.met_mistake() && !console.interactive ? Exit::kMistake : Exit::kYes;
}

}  // namespace river::cli
