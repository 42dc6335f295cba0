// The picture of a state's variables, for a puzzle with no `show`.
#pragma once

#include <string>
#include <vector>

#include "compiler/declarations.h"

namespace river::compiling {

class Drawing {
 public:
  explicit Drawing(const Declarations& puzzle);

  std::string operator()(const State& state) const;

 private:
  std::vector<std::string> lines(const Value& shape, const State& state, std::size_t width) const;

  const Declarations& puzzle_;
  std::vector<std::size_t> widths_;  // for each variable, that of its widest value
};

}  // namespace river::compiling
