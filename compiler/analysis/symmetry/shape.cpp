#include "compiler/analysis/symmetry/shape.h"

#include <algorithm>

#include "runtime/model/rewrite.h"

namespace river {

std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
  a = (a ^ a >> 31 ^ (b + 0x632BE59BD9B4E019)) * 0x9E3779B97F4A7C15;
  return (a ^ a >> 29) * 0xBF58476D1CE4E5B9;
}

std::size_t Shape::Hash::operator()(const Vertex& vertex) const {
  std::uint64_t hash = mix(mix(static_cast<std::uint64_t>(vertex.kind), vertex.tag), vertex.number);
  for (const std::uint32_t part : vertex.parts) hash = mix(hash, part);
  return hash;
}

std::uint32_t Shape::add(Vertex vertex) {
  if (vertex.kind == Kind::kBag || vertex.kind == Kind::kAlike) std::ranges::sort(vertex.parts);
  const auto [entry, added] = numbers_.try_emplace(vertex, vertices_.size());
  if (added) {
    size_ += 1 + vertex.parts.size();
    vertices_.push_back(std::move(vertex));
  }
  return entry->second;
}

class Shape::Builder {
 public:
  Builder(Shape& shape, const Model& model)
      : shape_(shape),
        model_(model),
        fold_fixed_(model.graph, graph_, [this](const Expression& leaf) -> std::optional<Node> {
          if (leaf.op != Op::kField || model_.encoding.fields[leaf.number].size > 1) return std::nullopt;
          return graph_.constant(model_.encoding.fields[leaf.number].base);
        }) {}

  void build(bool with_goal) {
    const Condition safe = fold_fixed_(model_.safe);
    Condition goal = fold_fixed_(model_.goal.value_or(Condition{}));
    if (!with_goal) goal.holds = Node::kTrue;
    std::vector<Node> roots{safe.holds, safe.fault, goal.holds, goal.fault};
    std::vector<Move> moves;
    for (const Move& original : model_.moves) {
      Move& move = moves.emplace_back(fold_fixed_(original));
      std::erase_if(move.writes,
                    [this](const Write& write) { return model_.encoding.fields[write.field].size == 1; });
      roots.insert(roots.end(), {move.guard, move.cost, move.fault});
      for (const Write& write : move.writes) roots.push_back(write.value);
    }
    add_nodes(roots);
    if (!shape_.exists()) return;

    Vertex all_moves{Kind::kBag, kMoves};
    for (std::size_t number = 0; number < moves.size(); ++number)
      all_moves.parts.push_back(add_move(moves[number], number));
    shape_.add({Kind::kList,
                kWhole,
                0,
                {of_[safe.holds], of_[safe.fault], of_[goal.holds], of_[goal.fault], shape_.add(all_moves)}});
  }

 private:
  // Tags past those of the operators.
  enum Tag : std::int64_t { kTimes = 100, kWrite, kWrites, kMost, kMove, kMoves, kWhole };

  // The terms of a sum with their factors, or of a chain of one other operator with -1 for one that is
  // negated.
  using Terms = std::map<Node, std::int64_t, std::greater<>>;

  Terms terms_of(Node root) const {
    const Op op = graph_[root].op;
    const bool sum = op == Op::kAdd || op == Op::kSub;
    Terms terms{{root, 1}};
    for (auto term = terms.begin(); term != terms.end();) {
      shape_.effort_.spend(Effort::kStepsPerNode);
      const Expression& part = graph_[term->first];
      const auto [a, b, unused] = part.operands;
      const std::int64_t factor = term->second;
      const auto count = [&](Node node, std::int64_t times) {
        terms[node] = fold(Op::kAdd, terms[node], fold(Op::kMul, factor, times));
      };
      if (sum && (part.op == Op::kAdd || part.op == Op::kSub)) {
        count(a, 1);
        count(b, part.op == Op::kAdd ? 1 : -1);
      } else if (!sum && part.op == op) {
        terms[a] = terms[b] = 1;
      } else {
        ++term;
        continue;
      }
      term = terms.erase(term);
    }
    return terms;
  }

  static bool is_chain(Op op) {
    return op == Op::kAdd || op == Op::kSub || op == Op::kMin || op == Op::kMax || op == Op::kAnd ||
           op == Op::kOr;
  }

  // Only the ends of chains get vertices, so a long chain costs its length once.
  void add_nodes(const std::vector<Node>& roots) {
    std::map<Node, Terms, std::greater<>> needed;
    for (const Node root : roots) needed[root];
    for (auto& [node, terms] : needed) {
      if (!shape_.exists()) return;
      if (is_chain(graph_[node].op)) terms = terms_of(node);
      for (const auto& [term, factor] : terms) needed[term];
      if (!terms.empty()) continue;
      for (const Node input : graph_[node].inputs()) needed[input];
    }
    for (auto entry = needed.rbegin(); entry != needed.rend() && shape_.exists(); ++entry) {
      of_[entry->first] = entry->second.empty() ? add_plain(graph_[entry->first])
                                                : add_chain(graph_[entry->first].op, entry->second);
    }
  }

  static std::int64_t tag(Op op) { return static_cast<std::int64_t>(op); }

  std::uint32_t negated(std::uint32_t vertex) {
    const Vertex& truth = shape_.vertices_[vertex];
    if (truth.kind == Kind::kList && truth.tag == tag(Op::kNot)) return truth.parts[0];
    return shape_.add({Kind::kList, tag(Op::kNot), 0, {vertex}});
  }

  // `a or b` becomes `not (not a and not b)`, and conjunctions within conjunctions are opened.
  std::uint32_t add_chain(Op op, const Terms& terms) {
    const bool sum = op == Op::kAdd || op == Op::kSub;
    const bool logic = op == Op::kAnd || op == Op::kOr;
    Vertex chain{Kind::kBag, tag(sum ? Op::kAdd : logic ? Op::kAnd : op)};
    for (const auto& [term, factor] : terms) {
      if (const auto constant = graph_.constant_value(term); constant && sum) {
        chain.number = fold(Op::kAdd, chain.number, fold(Op::kMul, *constant, factor));
        continue;
      }
      std::uint32_t part = op == Op::kOr ? negated(of_[term]) : of_[term];
      if (factor != 1) part = shape_.add({Kind::kList, kTimes, factor, {part}});
      const Vertex& inner = shape_.vertices_[part];
      if (logic && inner.kind == Kind::kBag && inner.tag == chain.tag) {
        chain.parts.insert(chain.parts.end(), inner.parts.begin(), inner.parts.end());
      } else {
        chain.parts.push_back(part);
      }
    }
    shape_.effort_.spend(chain.parts.size());
    std::ranges::sort(chain.parts);
    if (!sum) chain.parts.erase(std::unique(chain.parts.begin(), chain.parts.end()), chain.parts.end());
    const std::uint32_t vertex = shape_.add(std::move(chain));
    return op == Op::kOr ? negated(vertex) : vertex;
  }

  std::optional<std::uint32_t> field_of(Node node) const {
    return graph_[node].op == Op::kField ? std::optional(static_cast<std::uint32_t>(graph_[node].number))
                                         : std::nullopt;
  }

  std::uint32_t add_plain(const Expression& expression) {
    const auto [a, b, unused] = expression.operands;
    const auto point = static_cast<std::uint32_t>(expression.number);
    switch (expression.op) {
      case Op::kField: return shape_.add({Kind::kNumber, 0, 0, {point}});
      case Op::kChoice: return shape_.add({Kind::kNumber, 0, 0, {choice_point(point)}});
      case Op::kNot: return negated(of_[a]);
      case Op::kEqual:
        if (field_of(a) && field_of(b)) return shape_.add({Kind::kAlike, 0, 0, {*field_of(a), *field_of(b)}});
        if (field_of(a) && graph_.range(b).single())
          return shape_.add({Kind::kHolds, 0, graph_.range(b).low, {*field_of(a)}});
        [[fallthrough]];
      default: {
        const bool commutes = expression.op == Op::kEqual || expression.op == Op::kMul;
        Vertex vertex{commutes ? Kind::kBag : Kind::kList, tag(expression.op), expression.number};
        for (const Node input : expression.inputs()) vertex.parts.push_back(of_[input]);
        return shape_.add(std::move(vertex));
      }
    }
  }

  std::uint32_t choice_point(std::size_t choice) const {
    return static_cast<std::uint32_t>(model_.fields.size() + choice);
  }

  std::uint32_t add_write(const Write& write) {
    if (const auto value = graph_.constant_value(write.value))
      return shape_.add({Kind::kHolds, 0, *value, {write.field}});
    if (const auto source = field_of(write.value))
      return shape_.add({Kind::kCopy, 0, 0, {write.field, *source}});
    return shape_.add(
        {Kind::kList, kWrite, 0, {shape_.add({Kind::kNumber, 0, 0, {write.field}}), of_[write.value]}});
  }

  // A move with choices carries its number, so that it can only be mapped to itself.
  std::uint32_t add_move(const Move& move, std::size_t number) {
    Vertex writes{Kind::kBag, kWrites};
    for (const Write& write : move.writes) writes.parts.push_back(add_write(write));
    for (std::size_t choice = 0; choice < move.choices.size(); ++choice) {
      writes.parts.push_back(shape_.add({Kind::kList, kMost, move.choices[choice], {choice_point(choice)}}));
    }
    const auto identity = move.choices.empty() ? -1 : static_cast<std::int64_t>(number);
    return shape_.add({Kind::kList,
                       kMove,
                       identity,
                       {of_[move.guard], of_[move.cost], of_[move.fault], shape_.add(writes)}});
  }

  Shape& shape_;
  const Model& model_;
  Graph graph_;
  Rewriter fold_fixed_;
  std::unordered_map<Node, std::uint32_t> of_;
};

Shape::Shape(const Model& model, bool with_goal) {
  for (const Field& field : model.fields) variables_.push_back(field.variable);
  std::size_t choices = 0;
  for (const Move& move : model.moves) choices = std::max(choices, move.choices.size());
  points_ = model.fields.size() + choices;
  for (std::size_t point = 0; point < points_; ++point)
    add({Kind::kPoint, 0, static_cast<std::int64_t>(point)});
  Builder(*this, model).build(with_goal);
}

bool Shape::is_kept_by(const Permutation& permutation, std::optional<ValueSwap> swap) const {
  constexpr std::uint32_t kNoImage = UINT32_MAX;
  const auto swapped = [&](std::uint32_t point) {
    return swap && point < variables_.size() && variables_[point] == swap->variable;
  };
  std::vector<std::uint32_t> images = permutation;
  Vertex image;
  for (std::size_t number = points_; number < vertices_.size(); ++number) {
    const Vertex& vertex = vertices_[number];
    image = vertex;
    for (std::uint32_t& part : image.parts) part = images[part];
    bool has_image = true;
    if (vertex.kind == Kind::kHolds && swapped(vertex.parts[0])) image.number = (*swap)(vertex.number);
    if (vertex.kind == Kind::kNumber) has_image = !swapped(vertex.parts[0]);
    if (vertex.kind == Kind::kAlike || vertex.kind == Kind::kCopy)
      has_image = swapped(vertex.parts[0]) == swapped(vertex.parts[1]);
    if (image == vertex) {
      images.push_back(has_image ? static_cast<std::uint32_t>(number) : kNoImage);
      continue;
    }
    if (vertex.kind == Kind::kBag || vertex.kind == Kind::kAlike) std::ranges::sort(image.parts);
    const auto found = numbers_.find(image);
    images.push_back(has_image && found != numbers_.end() ? found->second : kNoImage);
  }
  return images.back() == vertices_.size() - 1;
}

Colours Shape::refined(const Colours& colours) const {
  // What each vertex is made of, and then all the ways in which the whole uses it.
  Colours made = colours;
  made.reserve(vertices_.size());
  const auto place = [](const Vertex& vertex, std::size_t part) {
    return vertex.kind == Kind::kBag || vertex.kind == Kind::kAlike ? 0 : part;
  };
  for (std::size_t number = points_; number < vertices_.size(); ++number) {
    const Vertex& vertex = vertices_[number];
    std::uint64_t parts = 0;
    for (std::size_t part = 0; part < vertex.parts.size(); ++part)
      parts += mix(made[vertex.parts[part]], place(vertex, part));
    made.push_back(mix(mix(parts, vertex.tag * 8 + static_cast<std::int64_t>(vertex.kind)), vertex.number));
  }
  Colours used(vertices_.size());
  used.back() = 1;
  for (std::size_t number = vertices_.size(); number-- > points_;) {
    const Vertex& vertex = vertices_[number];
    if (used[number] == 0) continue;
    const std::uint64_t context = mix(used[number], made[number]);
    for (std::size_t part = 0; part < vertex.parts.size(); ++part)
      used[vertex.parts[part]] += mix(context, place(vertex, part));
  }
  used.resize(points_);
  for (std::size_t point = 0; point < points_; ++point) used[point] = mix(colours[point], used[point]);
  return used;
}

}  // namespace river
