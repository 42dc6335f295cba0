#include "cli/session/output_file.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <filesystem>
#include <fstream>

#include "cli/session/console.h"
#include "cli/session/limits/signals.h"
#include "text/unicode.h"

namespace river::cli {

void replace_file(const std::string& name, const std::function<void(std::ostream&)>& write) {
  std::error_code error;
  const auto check = [&](bool failed = false) {
    if (failed) error.assign(errno, std::generic_category());
    if (error) throw UsageError(fmt::format("cannot write `{}`: {}", name, to_lower(error.message())));
  };

  // A link keeps pointing at the file.
  const std::filesystem::path target = std::filesystem::weakly_canonical(name, error);
  check();
  std::error_code ignored;
  const std::filesystem::file_status old = std::filesystem::status(target, ignored);
  if (exists(old) && !is_regular_file(old))
    throw UsageError(fmt::format("cannot write `{}`: it is not a file", name));
  check(exists(old) && access(target.c_str(), W_OK) != 0);

  // Processes in containers that share a folder may share a number too.
  const std::filesystem::path draft =
      target.parent_path() / fmt::format(".river-{}-{:x}{}", getpid(),
                                         std::chrono::system_clock::now().time_since_epoch().count(),
                                         kDraftEnding);
  const Leftover leftover(draft.c_str());
  try {
    std::ofstream out(draft, std::ios::binary);
    check(!out);
    if (exists(old)) std::filesystem::permissions(draft, old.permissions(), ignored);
    write(out);
    out.close();
    check(!out);
    std::filesystem::rename(draft, target, error);
    check();
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

}  // namespace river::cli
