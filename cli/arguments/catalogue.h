// The commands and options: what the parser accepts, and what the help, the man page and the completions say.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "runtime/search/search.h"

namespace river::cli {

// Bits, so that an option can name the commands that take it.
enum Command : std::uint8_t {
  kSolve = 1,
  kRings = 2,
  kExplain = 4,
  kTest = 8,
  kMap = 16,
  kJudge = 32,
  kRepl = 64,
  kLeast = 128
};

inline constexpr unsigned kOnePuzzle = kSolve | kRings | kMap | kExplain | kJudge | kLeast;
inline constexpr unsigned kEveryCommand = kOnePuzzle | kTest | kRepl;

struct CommandInfo {
  Command id;
  std::string_view name;
  std::string_view operand;
  std::string_view summary;
};

inline constexpr std::array kCommands{
    CommandInfo{kSolve, "solve", "PUZZLE", "print a best solution, or prove that there is none"},
    CommandInfo{kRings, "rings", "PUZZLE", "count the states 0, 1, 2, … moves from the start"},
    CommandInfo{kMap, "map", "PUZZLE", "draw its states and moves, or make a page to play"},
    CommandInfo{kJudge, "judge", "PUZZLE PLAN", "check a solution, and name its first wrong move"},
    CommandInfo{kLeast, "least", "PUZZLE PARAM", "find the least value of a param that makes it solvable"},
    CommandInfo{kExplain, "explain", "PUZZLE", "show its params, fields, rules, moves and strategy"},
    CommandInfo{kTest, "test", "PATH…", "check the `expect` lines of files, folders and modules"},
    CommandInfo{kRepl, "repl", "[PUZZLE]", "build, change and play a puzzle; also plain `river`"},
};

struct OptionInfo {
  std::string_view name;
  std::string_view value;    // empty for a flag
  std::string_view example;  // of a value
  unsigned commands;
  std::string_view summary;
};

inline constexpr std::array kOptions{
    OptionInfo{"-D", "NAME=VALUE", "n=4", kEveryCommand,
               "set a param; NAME=@FILE reads the value from a file"},
    OptionInfo{"--start", "STATE", "'goat at right'", kOnePuzzle,
               "change the start: 'goat at right', or RLRL"},
    OptionInfo{"--goal", "STATE", "'goat at right'", kOnePuzzle, "replace the goal, in either of those ways"},
    OptionInfo{"--count", "", "", kSolve, "count the best solutions"},
    OptionInfo{"--all", "", "", kSolve, "list the best solutions"},
    OptionInfo{"--quick", "", "", kSolve, "take any solution, if a best one is not found soon"},
    OptionInfo{"--why", "", "", kSolve, "with --json too, look for changes that make it solvable"},
    OptionInfo{"--watch", "", "", kSolve | kMap, "run again whenever a file of the puzzle is saved"},
    OptionInfo{"--state", "STATE", "RLLL", kJudge, "judge one position, in place of a plan"},
    OptionInfo{"--range", "LOW..HIGH", "1..30", kLeast, "the values that `least` tries; default: 1..64"},
    OptionInfo{"-o", "FILE", "map.svg", kMap, "write the map as .svg .png .pdf .html .dot .json or .txt"},
    OptionInfo{"--text", "", "", kMap, "print the map as plain lists, not as DOT"},
    OptionInfo{"--letters", "", "", kMap, "draw each state as letters, such as RLRL"},
    OptionInfo{"--unsafe", "", "", kMap, "add the states that a rule forbids, with the reasons"},
    OptionInfo{"--unreachable", "", "", kMap, "add the safe states that cannot be reached"},
    OptionInfo{"--solutions", "", "", kMap, "map only what lies on a best solution"},
    OptionInfo{"--merge", "", "", kMap, "draw one state for all that differ only by a symmetry"},
    OptionInfo{"--depth", "N", "3", kMap, "map only the states within N moves of the start"},
    OptionInfo{"--strategy", "NAME", "bfs", kEveryCommand,
               "auto (default), bfs, bidirectional, astar or idastar"},
    OptionInfo{"--no-symmetry", "", "", kEveryCommand, "store every state, even those that are alike"},
    OptionInfo{"--no-cache", "", "", kEveryCommand, "neither read nor keep the tables of earlier runs"},
    OptionInfo{"--threads", "N", "2", kEveryCommand, "default: one for each processor"},
    OptionInfo{"--timeout", "SECONDS", "10", kEveryCommand, "give up after this long"},
    OptionInfo{"--max-memory", "SIZE", "4G", kEveryCommand,
               "give up past this; default: 3/4 of what is available"},
    OptionInfo{"--json", "", "", kOnePuzzle | kTest, "write one JSON object, errors included"},
    OptionInfo{"--help", "", "", kEveryCommand, "show this help; also -h"},
    OptionInfo{"--version", "", "", kEveryCommand, "show the version"},
};

struct StrategyInfo {
  Strategy id;
  std::string_view name;
};

inline constexpr std::array kStrategies{
    StrategyInfo{Strategy::kAuto, "auto"},
    StrategyInfo{Strategy::kBfs, "bfs"},
    StrategyInfo{Strategy::kBidirectional, "bidirectional"},
    StrategyInfo{Strategy::kAstar, "astar"},
    StrategyInfo{Strategy::kIdastar, "idastar"},
};

struct Example {
  Command command;
  std::string_view line;
};

inline constexpr std::array kExamples{
    Example{kSolve, "river examples/wolf-goat-cabbage.river"},
    Example{kSolve, "river solve examples/missionaries.river -D n=5 -D room=3 --count"},
    Example{kSolve, "river solve examples/wolf-goat-cabbage.river --goal 'goat at right'"},
    Example{kSolve, "river solve jugs -D size=4,9 -D target=6"},
    Example{kRings, "river rings hanoi -D discs=5"},
    Example{kMap, "river map examples/wolf-goat-cabbage.river --unsafe -o wolf.svg"},
    Example{kMap, "river map hanoi -o hanoi.html"},
    Example{kJudge, "river judge examples/wolf-goat-cabbage.river plan.txt"},
    Example{kLeast, "river least missionaries room -D n=6"},
    Example{kRepl, "river repl missionaries"},
    Example{kExplain, "river explain sliding"},
    Example{kTest, "river test examples"},
};

// What each means, from 0.
inline constexpr auto kExitCodes = std::to_array<std::string_view>({
    "solved, the plan is right, the map was written, or every expectation holds",
    "proved unsolvable, the plan is wrong or stops short, or an expectation fails",
    "a mistake in the puzzle or the command line",
    "unknown: the search ran out of time or memory, or was interrupted",
});

}  // namespace river::cli
