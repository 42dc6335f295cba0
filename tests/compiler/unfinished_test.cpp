#include "compiler/compile.h"
#include "tests/support/catch.h"

namespace river {
namespace {

TEST_CASE("an unfinished puzzle compiles, and lists what it lacks") {
  for (const char* text :
       {"", "var x: 0..3 = 0", "entities farmer, goat", "boat holds 2", "entities ann\nboat rowed by ann",
        "entities ann(kg = 2)\nboat holds 2", "entities ann\nboat holds 2 by kg",
        "entities ann(kg = 2), bob\nboat holds 2 by kg", "entities ann\nboat holds 2\nnever ann at left"}) {
    INFO(text);
    const Compiled strict = compile({"test", text});
    const Compiled unfinished = compile({"test", text}, {.unfinished = true});
    REQUIRE_FALSE(strict.ok());
    REQUIRE(unfinished.ok());
    REQUIRE_FALSE(unfinished.lacks.empty());
    CHECK(unfinished.lacks.front().message == strict.errors.front().message);
    CHECK(evaluate(unfinished, "1 + 1", unfinished.model.start).spelling == "2");
  }
}

TEST_CASE("a mistake in a statement is an error even in an unfinished puzzle") {
  CHECK_FALSE(compile({"test", "entities goat\nnever gaot at right"}, {.unfinished = true}).ok());
}

}  // namespace
}  // namespace river
