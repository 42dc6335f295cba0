#include "lang/parse.h"

#include <fmt/format.h>

#include "tests/lang/sketch.h"
#include "tests/support/catch.h"

namespace river {
namespace {

// The tree, or the errors.
std::string file(std::string_view text) {
  const ParsedFile parsed = parse_file(make_source("a.river", text));
  return parsed.ok() ? sketch(parsed.tree) : render(parsed.errors);
}

std::string value(std::string_view text) {
  const ParsedExpression parsed = parse_expression(make_source("-D", text));
  return parsed.ok() ? sketch(parsed.tree) : render(parsed.errors);
}

std::string start(std::string_view text) {
  const ParsedStart parsed = parse_start(make_source("--start", text));
  return parsed.ok() ? sketch({parsed.tree}) : render(parsed.errors);
}

bool incomplete(std::string_view text) { return parse_file(make_source("", text)).incomplete; }

}  // namespace

TEST_CASE("operators bind as the reference lists them") {
  CHECK(value("a or b and not c == d") == "(or a (and b (not (== c d))))");
  CHECK(value("i in 1..n + 2 * -k") == "(in i (.. 1 (+ n (* 2 (- k)))))");
  CHECK(value("a - b - c / d % e") == "(- (- a b) (% (/ c d) e))");
  CHECK(value("not goat at left and x not in y") == "(and (not (at goat left)) (not in x y))");
  CHECK(value("[a!=b, a<-1, a<=b, a>b, a>=b]") == "[(!= a b) (< a (- 1)) (<= a b) (> a b) (>= a b)]");
  CHECK(value("if a then b else if c then d else e or f") == "(if a b (if c d (or e f)))");
  CHECK(value("1 + if a then 2 else 3") == "(+ 1 (if a 2 3))");
  CHECK(value("-a[r, c][1..k].time") == "(- (. (index (index a [r c]) [(.. 1 k)]) time))");
  CHECK(value("(a < b) == true") == "(== (< a b) #true)");
  CHECK(value("9223372036854775807") == "9223372036854775807");
}

TEST_CASE("lists, calls and binders") {
  CHECK(value("[[], f(), max(1, false)]") == "[[] (call f []) (call max [1 #false])]");
  CHECK(value("[i for i in a, [x, [y]] in b if x]") == "(list i [i:a [x [y]]:b] x)");
  CHECK(value("sum(i for i in a)") == "(call sum [(each i [i:a] _)])");
  CHECK(value("sum([i for i in a])") == "(call sum [(list i [i:a] _)])");
}

TEST_CASE("texts") {
  CHECK(value(R"("")") == "text[]");
  CHECK(value(R"("a\"\\\n\{} # b")") == "text['a\"\\\n{} # b']");
  CHECK(value(R"("{"ab{c}"[i]}-{4 - r}")") == "text[(index text['ab' c] [i]) '-' (- 4 r)]");
  CHECK(value("\"\"\"\n    #{a}\\n\n\n  \"b\"\n  \"\"\"") == "text['  #{a}\\n\n\n\"b\"']");
  CHECK(value("\"\"\"a\n b\"\"\"") == "text['a\n b']");
  CHECK(value("\"\"\"\n\"\"\"") == "text[]");
}

TEST_CASE("compile-time statements") {
  CHECK(file("puzzle \"T\"; param n = 3; const c = n") == "(puzzle text['T']) (param n 3) (const c n)");
  CHECK(file("def f(a, b) = a; def g() = 1") == "(def f [a b] a) (def g [] 1)");
  CHECK(file("use bridge-and-torch; use \"r.river\"(n = 2)") ==
        "(use bridge-and-torch []) (use-file r.river [n=2])");
  CHECK(file("for i in a if i { goal i }") == "(for [i:a] i [(goal i)])");
  CHECK(file("if a { } else if b { show 1 } else { estimate 2 }") ==
        "(if a [] [(if b [(show 1)] [(estimate 2)])])");
  CHECK(file("expect not solvable with n = 4, m = 5") == "(expect (not solvable) [n=4 m=5])");
  CHECK(file("# nothing\n\n;").empty());
}

TEST_CASE("the crossing layer") {
  CHECK(file("banks near, floor[4]") == "(banks [near[] floor[_:4]])");
  CHECK(file("routes a <-> b -> c[1], c->a") == "(routes [(<-> a b) (-> b (index c [1])) (-> c a)])");
  CHECK(file("entities goat, 3 monks, n ogres/ogre, (n - 1) boys") ==
        "(entities [(goat _ _ [] []) (monks 3 _ [] []) (ogres n ogre [] []) (boys (- n 1) _ [] [])])");
  CHECK(file("entities 2 men/man[i in a, 3](w = i, t = 1)") ==
        "(entities [(men 2 man [i:a _:3] [w=i t=1])])");
  CHECK(file("boat holds 0..2 rowed by a, b[1] costs max(t) waits offshore") ==
        "(boat _ [(holds (.. 0 2) _) (rowed [a (index b [1])]) (costs (call max [t])) waits])");
  CHECK(file("boat raft holds (n) by weight") == "(boat raft [(holds n weight)])");
  CHECK(file("a, b chase c, [d] unless e or f") == "(unless [a b] chase [c [d]] _ (or e f))");
  CHECK(file("a eats b on floor[1] if c; a eats b aboard if c") ==
        "(when [a] eats [b] (on (index floor [1])) c) (when [a] eats [b] aboard c)");
  CHECK(file("never ashore: a because \"b\"; never on c: d") ==
        "(never ashore a text['b']) (never (on c) d _)");
  CHECK(file("each crossing { require a; n += 1 }") == "(crossing [(require a) (+= [n] [1])])");
}

TEST_CASE("the general layer") {
  CHECK(file("var a[j in b, 3]: 0..c = 0") == "(var a [j:b _:3] (.. 0 c) 0)");
  CHECK(file("move m(i in a if b) as c costs d if e {}") == "(move m [i:a] b e d c [])");
  CHECK(file("move m { let y = 1; a, b[1] = b[1], a; n -= y; goat at right }") ==
        "(move m [] _ _ _ _ [(let y 1) (= [a (index b [1])] [(index b [1]) a]) (-= [n] [y]) (put _ goat "
        "right)])");
  CHECK(file("move m { for i in a { if i { x = 1 } else { x = 2 } } }") ==
        "(move m [] _ _ _ _ [(for [i:a] _ [(if i [(= [x] [1])] [(= [x] [2])])])])");
  CHECK(file("start goat at right, 2 monks at far, (n) ogres at far, [a, b] at far, x = 3") ==
        "(start [(put _ goat right) (put 2 monks far) (put n ogres far) (put _ [a b] far) (= [x] [3])])");
  CHECK(file("start after \"R\"; start after [m]; start after ms") ==
        "(after text['R']) (after [m]) (after ms)");
}

TEST_CASE("a keyword is a name wherever the grammar does not expect it") {
  for (const std::string word :
       {"start", "goal", "move", "never", "entities", "use", "on", "boat_man", "because"}) {
    CHECK(file("entities " + word) == fmt::format("(entities [({} _ _ [] [])])", word));
    CHECK(file(fmt::format("{0} eats {0} unless {0}", word)) ==
          fmt::format("(unless [{0}] eats [{0}] _ {0})", word));
  }
  CHECK(file("dog holds cat if a") == "(when [dog] holds [cat] _ a)");
  CHECK(file("never on[1] and aboard; never on because w") ==
        "(never _ (and (index on [1]) aboard) _) (never _ on w)");
  CHECK(file("start after at left") == "(start [(put _ after left)])");
  CHECK(file("move m { let = 1; require[1] = 2; require (a) }") ==
        "(move m [] _ _ _ _ [(= [let] [1]) (= [(index require [1])] [2]) (require a)])");
  CHECK(file("move m as if a then b else c {}") == "(move m [] _ _ _ (if a b c) [])");
  CHECK(file("boat costs if a then b else c") == "(boat _ [(costs (if a b c))])");
  CHECK(file("boat rowed by if a then b else c") == "(boat _ [(rowed [(if a b c)])])");
}

TEST_CASE("a statement goes on over a line end") {
  CHECK(file("const a = [1\n, f(2\n)\n]") == file("const a = [1, f(2)]"));
  CHECK(file("entities a, # first\n\n b") == file("entities a, b"));
  CHECK(file("const a =\n1 +\n2 in\nb") == file("const a = 1 + 2 in b"));
  CHECK(file("goal a\nand b\n# why\nor c") == file("goal a and b or c"));
  CHECK(file("show if a\nthen\nb\nelse\nc") == file("show if a then b else c"));
  CHECK(file("never a\n  because \"b\"") == file("never a because \"b\""));
  CHECK(file("routes a ->\nb") == file("routes a -> b"));
  CHECK(file("if a\n{\n}\nelse\n{\n}") == "(if a [] [])");
  CHECK(file("move m\nif a\ncosts b\nas c\n{\nx +=\n1\n}") == "(move m [] _ a b c [(+= [x] [1])])");
  CHECK(file("goal a\n[b] eats c if d") == "(goal a) (when [[b]] eats [c] _ d)");
}

TEST_CASE("how a file was saved changes nothing") {
  const std::string clean = file("entities chèvre, 狼, बाख्रा\nshow \"\"\"\n  a b\n  c\n  \"\"\"\n");
  CHECK(clean == "(entities [(chèvre _ _ [] []) (狼 _ _ [] []) (बाख्रा _ _ [] [])]) (show text['a b\nc'])");
  CHECK(file("\uFEFFentities che\u0300vre, 狼, बाख्रा\r\nshow \"\"\"\r\n  a b\r\n  c\r\n  \"\"\"") == clean);
  CHECK(file("entities\tchèvre,\u3000狼,\u200B बाख्रा\rshow \"\"\" \r\ta\tb\r\tc\r\t\"\"\"\r") == clean);
  CHECK(file("entities\u00A0chèvre, 狼, बाख्रा\nshow \"\"\"\n\u00A0 a\u00A0b\n  c\n  \"\"\"\n") == clean);
}

TEST_CASE("a statement's span is its text") {
  const ParsedFile parsed =
      parse_file(make_source("", " goal (a) # why\nmove m {\n x = 1\n}; start a at b\n"));
  REQUIRE(parsed.tree.size() == 3);
  CHECK(parsed.tree[0].span.text() == "goal (a)");
  CHECK(parsed.tree[1].span.text() == "move m {\n x = 1\n}");
  CHECK(parsed.tree[2].span.text() == "start a at b");
  const syntax::Expr& goal = *std::get<syntax::Goal>(parsed.tree[0].node).condition;
  CHECK(goal.span.text() == "(a)");
  CHECK(goal.parenthesised);
}

TEST_CASE("input is incomplete only if more lines could mend it") {
  for (const char* text :
       {"move m {\n", "move m\n", "for i in a {\n if i {\n goal i\n", "const a = [1\n, 2\n", "goal f(",
        "entities a,\n", "goal a and\n", "show if a then\n", "show \"\"\"\nab\n", "move m {\n x =\n"}) {
    INFO(text);
    CHECK(incomplete(text));
  }
  for (const char* text : {"", "goal a\n", "goal\n", "wolf eats goat\n", "show \"ab\n", "goal [1 2\n",
                           "move m {\n x == 1\n", "goal a)"}) {
    INFO(text);
    CHECK_FALSE(incomplete(text));
  }
}

TEST_CASE("values from the command line") {
  CHECK(value("\n[1,\n2]\n") == "[1 2]");
  CHECK(start("goat at right, x = 3") == "(start [(put _ goat right) (= [x] [3])])");
  CHECK(start("after \"R\"") == "(after text['R'])");
  CHECK(value("") == "error: expected a value, but found nothing\n  --> -D:1:1\n   |\n 1 | \n   | ^\n");
  CHECK(value("1 2") ==
        "error: expected nothing more, but found `2`\n  --> -D:1:3\n   |\n 1 | 1 2\n   |   ^\n");
  CHECK(start("goat") ==
        "error: expected `at` or `=` after `goat`\n"
        "  --> --start:1:5\n"
        "   |\n"
        " 1 | goat\n"
        "   |     ^ the line ends here\n"
        "help: for example: `goat at right, 2 monks at left, x = 3`\n");
}

}  // namespace river
