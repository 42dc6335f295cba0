#include <tao/pegtl/contrib/analyze.hpp>

#include "lang/grammar/statements.h"
#include "lang/scan/keywords.h"
#include "lang/scan/spelling.h"
#include "tests/support/catch.h"

namespace river::parsing {

TEST_CASE("no rule can loop without taking input") {
  using tao::pegtl::analyze;
  CHECK(analyze<tao::pegtl::star<spelling::InCode>>() == 0);
  CHECK(analyze<tao::pegtl::star<spelling::InText>>() == 0);
  CHECK(analyze<grammar::File>() == 0);
  CHECK(analyze<grammar::LoneExpression>() == 0);
  CHECK(analyze<grammar::LoneStart>() == 0);
}

TEST_CASE("every keyword is scanned as its own kind") {
  for (const Keyword& keyword : kKeywords) {
    INFO(keyword.text);
    CHECK(scan(Source("", keyword.text)).front().kind == keyword.kind);
  }
}

}  // namespace river::parsing
