// Tells the moves of a typed plan from its numbering, titles and remarks.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/play/plan.h"

namespace river::cli {

// Removes `3.`, `3)`, `(3)`, `3:` or `Step 3:` from the front, and returns the number.
std::optional<std::int64_t> take_step_number(std::string_view& text);

// Adds the plan's entries. Throws UsageError.
void read_typed(std::span<const std::string_view> lines, Plan& plan, const std::string& puzzle_title);

}  // namespace river::cli
