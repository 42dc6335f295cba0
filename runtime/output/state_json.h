// States and text as JSON, written directly: a tree of a million states would take gigabytes.
#pragma once

#include <string>
#include <vector>

#include "runtime/model/describer.h"

namespace river::output {

// Names stay readable, unless the text holds something that a terminal must not get.
std::string json_string(const std::string& text);

void append_json(std::string& out, const Datum& datum);

// The bank of each entity and boat (for a counted entity, how many are on each), and each variable.
class StateJson {
 public:
  explicit StateJson(const Model& model);

  // It lasts until the next call.
  const std::string& of(const State& state);

 private:
  const Describer& describer_;
  std::vector<std::string> banks_;
  std::vector<std::string> keys_;  // of entities, boats and variables, each with the punctuation around it
  std::string text_;
};

}  // namespace river::output
