// The searches. Each says kUnsolvable only after trying every play within the problem's scope.
#pragma once

#include "baba/search/problem.hpp"
#include "common/search_budget.hpp"

namespace puzzlehand::baba {

// Tries the plays with the fewest moves so far plus `weight` times a guess at the rest. With weight
// 0 the route is a shortest one. Out of budget, the route leads to the most promising state.
SearchResult search_by_moves(const Problem& problem, double weight, SearchBudget& budget);

// Tries the plays with the fewest actions first, and stores states that differ only by a walk as
// one. The cheapest way to prove that there is no route.
SearchResult search_by_actions(const Problem& problem, SearchBudget& budget);

// What a thread holds besides its states: the engine's caches, and a share of the process.
constexpr std::uint64_t working_memory(const SearchLimits& limits) {
  constexpr std::uint64_t kMost = std::uint64_t{64} << 20;
  return limits.memory_bytes / 2 < kMost ? limits.memory_bytes / 2 : kMost;
}

}  // namespace puzzlehand::baba
