// The second half of compiling: from Declarations to the Model.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/declarations.h"
#include "compiler/evaluate/errors.h"

namespace river::compiling {

// Fills in the Model, the unsafe goal and the hints. Where there are errors it only looks for more of them.
void lower(const std::shared_ptr<Declarations>& declared, Errors& errors, Compiled& compiled);

// layout.cpp

// Gives entities and boats their cells, and lists the crossings.
void lay_out(Declarations& puzzle);

// The entity that the only boat cannot cross without, if there is just one.
std::optional<std::uint32_t> only_rower(const Declarations& puzzle);

// The most of each entity that the boat could take.
std::vector<std::int64_t> largest_loads(const Declarations& puzzle, const Boat& boat);

// start.cpp

// Runs the `start` statements, moors the boats, and ties the boat to `rower` if they start together.
void set_start(Declarations& puzzle, std::optional<std::uint32_t> rower, Errors& errors);

// Checks that the Model's start is safe, and plays `start after`. An unsafe start goes to `lacks`.
void finish_start(const Declarations& puzzle, Model& model, Errors& lacks);

// options.cpp

// Whether the text of --start or --goal is meant as a state's letters, and the state that it gives.
bool looks_like_letters(const Declarations& puzzle, const std::string& text);
State state_from_letters(const Declarations& puzzle, const std::string& option, const std::string& text);

// The options, with one more letter in each state for a boat that is about to lose its sole rower.
CompileOptions options_with_boat_untied(const Declarations& puzzle);

// Adds the statement of --start, and lets --goal replace the file's goal, unless they are letters.
void take_options(Declarations& puzzle, Errors& errors);

// checks.cpp

// Mistakes in the puzzle as a whole. They would be echoes if there were any other error.
void check_whole(const Declarations& puzzle, Errors& errors);
void check_capacity_names(const Declarations& puzzle, Errors& errors);

std::vector<std::string> hints_for(const Declarations& puzzle);

}  // namespace river::compiling
