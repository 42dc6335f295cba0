// `river_generate TEMPLATE OUTPUT` fills in a template's blanks.
#include <fmt/format.h>

#include <fstream>
#include <iostream>
#include <sstream>

#include "packaging/generate/lists.h"

namespace river::packaging {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace river::packaging

int main(int argc, char** argv) {
  using river::packaging::Blanks;
  std::ostringstream pattern;
  if (argc != 3 || !(pattern << std::ifstream(argv[1]).rdbuf())) {
    std::cerr << "usage: river_generate TEMPLATE OUTPUT, where the template can be read\n";
    return 1;
  }
  std::string text = pattern.str();
  for (const Blanks& blanks :
       {Blanks{{"VERSION", RIVER_VERSION}}, river::packaging::man_blanks(),
        river::packaging::completion_blanks(), river::packaging::highlighting_blanks()}) {
    for (const auto& [name, value] : blanks)
      text = river::packaging::replaced(text, fmt::format("@{}@", name), value);
  }
  if (std::ofstream(argv[2]) << text << std::flush) return 0;
  std::cerr << "cannot write " << argv[2] << "\n";
  return 1;
}
