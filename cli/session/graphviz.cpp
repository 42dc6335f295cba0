#include "cli/session/graphviz.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>
#include <vector>

#include "cli/session/console.h"
#include "cli/session/limits/signals.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

UsageError cannot_run_graphviz(int error) {
  return UsageError("cannot run Graphviz: " + to_lower(std::generic_category().message(error)));
}

// Nameless files hold its input and its errors, so that neither program can block the other.
class Spool {
 public:
  explicit Spool(std::string_view text = "") {
    if (!file_ || std::fwrite(text.data(), 1, text.size(), file_.get()) != text.size() ||
        std::fseek(file_.get(), 0, SEEK_SET) != 0) {
      throw cannot_run_graphviz(errno);
    }
  }

  int descriptor() const { return fileno(file_.get()); }

  std::string text() const {
    const off_t size = lseek(descriptor(), 0, SEEK_END);
    if (size < 0) throw cannot_run_graphviz(errno);
    std::string text(static_cast<std::size_t>(size), '\0');
    if (pread(descriptor(), text.data(), text.size(), 0) != size) throw cannot_run_graphviz(errno);
    return text;
  }

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{std::tmpfile(), &std::fclose};
};

// The picture comes through a pipe, since Graphviz may not notice that a file has no room for it.
class PicturePipe {
 public:
  PicturePipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) throw cannot_run_graphviz(errno);
  }
  PicturePipe(const PicturePipe&) = delete;
  PicturePipe& operator=(const PicturePipe&) = delete;
  ~PicturePipe() {
    for (const int end : ends_) {
      if (end >= 0) close(end);
    }
  }

  int inlet() const { return ends_[1]; }

  std::string drain(const Budget& budget) {
    constexpr int kMillisecondsBetweenChecks = 10;
    close(std::exchange(ends_[1], -1));
    std::string picture;
    std::array<char, 1 << 16> block{};
    for (;; budget.check()) {
      pollfd ready{.fd = ends_[0], .events = POLLIN};
      if (poll(&ready, 1, kMillisecondsBetweenChecks) <= 0) continue;
      const ssize_t size = read(ends_[0], block.data(), block.size());
      if (size < 0) throw cannot_run_graphviz(errno);
      if (size == 0) return picture;
      picture.append(block.data(), static_cast<std::size_t>(size));
    }
  }

 private:
  std::array<int, 2> ends_{};
};

}  // namespace

std::string run_graphviz(const std::string& dot, const std::string& format, const Budget& budget) {
  std::vector<std::string> words{"dot", "-T" + format};
  // Sharp on a projector.
  if (format == "png") words.emplace_back("-Gdpi=120");
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  const Spool in(dot);
  PicturePipe out;
  const Spool err;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, in.descriptor(), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, out.inlet(), STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, err.descriptor(), STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT) {
    throw UsageError(fmt::format("a .{} map needs Graphviz, and its `dot` is not on the PATH", format),
                     "install it with `sudo apt install graphviz` or `brew install graphviz`; "
                     ".html, .dot and .json maps need nothing");
  }
  if (error != 0) throw cannot_run_graphviz(error);

  const Leftover leftover(child);
  int status = 0;
  std::string picture;
  try {
    picture = out.drain(budget);
  } catch (...) {
    kill(child, SIGKILL);
    waitpid(child, &status, 0);
    throw;
  }
  if (waitpid(child, &status, 0) < 0) throw cannot_run_graphviz(errno);
  if (status == 0 && !picture.empty()) return picture;
  // Ctrl-C reaches Graphviz too.
  budget.check();
  const std::string said = err.text();
  if (said.find("out of memory") != std::string::npos) throw OutOfBudget{Limit::kMemory};
  throw UsageError(
      "Graphviz could not draw the map" + (said.empty() ? "" : ": " + said.substr(0, said.find('\n'))),
      "`-o map.html` draws it without Graphviz");
}

}  // namespace river::cli
