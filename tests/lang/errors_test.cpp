#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "lang/parse.h"
#include "lang/suggest.h"
#include "tests/support/catch.h"
#include "text/unicode.h"

namespace river {
namespace {

namespace fs = std::filesystem;

std::string contents(const fs::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::vector<fs::path> broken_puzzles() {
  std::vector<fs::path> paths;
  for (const auto& entry : fs::directory_iterator(RIVER_SOURCE_DIR "/tests/lang/errors")) {
    if (entry.path().extension() == ".river") paths.push_back(entry.path());
  }
  return paths;
}

std::vector<Diagnostic> errors_in(std::string_view text) {
  return parse_file(make_source("a.river", text)).errors;
}

std::string messages_of(std::string_view text) {
  std::string messages;
  for (const Diagnostic& error : errors_in(text)) messages += error.message + ";";
  return messages;
}

std::string repeat(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace

TEST_CASE("each broken puzzle gives the errors in the file beside it") {
  REQUIRE_FALSE(broken_puzzles().empty());
  for (fs::path path : broken_puzzles()) {
    INFO(path);
    const ParsedFile parsed = parse_file(make_source(path.filename().string(), contents(path)));
    CHECK(render(parsed.errors) == contents(path.replace_extension(".error")));
  }
}

TEST_CASE("a file in another encoding is refused") {
  CHECK(render(errors_in("boat holds 2\r\nentities ch\xE8vre\r\n")) ==
        "error: this file is not UTF-8 text\n"
        "  --> a.river:2:12\n"
        "   |\n"
        " 2 | entities ch\uFFFDvre\n"
        "   |            ^ this character cannot be read\n"
        "help: save the file as UTF-8; most editors offer that under \"Save As\" or \"Encoding\"\n");
  CHECK(messages_of({"\xFF\xFEg\0o\0", 6}) == "this file is not UTF-8 text;");
  CHECK(messages_of({"g\0o\0", 4}) == "this file is not UTF-8 text;");
}

TEST_CASE("input past a limit is refused") {
  constexpr int kMany = 20000;
  for (const std::string& deep :
       {"goal " + repeat("(", kMany) + "1" + repeat(")", kMany), "goal " + repeat("not ", kMany) + "a",
        "goal " + repeat("f(-", kMany) + "1" + repeat(")", kMany),
        "show " + repeat("\"{", kMany) + "1" + repeat("}\"", kMany),
        "for " + repeat("[", kMany) + "a" + repeat("]", kMany) + " in b {}",
        repeat("if a { ", kMany) + repeat("}", kMany), repeat("if a {} else ", kMany) + "{}"}) {
    CHECK(messages_of(deep) == "this is nested more than 200 deep;");
  }
  CHECK(messages_of("goal " + repeat("[", kMaxNesting - 2) + "1" + repeat("]", kMaxNesting - 2)).empty());

  const std::string too_long = "this expression is too long: the limit is 1000 terms;";
  CHECK(messages_of("goal 1" + repeat(" + 1", kMaxExpressionHeight - 1)).empty());
  CHECK(messages_of("goal 1" + repeat(" + 1", kMaxExpressionHeight)) == too_long);
  CHECK(messages_of("goal a" + repeat("[1]", kMany)) == too_long);
  CHECK(messages_of("goal " + repeat("(", 9) + "1" + repeat(repeat(" + 1", 500) + ")", 9)) == too_long);
  CHECK(messages_of("const a = [1" + repeat(", 1", kMany) + "]").empty());

  CHECK(messages_of(std::string(kMaxSourceBytes + 1, ' ')) ==
        "this file is too large for a puzzle: the limit is 1048576 bytes;");
  CHECK(errors_in(repeat("goal\n", kMany)).size() == kMaxSyntaxErrors);
}

TEST_CASE("every error in a mangled puzzle has a place in it") {
  std::mt19937 random(1);
  for (const fs::path& path : broken_puzzles()) {
    const std::string text = contents(path);
    for (int round = 0; round < 100; ++round) {
      std::string mangled;
      for (int piece = 0; piece < 4; ++piece) {
        const std::size_t from = random() % text.size();
        mangled += text.substr(from, random() % 30);
      }
      INFO(mangled);
      const SourcePtr source = make_source("a.river", mangled);
      for (const auto& errors :
           {parse_file(source).errors, parse_expression(source).errors, parse_start(source).errors}) {
        for (const Diagnostic& error : errors) REQUIRE(error.place.line > 0);
      }
    }
  }
}

TEST_CASE("carets line up under wide and joined letters, and columns count characters") {
  const Source source("a.river", "\t狼 e\u0301 羊羊 x");
  const Span sheep{&source, 8, 14};
  CHECK(render(error_at(sheep, "wrong")
                   .with_label("here")
                   .with_help("one\ntwo")
                   .with_note("while i = 3")
                   .with_note("from", {&source, 1, 4})) ==
        "error: wrong\n"
        "  --> a.river:1:6\n"
        "   |\n"
        " 1 |  狼 é 羊羊 x\n"
        "   |       ^^^^ here\n"
        "help: one\n"
        "      two\n"
        "note: while i = 3\n"
        "note: from\n"
        "  --> a.river:1:2\n"
        "   |\n"
        " 1 |  狼 é 羊羊 x\n"
        "   |  --\n");
}

TEST_CASE("only colour puts control characters in a message") {
  const Source source("\x1B.river", "\x1B[2J\u009B\u202E");
  const Diagnostic error = error_at({&source, 0, 1}, "\x1B").with_label("\a").with_help("\r");
  CHECK(render(error) == "error: ␛\n  --> ␛.river:1:1\n   |\n 1 | ␛[2J\uFFFD\uFFFD\n   | ^ ␇\nhelp: ␍\n");
  CHECK(render(error_at({}, "wrong"), true) == "\x1B[1m\x1B[31merror:\x1B[0m wrong\n");
}

TEST_CASE("a long line is cut down to the part around the carets") {
  const Source source("a.river", repeat("a", 500) + "X" + repeat("b", 500));
  CHECK(render(error_at({&source, 500, 501}, "wrong")) == "error: wrong\n  --> a.river:1:501\n   |\n 1 | …" +
                                                              repeat("a", 40) + "X" + repeat("b", 79) +
                                                              "…\n   | " + repeat(" ", 41) + "^\n");
}

TEST_CASE("suggestions") {
  const std::vector<std::string> names = {"farmer", "goat", "chèvre", "n"};
  CHECK(closest_name("gaot", names).value_or("") == "goat");
  CHECK(closest_name("FARMERS", names).value_or("") == "farmer");
  CHECK(closest_name("chevre", names).value_or("") == "chèvre");
  CHECK(closest_name("N", names).value_or("") == "n");
  CHECK_FALSE(closest_name("m", names).has_value());
  CHECK_FALSE(closest_name("wolf", names).has_value());
  CHECK(spelt_number("Two").value_or(-1) == 2);
  CHECK_FALSE(spelt_number("too").has_value());
}

TEST_CASE("characters") {
  CHECK(split_characters("aè狼") == std::vector<std::string>{"a", "è", "狼"});
  CHECK(display_width("aè狼") == 4);
  CHECK(to_upper("île") == "ÎLE");
}

}  // namespace river
