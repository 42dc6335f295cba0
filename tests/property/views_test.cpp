// The symmetries under which tables are looked up. The property test checks the bounds that they give.
#include "runtime/estimate/views.h"

#include "compiler/compile.h"
#include "runtime/estimate/guidance.h"
#include "tests/support/catch.h"

namespace river {
namespace {

std::size_t count_views(const std::string& text) {
  const Compiled puzzle = compile({"views.river", text});
  REQUIRE(puzzle.ok());
  return views_of(Guidance::of(puzzle.model).value().tokens.value()).size();
}

TEST_CASE("views") {
  CHECK(count_views("use cube(scramble = \"R U\")") == 48);
  CHECK(count_views("use sliding(tiles = [1, 2, 3, 4, 5, 6, 7, 0, 8])") == 2);
  CHECK(count_views(
            "use sliding(tiles = [1, 2, 3, 0, 4, 5, 6, 7, 8], solved = [1, 2, 3, 4, 0, 5, 6, 7, 8])") == 8);
  CHECK(count_views("use pancakes(pile = [3, 1, 5, 2, 4])") == 1);
}

}  // namespace
}  // namespace river
