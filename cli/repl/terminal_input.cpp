#include <histedit.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <ostream>

#include "cli/repl/edits.h"
#include "cli/repl/input.h"
#include "runtime/output/screen/layout.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

// Weeks of use, and still read in a moment.
constexpr int kHistoryLines = 1000;
// More would scroll the line that is being typed out of sight.
constexpr std::size_t kMostShownCompletions = 60;

// Empty where there is no home.
std::filesystem::path history_file() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state == '/') return std::filesystem::path(state) / "river/history";
  const char* home = std::getenv("HOME");
  return home == nullptr ? "" : std::filesystem::path(home) / ".local/state/river/history";
}

std::string shared_start(const std::vector<std::string>& words) {
  std::string_view shared = words.front();
  for (const std::string& word : words) {
    while (!word.starts_with(shared)) shared.remove_suffix(1);
  }
  return std::string(shared.substr(0, utf8_prefix(shared)));
}

class TerminalInput final : public Input {
 public:
  TerminalInput(Completer completer, const Console& console)
      : completer_(std::move(completer)), screen_(console.out.screen.terminal ? console.out : console.err) {
    // libedit decodes by the locale, and puzzles are UTF-8 whatever the user's is.
    std::setlocale(LC_CTYPE, "C.UTF-8");
    struct sigaction action {};
    action.sa_handler = [](int) {};
    action.sa_flags = SA_RESTART;
    sigaction(SIGINT, &action, &previous_);

    history(history_, &event_, H_SETSIZE, kHistoryLines);
    history(history_, &event_, H_SETUNIQUE, 1);
    history(history_, &event_, H_LOAD, file_.c_str());

    editor_ = el_init("river", stdin, console.out.screen.terminal ? stdout : stderr, stderr);
    el_set(editor_, EL_CLIENTDATA, this);
    el_set(editor_, EL_EDITOR, "emacs");
    el_set(editor_, EL_SIGNAL, 1);
    el_set(editor_, EL_HIST, history, history_);
    el_set(
        editor_, EL_PROMPT, +[](EditLine* editor) { return owner(editor).prompt_.data(); });
    // The narrow form of this call leaks its copies of the two texts.
    el_wset(
        editor_, EL_ADDFN, L"complete", L"Complete a word",
        +[](EditLine* editor, int) { return owner(editor).complete(); });
    el_set(editor_, EL_BIND, "^I", "complete", nullptr);
    el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_set(editor_, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
    el_set(editor_, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
    el_source(editor_, nullptr);
  }
  TerminalInput(const TerminalInput&) = delete;
  TerminalInput& operator=(const TerminalInput&) = delete;

  ~TerminalInput() override {
    el_end(editor_);
    history_end(history_);
    sigaction(SIGINT, &previous_, nullptr);
  }

  InputLine read(const std::string& prompt) override {
    InputLine line = edit(prompt);
    if (!trimmed(line.text).empty()) remember(line.text);
    return line;
  }

  bool confirm(const std::string& question) override {
    screen_.write({output::Line(question)});
    return means_yes(edit("(y/n) ").text);
  }

 private:
  static TerminalInput& owner(EditLine* editor) {
    void* data = nullptr;
    el_get(editor, EL_CLIENTDATA, &data);
    return *static_cast<TerminalInput*>(data);
  }

  InputLine edit(const std::string& prompt) {
    prompt_ = prompt;
    int count = 0;
    const char* typed = el_gets(editor_, &count);
    if (typed == nullptr) {
      const bool cancelled = count < 0 && errno == EINTR;
      screen_.write("\n");
      return {cancelled ? InputLine::Kind::kCancelled : InputLine::Kind::kEnd};
    }
    std::string text = typed;
    if (text.ends_with('\n')) text.pop_back();
    return {InputLine::Kind::kText, text};
  }

  // Reads the file again first, to keep the lines of other REPLs. History that cannot be written is only
  // lost.
  void remember(const std::string& text) {
    std::error_code error;
    std::filesystem::create_directories(file_.parent_path(), error);
    if (saved_) {
      history(history_, &event_, H_CLEAR);
      history(history_, &event_, H_LOAD, file_.c_str());
    }
    history(history_, &event_, H_ENTER, text.c_str());
    saved_ = history(history_, &event_, H_SAVE, file_.c_str()) >= 0;
  }

  unsigned char complete() {
    const LineInfo* line = el_line(editor_);
    const std::string before(line->buffer, line->cursor);
    if (trimmed(before).empty()) return el_insertstr(editor_, "  ") == 0 ? CC_REFRESH : CC_ERROR;
    const Completions found = completer_(before);
    if (found.words.empty()) return CC_ERROR;
    const std::string shared = shared_start(found.words);
    if (shared.size() > found.typed) el_insertstr(editor_, printable(shared.substr(found.typed)).c_str());
    if (shared.size() > found.typed || found.words.size() == 1) return CC_REFRESH;

    std::vector<output::Line> shown;
    for (const std::string& word : found.words) {
      shown.emplace_back(shown.size() == kMostShownCompletions ? "…" : word + "  ");
      if (shown.size() > kMostShownCompletions) break;
    }
    screen_.write("\n");
    screen_.write(output::wrap(shown, screen_.screen.width));
    screen_.stream.flush();
    return CC_REDISPLAY;
  }

  Completer completer_;
  const Stream& screen_;
  std::filesystem::path file_ = history_file();
  bool saved_ = true;
  History* history_ = history_init();
  HistEvent event_{};
  EditLine* editor_ = nullptr;
  std::string prompt_;
  struct sigaction previous_ {};
};

}  // namespace

std::unique_ptr<Input> terminal_input(Completer completer, const Console& console) {
  return std::make_unique<TerminalInput>(std::move(completer), console);
}

}  // namespace river::cli
