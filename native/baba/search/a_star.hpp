// The search that proves: that a route is a shortest one, or that there is none.
#pragma once

#include <functional>

#include "baba/search/solver.hpp"

namespace puzzlehand::baba {

// Which states come first.
struct Order {
  // Otherwise it counts actions, and stores states that differ only by a walk as one.
  bool counts_moves = true;
  // The trust put in a guess at the moves left. With 0, counting moves gives a shortest route.
  double weight = 0;
  // If given, the search looks only for a shorter route than this one.
  std::optional<std::string> known_route;
  // If given, it is asked now and then for any route, with the number of states so far.
  std::function<std::optional<std::string>(std::uint64_t)> find_any_route;
};

SearchResult run_a_star(const Problem& problem, const Order& order, SearchBudget& budget);

}  // namespace puzzlehand::baba
