// Files that try to hang the compiler, or to read what they should not. See docs/limits.md.
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

#include "compiler/compile.h"
#include "tests/support/catch.h"

namespace river {
namespace {

const std::string kTooMuchWork = "this puzzle is more work to compile than the limit of 20000000 steps";
const std::string kHalfMegabyte =
    "def twice(t, n) = if n == 0 then t else twice(t + t, n - 1)\nconst long = twice(\"x\", 19)\n";

std::string last_message(const Compiled& compiled) {
  return compiled.ok() ? "no error" : compiled.errors.back().message;
}

Compiled compile_goalless(const std::string& text, const std::filesystem::path& folder = {}) {
  return compile({"test.river", text, folder}, {.needs_goal = false});
}

class ModuleFolder {
 public:
  ModuleFolder() { std::filesystem::create_directories(path); }
  ModuleFolder(const ModuleFolder&) = delete;
  ModuleFolder& operator=(const ModuleFolder&) = delete;
  ~ModuleFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  void write(const std::string& name, const std::string& text) const { std::ofstream(path / name) << text; }
  void link(const std::string& name, const std::string& to) const {
    std::filesystem::create_symlink(to, path / name);
  }
  Compiled use(const std::string& name) const { return compile_goalless("use \"" + name + "\"", path); }

  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / ("river-modules-" + std::to_string(getpid()));
};

TEST_CASE("a file past a limit is refused, and the limit is named") {
  const std::string long_list = "this list is longer than the limit of 1000000 items";
  const auto [text, message] = GENERATE_COPY(table<std::string, std::string>({
      {"const " + std::string(251, 'a') + " = 1", "this name is longer than the limit of 250 bytes"},
      {kHalfMegabyte + "var a[[long]]: bool = false",
       "written out, these indexes are longer than the limit of 250 bytes"},
      {"def f(n) = any(all(f(n + 1) for j in [1]) for i in [1])\nconst a = f(0)",
       "`f` calls itself without end, or past the limit of 2500 levels"},
      {"const a = reverse(1..1000001)", long_list},
      {"def f(l, n) = if n == 0 then l else f([l, l], n - 1)\nconst a = f(1, 60)", long_list},
      {kHalfMegabyte + "const a = [long for i in 1..200]", long_list},
      {"def f(l, n) = if n == 0 then l else f([l], n - 1)\nconst a = f(1, 101)",
       "these lists are nested past the limit of 100 levels"},
      {"def f(t) = f(t + t)\nconst a = f(\"x\")", "this text is longer than the limit of 1048576 bytes"},
      {"entities ant[10001]", "this makes more entities than the limit of 10000"},
      {"entities 1000000000001 ants", "there cannot be 1000000000001 ants"},
      {"banks b[1001]", "this makes more banks than the limit of 1000"},
      {"var a[100001]: bool = false", "this makes a state of more than the limit of 100000 values"},
      {"banks b[1000]\nentities 2 ants[101]", "this makes a state of more than the limit of 100000 values"},
      {"move m(i in 1..200001) { }", "this makes more moves than the limit of 200000"},
      {"banks b[500]\nentities ann\nboat holds 1", "this makes more moves than the limit of 200000"},
  }));
  CHECK(last_message(compile_goalless(text)) == message);
}

TEST_CASE("work of every kind counts towards one limit") {
  const std::string toggle = "var x: 0..1 = 0\nmove m { x = 1 - x }\n";
  const std::string text = GENERATE_COPY(values<std::string>({
      "const a = sum(1..1000000000000)",
      "def f(n) = if n == 0 then 1 else f(n - 1) + f(n - 1)\nconst a = f(99)",
      kHalfMegabyte + "const a = count(long < long for i in 1..100000)",
      kHalfMegabyte + "var x: 0..1 = 0\nmove m(i in 1..10000) as long { x = 1 - x }",
      "const even = [2 * i for i in 1..500000]\nvar x: 0..9999999 = 0\ngoal x in even",
      toggle + "const a = sum(1..6000000)\ngoal x == sum(1..6000000)",
      toggle + "never x + sum(1..1000000) == 0\nstart after [\"m\" for i in 1..1000]",
      toggle + "for i in 1..10000 { expect states == 2 } #" + std::string(10000, '.'),
  }));
  CHECK(last_message(compile_goalless(text)) == kTooMuchWork);
}

TEST_CASE("a value of -D is no larger than a file") {
  const Compiled compiled =
      compile({"test.river", "param t = \"\""}, {.params = {{"t", std::string(kMaxSourceBytes + 1, 'x')}}});
  CHECK(last_message(compiled).ends_with("the limit is 1048576 bytes"));
}

TEST_CASE("a guard whose parts are shared is not taken apart once for each way to them") {
  const Compiled compiled = compile_goalless(R"(
    var a[100]: bool = false
    def f(s, n) = if n == 0 then s else f(not (not (s and a[n]) or not (s and a[n + 50])), n - 1)
    move m if f(a[100], 45) { a[1] = false })");
  CHECK(compiled.ok());
}

TEST_CASE("`use` reads only regular files that end in .river") {
  const ModuleFolder folder;
  folder.write("secret.txt", "the secret");
  folder.write("fine.river", "const n = 1");
  folder.link("link.river", "secret.txt");
  folder.link("alias.river", "fine.river");
  std::filesystem::create_directory(folder.path / "folder.river");
  REQUIRE(mkfifo((folder.path / "pipe.river").c_str(), S_IRWXU) == 0);

  const std::string absolute = (folder.path / "secret.txt").string();
  for (const char* name : {"secret.txt", "link.river", "folder.river/../secret.txt", absolute.c_str()}) {
    const Compiled compiled = folder.use(name);
    CHECK(last_message(compiled) == "`use` takes in only files whose names end in `.river`");
    CHECK(render(compiled.errors).find("the secret") == std::string::npos);
  }
  CHECK(last_message(folder.use("pipe.river")).ends_with("it is not a file"));
  CHECK(last_message(folder.use("folder.river")).ends_with("it is not a file"));
  CHECK(folder.use("folder.river/../alias.river").ok());
}

TEST_CASE("a cycle of `use` is found however its paths are spelt") {
  const ModuleFolder folder;
  folder.link("here", ".");
  folder.link("alias.river", "a.river");
  for (const std::string path : {"a.river", "./a.river", "here/here/a.river", "alias.river"}) {
    folder.write("a.river", "use \"" + path + "\"");
    CHECK(last_message(folder.use("a.river")).ends_with("uses itself"));
  }
}

TEST_CASE("a long chain of modules is refused, and so is one that doubles at each link") {
  const ModuleFolder folder;
  for (int link = 0; link < 40; ++link) {
    const std::string next = "use \"" + std::to_string(link + 1) + ".river\"\n";
    folder.write(std::to_string(link) + ".river", next + next);
  }
  folder.write("40.river", "");
  CHECK(last_message(folder.use("0.river")) == "modules use one another past the limit of 32 levels");
  CHECK(last_message(folder.use("10.river")) == kTooMuchWork);
}

TEST_CASE("an error shows no control character of the file or of its name") {
  const std::string controls = "\x1b\x07\u009b\u202e\u202c";
  const Compiled compiled = compile({"a" + controls, "never true because \"" + controls + "\""});
  const std::string shown = render(compiled.errors);
  REQUIRE(!compiled.ok());
  for (const char* control : {"\x1b", "\x07", "\u009b", "\u202c"})
    CHECK(shown.find(control) == std::string::npos);
}

}  // namespace
}  // namespace river
