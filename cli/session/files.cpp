#include "cli/session/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "cli/session/console.h"
#include "lang/suggest.h"
#include "runtime/output/screen/line.h"
#include "stdlib/stdlib.h"
#include "text/markup.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kExtension = ".river";

UsageError unreadable(const std::string& name, const std::error_code& error) {
  return UsageError(fmt::format("cannot read `{}`: {}", name, to_lower(error.message())));
}

// Stops just past the size limit, which the caller reports, so that an endless input ends.
std::string read_stream(std::istream& in, const std::string& name, std::size_t most_bytes = kMaxSourceBytes) {
  std::string text;
  std::array<char, 4096> block{};
  while (in && text.size() <= most_bytes) {
    in.read(block.data(), block.size());
    text.append(block.data(), static_cast<std::size_t>(in.gcount()));
  }
  if (in.bad()) throw unreadable(name, {errno, std::generic_category()});
  return text;
}

std::ifstream open_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw unreadable(path, {errno, std::generic_category()});
  return file;
}

// The puzzle file or folder beside `path` that it was probably meant to be.
std::optional<std::string> nearest_file(const fs::path& path) {
  const std::string name = path.filename().string();
  const std::string full = name.ends_with(kExtension) ? name : name + std::string(kExtension);
  std::vector<std::string> files;
  std::vector<std::string> folders;
  std::error_code error;
  for (fs::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", error), end;
       !error && entry != end; entry.increment(error)) {
    if (entry->path().filename() == full) return (path.parent_path() / full).string();
    if (entry->path().extension() == kExtension) files.push_back(entry->path().stem().string());
    if (entry->is_directory(error)) folders.push_back(entry->path().filename().string());
  }
  std::ranges::sort(files);
  std::ranges::sort(folders);
  if (const auto stem = closest_name(fs::path(full).stem().string(), files)) {
    return (path.parent_path() / (*stem + std::string(kExtension))).string();
  }
  if (const auto folder = closest_name(name, folders)) return (path.parent_path() / *folder).string();
  return std::nullopt;
}

UsageError no_such_puzzle(const std::string& word, const std::vector<std::string>& commands) {
  const fs::path path(word);
  std::vector<std::string> names = commands;
  for (const std::string_view module : standard_module_names()) names.emplace_back(module);

  const bool is_path = path.has_parent_path() || path.has_extension();
  std::optional<std::string> guess = is_path ? std::nullopt : closest_name(word, names);
  if (!guess) guess = nearest_file(path);
  if (!guess && standard_module(path.stem().string())) guess = path.stem().string();

  const char* kinds = is_path            ? "file"
                      : commands.empty() ? "file or standard module"
                                         : "command, file or standard module";
  const char* otherwise = is_path ? "" : "`river --help` lists the commands and the standard modules";
  return UsageError(fmt::format("there is no {} called `{}`", kinds, word),
                    guess ? fmt::format("did you mean `{}`?", *guess) : otherwise);
}

}  // namespace

void check_puzzle_exists(const std::string& word, const std::vector<std::string>& commands) {
  std::error_code error;
  if (word != "-" && fs::status(word, error).type() == fs::file_type::not_found && !standard_module(word)) {
    throw no_such_puzzle(word, commands);
  }
}

PuzzleText read_puzzle(const std::string& word, std::istream& in) {
  if (word == "-") return {"<stdin>", read_stream(in, word), {}};
  check_puzzle_exists(word, {});

  std::error_code error;
  const fs::file_type type = fs::status(word, error).type();
  if (type != fs::file_type::not_found && type != fs::file_type::directory) {
    std::ifstream file = open_file(word);
    return {word, read_stream(file, word), fs::path(word).parent_path()};
  }
  if (const auto text = standard_module(word)) return {word, std::string(*text), {}};
  throw UsageError(fmt::format("`{}` is a folder, not a puzzle", word),
                   fmt::format("name a file in it, or check them all with `river test {}`", word));
}

std::vector<std::string> puzzles_under(const std::string& word) {
  std::error_code error;
  check_puzzle_exists(word, {});
  if (!fs::is_directory(word, error)) return {word};

  std::vector<std::string> files;
  for (fs::recursive_directory_iterator entry(word, error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path& path = entry->path();
    // Hidden entries are editors' lock files and tools' folders.
    if (path.filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (std::error_code ignored; path.extension() == kExtension && !entry->is_directory(ignored)) {
      files.push_back(path.string());
    }
  }
  if (error) throw unreadable(word, error);
  if (files.empty() && standard_module(word)) return {word};
  if (files.empty()) throw UsageError(fmt::format("there are no {} files in `{}`", kExtension, word));
  std::ranges::sort(files);
  return files;
}

std::string read_text(std::istream& in, const std::string& name, std::string_view what,
                      std::size_t most_bytes) {
  const std::string bytes = read_stream(in, name, most_bytes);
  if (bytes.size() > most_bytes) {
    throw UsageError(
        fmt::format("`{}` is too large: {} may have at most {} MiB", name, what, most_bytes >> 20));
  }
  std::optional<std::string> text = normalize_text(bytes);
  if (!text) {
    const std::string before =
        normalize_text(std::string_view(bytes).substr(0, utf8_prefix(bytes))).value_or("");
    const auto line = 1 + std::ranges::count(before, '\n');
    throw UsageError(
        fmt::format("`{}` is not UTF-8 text{}", name, line > 1 ? fmt::format(", at line {}", line) : ""),
        "save it as UTF-8");
  }
  if (const std::string_view format = markup_format(*text); !format.empty())
    throw UsageError(fmt::format("`{}` is {}, not plain text", name, format),
                     "save it as plain text, in UTF-8");
  return std::move(*text);
}

std::string read_text(const std::string& path, std::string_view what, std::size_t most_bytes) {
  std::ifstream file = open_file(path);
  return read_text(file, path, what, most_bytes);
}

std::string read_value(const std::string& path) {
  const std::string text = read_text(path, "a value", kMaxSourceBytes);
  std::vector<std::string> parts(1);  // between code fences
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = output::take_line(rest);
    if (is_code_fence(line)) {
      parts.emplace_back();
    } else {
      parts.back().append(line) += '\n';
    }
  }
  // Around a single block stands only talk. Several blocks are a collection, with their titles.
  if (parts.size() == 3) parts = {parts[1]};
  std::string value;
  for (const std::string& part : parts) value += (value.empty() ? "" : "\n") + part;
  if (value.find_first_not_of(" \t\n") == std::string::npos)
    throw UsageError(fmt::format("`{}` is empty", path));
  return value.substr(0, value.find_last_not_of('\n') + 1);
}

}  // namespace river::cli
