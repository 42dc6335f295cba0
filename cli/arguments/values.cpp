#include "cli/arguments/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "cli/arguments/catalogue.h"
#include "cli/play/typing.h"
#include "cli/session/console.h"
#include "cli/session/files.h"
#include "runtime/output/screen/words.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

// More than any machine has, and safe to convert to a whole number.
constexpr double kMostBytes = 0x1p62;

UsageError bad_value(std::string_view option, std::string_view wanted, std::string_view text) {
  const auto* info = std::ranges::find(kOptions, option, &OptionInfo::name);
  return UsageError(fmt::format("`{}` takes {}, not `{}`", option, wanted, text),
                    fmt::format("for example, `{} {}`", option, info->example));
}

// Takes a number above 0 from the front of the text.
template <class Number>
std::optional<Number> take_positive(std::string_view& text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  if (error != std::errc{} || !std::isfinite(number) || number <= 0) return std::nullopt;
  return number;
}

}  // namespace

ParamSetting read_setting(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) throw bad_value("-D", "a name, `=` and a value", text);
  const std::string value = text.substr(equals + 1);
  return {text.substr(0, equals), value.starts_with('@') ? read_value(value.substr(1)) : value};
}

Range read_range(std::string_view taker, const std::string& text) {
  const auto read_end = [](std::string_view part, std::int64_t& number) {
    part = trim(part);
    const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), number);
    return error == std::errc{} && end == part.data() + part.size();
  };
  const std::string_view whole = text;
  const std::size_t dots = whole.find("..");
  Range range;
  if (dots == std::string_view::npos || !read_end(whole.substr(0, dots), range.low) ||
      !read_end(whole.substr(dots + 2), range.high) || range.low > range.high) {
    throw UsageError(fmt::format("`{}` takes a range of whole numbers, not `{}`", taker, text),
                     "write the lowest and then the highest, as in `1..30`");
  }
  return range;
}

Strategy read_strategy(const std::string& text) {
  std::string known;
  for (const StrategyInfo& strategy : kStrategies) {
    if (text == strategy.name) return strategy.id;
    const char* separator = known.empty() ? "" : &strategy == &kStrategies.back() ? " or " : ", ";
    known += fmt::format("{}`{}`", separator, strategy.name);
  }
  throw bad_value("--strategy", known, text);
}

unsigned read_threads(const std::string& text) {
  std::string_view rest = text;
  const auto threads = take_positive<unsigned>(rest);
  if (!threads || !rest.empty() || *threads > kMostThreads) {
    throw bad_value("--threads", "a whole number from 1 to " + with_commas(kMostThreads), text);
  }
  return *threads;
}

std::uint64_t read_depth(const std::string& text) {
  if (text == "0") return 0;
  std::string_view rest = text;
  const auto depth = take_positive<std::uint32_t>(rest);
  if (!depth || !rest.empty()) throw bad_value("--depth", "a whole number of moves, 0 or more", text);
  return *depth;
}

double read_seconds(const std::string& text) {
  std::string_view rest = text;
  const auto seconds = take_positive<double>(rest);
  if (!seconds || !(rest.empty() || rest == "s"))
    throw bad_value("--timeout", "a number of seconds above 0", text);
  return *seconds;
}

std::uint64_t read_size(const std::string& text) {
  std::string_view rest = text;
  if (const auto number = take_positive<double>(rest)) {
    const std::string unit = to_upper(rest.substr(rest.starts_with(' ') ? 1 : 0));
    double bytes = *number;
    for (const std::string prefix : {"", "K", "M", "G", "T"}) {
      if (unit == prefix || unit == prefix + "B" || unit == prefix + "IB") {
        return static_cast<std::uint64_t>(std::min(bytes, kMostBytes));
      }
      bytes *= 1024;
    }
  }
  throw bad_value("--max-memory", "a size above 0, in K, M, G or T", text);
}

std::string read_map_format(const std::string& file) {
  for (const char* format : {"svg", "png", "pdf", "html", "dot", "json", "txt"}) {
    if (to_lower(file).ends_with(std::string(".") + format)) return format;
  }
  throw bad_value("-o", "a file that ends in .svg, .png, .pdf, .html, .dot, .json or .txt", file);
}

std::string read_vector_target(const std::string& text) {
  std::string known;
  for (const std::string& target : vector_targets()) {
    if (to_upper(target) == to_upper(text)) return target;
    known += (known.empty() ? "" : ", ") + target;
  }
  throw UsageError(fmt::format("RIVER_VECTOR is `{}`, which this machine cannot run", text),
                   "it can run " + known);
}

}  // namespace river::cli
