#include "cli/session/output_file.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "cli/session/console.h"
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

  const std::filesystem::path draft =
      target.parent_path() / fmt::format(".river-{}{}", getpid(), kDraftEnding);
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
    std::filesystem::remove(draft, ignored);
    throw;
  }
}

}  // namespace river::cli
