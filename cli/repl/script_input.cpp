#include <istream>
#include <optional>
#include <utility>

#include "cli/repl/edits.h"
#include "cli/repl/input.h"
#include "text/unicode.h"

namespace river::cli {
namespace {

class ScriptInput final : public Input {
 public:
  ScriptInput(std::istream& in, const Console& console) : in_(in), console_(console) {}

  InputLine read(const std::string& /*prompt*/) override {
    if (unanswered_) return *std::exchange(unanswered_, std::nullopt);
    std::string text;
    for (char c = 0; in_.get(c);) {
      const bool ends_pair = std::exchange(after_return_, c == '\r') && c == '\n';
      if (ends_pair) continue;
      if (c == '\n' || c == '\r') break;
      if (text.size() == kMaxSourceBytes)
        throw UsageError("a line of the script is longer than a puzzle may be");
      text += c;
    }
    if (!in_ && text.empty()) return {};
    if (utf8_prefix(text) != text.size())
      throw UsageError("the script is not UTF-8 text", "save it as plain text, with the encoding UTF-8");
    return {InputLine::Kind::kText, text};
  }

  // A next line that is no answer is left for the script.
  bool confirm(const std::string& question) override {
    console_.err.write({output::Line(question + " (y/n)")});
    InputLine line = read("");
    if (means_yes(line.text)) return true;
    const std::string answer = to_lower(trimmed(line.text));
    if (answer != "n" && answer != "no") unanswered_ = std::move(line);
    return false;
  }

 private:
  std::istream& in_;
  const Console& console_;
  std::optional<InputLine> unanswered_;
  bool after_return_ = false;
};

}  // namespace

bool means_yes(std::string_view answer) {
  const std::string word = to_lower(trimmed(answer));
  return word == "y" || word == "yes";
}

std::unique_ptr<Input> script_input(std::istream& in, const Console& console) {
  return std::make_unique<ScriptInput>(in, console);
}

}  // namespace river::cli
