// The best paths from the start to some states of an Explorer's last layer.
// No state keeps a pointer to its parent. Instead the kept layers are expanded again, from the last back to
// the first, to find the states with a move into those already known to lie on a best path.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "runtime/search/explorer.h"

namespace river {

class BestPaths {
 public:
  // With kOne each step back keeps only its least state, so that the path is the same on every run.
  enum class Keep : std::uint8_t { kOne, kAll };

  BestPaths(Engine& engine, const Explorer& explorer, const std::vector<Chunk>& ends, Keep keep);
  BestPaths(const BestPaths&) = delete;
  BestPaths& operator=(const BestPaths&) = delete;
  ~BestPaths();

  // How many there are, in decimal. It needs kAll.
  std::string count() const;

  // Visits them in the order of their moves, until the visitor returns false.
  void for_each(const std::function<bool(const Path&)>& visit);

  Path first();

 private:
  class Tracer;
  std::unique_ptr<Tracer> tracer_;
};

// Traces the solutions that end in these goals, and answers the request.
void trace_solutions(Engine& engine, const Explorer& explorer, const std::vector<Chunk>& goals,
                     const SolveRequest& request, SolveResult& result);

std::int64_t total_cost(const Path& path);

// The same actions played from the start, with their states and costs. A search by rings counts each as 1.
Path with_true_costs(const Model& model, Path path);

}  // namespace river
