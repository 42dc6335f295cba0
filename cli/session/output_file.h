#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace river::cli {

inline constexpr std::string_view kDraftEnding = ".part";

// Writes beside the file and renames at the end, so that a failure or a signal leaves the old file as it was.
// Throws UsageError, and whatever `write` does.
void replace_file(const std::string& name, const std::function<void(std::ostream&)>& write);

}  // namespace river::cli
