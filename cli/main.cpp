#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "cli/session/limits/backstop.h"
#include "cli/session/limits/signals.h"
#include "cli/session/run.h"

namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// Empty where there is no home.
std::filesystem::path cache_folder() {
  const std::filesystem::path cache = environment("XDG_CACHE_HOME");
  if (cache.is_absolute()) return cache / "river";
  const std::filesystem::path home = environment("HOME");
  return home.empty() ? home : home / ".cache/river";
}

river::output::Screen screen_of(int descriptor) {
  if (isatty(descriptor) == 0) return {};
  river::output::Screen screen{.terminal = true,
                               .colour = environment("NO_COLOR").empty() && environment("TERM") != "dumb"};
  winsize size{};
  if (ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) screen.width = size.ws_col;
  return screen;
}

}  // namespace

int main(int argc, char** argv) {
  river::cli::prepare_signals();
  river::cli::Backstop::catch_aborts();
  river::cli::Console console({std::cout, screen_of(STDOUT_FILENO)}, {std::cerr, screen_of(STDERR_FILENO)});
  console.owns_process = true;
  console.interactive = isatty(STDIN_FILENO) != 0;
  return static_cast<int>(river::cli::run({argv + 1, argv + argc}, std::cin, console,
                                          environment("RIVER_VECTOR"), cache_folder()));
}
