// Reads a crossing from the names in it, so the size of the boat does not matter.
#pragma once

#include <cstdint>
#include <optional>
#include <variant>
#include <vector>

#include "cli/play/move_reader.h"
#include "cli/play/typing.h"
#include "runtime/model/describer.h"

namespace river::cli {

// What a typed crossing says, and no more.
struct TypedCrossing {
  std::vector<std::int64_t> load;
  std::optional<std::uint32_t> boat;
  std::optional<std::uint32_t> from;
  std::optional<std::uint32_t> to;
  bool alone = false;  // those named have no company, not even a sole rower
};

class CrossingReader {
 public:
  struct Name {
    enum class Kind : std::uint8_t { kOne, kSeveral, kBank, kBoat };

    Kind kind = Kind::kOne;
    std::uint32_t index = 0;
    std::string spelling;
    Words words;
    Words lower;
  };

  explicit CrossingReader(const Model& model);

  // The text is plain typing.
  std::variant<TypedCrossing, Unreadable> read(std::string_view text) const;

 private:
  const Scene& scene_;
  std::vector<Name> names_;
  std::optional<std::uint32_t> home_;  // where `back` leads: the one of two banks that all start on
};

}  // namespace river::cli
