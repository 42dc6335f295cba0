// Finds symmetries by individualisation and refinement, as McKay's nauty does: colour the points by how the
// Model uses them, tell two alike points apart in two copies, and read off the map between the copies.
// Colours only suggest; each map is then proved on the Shape.
#pragma once

#include "runtime/model/model.h"

namespace river {

Symmetry find_symmetry(const Model& model, Keeping keeping);

}  // namespace river
