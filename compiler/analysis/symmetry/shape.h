// A Model in a normal form, in which the order of terms in a sum, a conjunction or a list of moves is lost.
// A renaming of fields, choices or values is a symmetry if it maps this form to itself, which is a proof:
// the form keeps the meaning of everything in it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "runtime/model/effort.h"
#include "runtime/model/model.h"

namespace river {

// Fields and choices are both points: first the fields, then the choices.
using Permutation = std::vector<std::uint32_t>;
using Colours = std::vector<std::uint64_t>;

// Two values change places in all the fields of a variable.
struct ValueSwap {
  std::uint32_t variable;
  std::int64_t a;
  std::int64_t b;

  std::int64_t operator()(std::int64_t value) const { return value == a ? b : value == b ? a : value; }
};

class Shape {
 public:
  Shape(const Model& model, bool with_goal);

  // A Model that is too much effort to put in this form has none, and then nothing else may be asked.
  bool exists() const { return !effort_.used_up(); }

  std::size_t points() const { return points_; }
  std::size_t size() const { return size_; }

  bool is_kept_by(const Permutation& permutation, std::optional<ValueSwap> swap = {}) const;

  // One round of colour refinement: points keep one colour only if the form uses them in the same way.
  Colours refined(const Colours& colours) const;

 private:
  enum class Kind : std::uint8_t {
    kPoint,
    kHolds,   // its point has the value `number`
    kNumber,  // its point, used in arithmetic
    kAlike,   // its two points are equal
    kCopy,    // its first point takes the value of its second
    kList,
    kBag,  // a list in no order
  };

  struct Vertex {
    Kind kind;
    std::int64_t tag = 0;
    std::int64_t number = 0;
    std::vector<std::uint32_t> parts;

    bool operator==(const Vertex&) const = default;
  };

  struct Hash {
    std::size_t operator()(const Vertex& vertex) const;
  };

  class Builder;

  std::uint32_t add(Vertex vertex);

  std::vector<std::uint32_t> variables_;  // of each field
  std::size_t points_ = 0;
  std::size_t size_ = 0;
  Effort effort_;
  std::vector<Vertex> vertices_;  // parts come first, and the last is the whole Model
  std::unordered_map<Vertex, std::uint32_t, Hash> numbers_;
};

std::uint64_t mix(std::uint64_t a, std::uint64_t b);

}  // namespace river
