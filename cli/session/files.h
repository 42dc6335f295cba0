// Finds and reads what the command line names. These functions throw UsageError.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/compile.h"

namespace river::cli {

// `-` for the input stream, else a file, else a standard module.
PuzzleText read_puzzle(const std::string& word, std::istream& in);

// Refuses a word that names none of those. `commands` are what else it may have been meant for.
void check_puzzle_exists(const std::string& word, const std::vector<std::string>& commands);

// The .river files in a folder and the folders within it, in order; for any other word, itself.
std::vector<std::string> puzzles_under(const std::string& word);

// The normalized text of a stream or a file. `what` it is, such as "a plan", goes into the error at its
// limit.
std::string read_text(std::istream& in, const std::string& name, std::string_view what,
                      std::size_t most_bytes);
std::string read_text(const std::string& path, std::string_view what, std::size_t most_bytes);

// The text of a file for `-D name=@file`, without the line ends that close it.
std::string read_value(const std::string& path);

}  // namespace river::cli
