#include "tests/cli/command_line.h"

#include <unistd.h>

#include <fstream>
#include <sstream>

#include "cli/session/run.h"

namespace river::testing {
namespace {

std::string with_visible_colour(std::string text) {
  for (std::size_t at = text.find("\x1b["); at != std::string::npos; at = text.find("\x1b[", at)) {
    const std::string code = text.substr(at + 2, text.find('m', at) - at - 2);
    text.replace(at, code.size() + 3, code == "0" ? "›" : "‹" + code + ":");
  }
  return text;
}

std::string without_seconds(std::string text) {
  const std::string key = "\"seconds\":";
  const std::size_t at = text.find(key);
  return at == std::string::npos ? text : text.replace(at, text.find('}', at) - at, key + "0");
}

}  // namespace

std::string transcript(const std::vector<std::string>& arguments, const std::string& input,
                       const output::Screen& screen) {
  std::istringstream in(input);
  std::ostringstream out;
  std::ostringstream err;
  cli::Console console({out, screen}, {err, {}});
  const cli::Exit exit = cli::run(arguments, in, console);
  const std::string results = screen.colour ? with_visible_colour(out.str()) : without_seconds(out.str());
  return "\n" + results + (err.str().empty() ? "" : "[stderr]\n" + err.str()) + "[exit " +
         std::to_string(static_cast<int>(exit)) + "]";
}

Scratch::Scratch()
    : previous_(std::filesystem::current_path()),
      folder_(std::filesystem::temp_directory_path() / ("river-cli-test-" + std::to_string(getpid()))) {
  std::filesystem::create_directory(folder_);
  std::filesystem::current_path(folder_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::current_path(previous_, ignored);
  std::filesystem::remove_all(folder_, ignored);
}

void Scratch::write(const std::filesystem::path& name, const std::string& text) const {
  std::filesystem::create_directories((folder_ / name).parent_path());
  std::ofstream(folder_ / name, std::ios::binary) << text;
}

}  // namespace river::testing
