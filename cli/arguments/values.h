// The values of options. Each function throws UsageError at a value that it cannot take.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "compiler/compile.h"
#include "runtime/solve/solve.h"

namespace river::cli {

// More than any machine has processors; each thread costs memory.
inline constexpr unsigned kMostThreads = 1024;

// `name=value` or `name=@file`.
ParamSetting read_setting(const std::string& text);

// `1..30`. `taker` is the option or command that an error names.
Range read_range(std::string_view taker, const std::string& text);

Strategy read_strategy(const std::string& text);
unsigned read_threads(const std::string& text);
std::uint64_t read_depth(const std::string& text);
double read_seconds(const std::string& text);

// `4G`, `1.5GB` or `500MiB`, in powers of 1,024; a bare number is bytes.
std::uint64_t read_size(const std::string& text);

// The ending of a map's file, in lower case and without its dot.
std::string read_map_format(const std::string& file);

std::string read_vector_target(const std::string& text);

}  // namespace river::cli
