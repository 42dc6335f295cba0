// The pieces that the grammar is made of, beyond PEGTL's own. Its input has one byte for each token: the
// Kind. Each piece derives from the plain rule that matches the same tokens, which is what `analyze` sees.
#pragma once

#include <tao/pegtl.hpp>
#include <utility>

#include "lang/grammar/progress.h"
#include "lang/parse.h"

namespace river::parsing::grammar {

using namespace tao::pegtl;  // NOLINT(google-build-using-namespace): rules read as a grammar

using Input = memory_input<tracking_mode::lazy>;

inline std::size_t next_token(const Input& in) { return static_cast<std::size_t>(in.current() - in.begin()); }

template <Kind... Kinds>
using Is = one<static_cast<char>(Kinds)...>;

template <Kind First, Kind Last>
using Between = range<static_cast<char>(First), static_cast<char>(Last)>;

// Matches the rules in a row through `Self::run(in, progress, looking_ahead, match_rules)`.
template <class Self, class... Rules>
struct Around : seq<Rules...> {
  template <apply_mode A, rewind_mode, template <class...> class Action, template <class...> class Control>
  static bool match(Input& in, Progress& progress) {
    return Self::run(in, progress, A == apply_mode::nothing, [&] {
      return seq<Rules...>::template match<A, rewind_mode::required, Action, Control>(in, progress);
    });
  }
};

// Adds what the rules match to the outline, as one part.
template <Form PartForm, class... Rules>
struct Make : Around<Make<PartForm, Rules...>, Rules...> {
  static bool run(Input& in, Progress& progress, bool looking_ahead, auto match_rules) {
    if (looking_ahead) return match_rules();
    const std::size_t first = next_token(in);
    const std::size_t first_part = progress.outline.parts.size();
    if (!match_rules()) {
      progress.outline.parts.resize(first_part);
      return false;
    }
    progress.close_part(PartForm, first_part, first, next_token(in));
    return true;
  }
};

// Like PEGTL's `must`, but a look ahead merely fails. The grammar commits with it, and so never backtracks
// far.
template <Wanted What, class... Rules>
struct Need : Around<Need<What, Rules...>, Rules...> {
  static bool run(Input& in, Progress&, bool looking_ahead, auto match_rules) {
    if (match_rules()) return true;
    if (looking_ahead) return false;
    throw Mistake{What, next_token(in)};
  }
};

// Gives a variable another value until the end of the scope.
template <class Value>
class Scoped {
 public:
  Scoped(Value& variable, Value value) : variable_(variable), saved_(std::exchange(variable, value)) {}
  Scoped(const Scoped&) = delete;
  Scoped& operator=(const Scoped&) = delete;
  ~Scoped() { variable_ = saved_; }

 private:
  Value& variable_;
  Value saved_;
};

// Every cycle in the grammar passes through one of these.
template <class... Rules>
struct Nested : Around<Nested<Rules...>, Rules...> {
  static bool run(Input& in, Progress& progress, bool, auto match_rules) {
    const Scoped deeper(progress.nesting, progress.nesting + 1);
    if (progress.nesting > kMaxNesting) throw Mistake{Wanted::kLessNesting, next_token(in) - 1};
    return match_rules();
  }
};

// A statement or an action. After a mistake in it, matching goes on with the next.
template <bool InActions, class... Rules>
struct Recovering : Around<Recovering<InActions, Rules...>, Rules...> {
  static bool run(Input& in, Progress& progress, bool, auto match_rules) {
    if (progress.block_runs_out(next_token(in))) return false;
    const Scoped current(progress.statement, next_token(in));
    const std::size_t first_part = progress.outline.parts.size();
    try {
      return match_rules();
    } catch (Mistake& mistake) {
      mistake.in_actions = InActions;
      progress.outline.parts.resize(first_part);
      in.iterator() = in.begin() + progress.recover(mistake);
      return true;
    }
  }
};

// What follows a `{`, up to and including its `}`.
template <class Body>
struct RestOfBlock : Around<RestOfBlock<Body>, Body> {
  static bool run(Input& in, Progress& progress, bool, auto match_body) {
    const std::size_t brace = next_token(in) - 1;
    const Scoped<std::optional<OpenBlock>> inside(progress.block, OpenBlock{brace, progress.statement});
    match_body();
    const std::size_t end = next_token(in);
    if (progress.tokens[end].kind != Kind::kCloseBrace || progress.block_runs_out(end)) {
      throw Mistake{.wanted = Wanted::kBlockEnd, .at = end, .block = brace};
    }
    in.bump();
    return true;
  }
};

}  // namespace river::parsing::grammar
