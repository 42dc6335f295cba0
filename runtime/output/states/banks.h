// Who is on which bank, in each of a sequence of states.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/model/describer.h"
#include "runtime/output/states/drawing.h"

namespace river::output {

class Banks {
 public:
  // With `mark_changes`, those who have just arrived stand out. The arguments must outlive this object.
  Banks(const Scene& scene, const std::vector<StateView>& views, bool mark_changes);

  // A line for each state, in which everyone keeps to a column on each bank. Families are shortened to
  // `wife[1 2 3]` if need be. Nothing if it still does not fit.
  std::optional<Drawing> table(std::size_t room) const;

  // For each state, a wrapped list for each bank that has anyone on it.
  Drawing lists(std::size_t room) const;

 private:
  // One boat, one entity, or the entities [first, first + size) of a family.
  struct Party {
    bool boat = false;
    std::size_t first = 0;
    std::size_t size = 1;
  };

  std::vector<Party> parties(bool join_families) const;
  std::optional<Drawing> table_of(const std::vector<Party>& parties, std::size_t room) const;

  Tone tone(std::size_t state, std::size_t entity, std::size_t bank) const;
  Line cell(std::size_t state, const Party& party, std::size_t bank) const;
  Line family_cell(std::size_t state, const Party& family, std::size_t bank) const;
  std::vector<Line> family_words(std::size_t state, const Party& family, std::size_t bank) const;

  const Scene& scene_;
  const std::vector<StateView>& views_;
  bool mark_changes_;
};

}  // namespace river::output
