// The searches. Each says kUnsolvable only after trying every play within the problem's scope.
#pragma once

#include <algorithm>

#include "baba/search/problem.hpp"
#include "common/search_budget.hpp"

namespace puzzlehand::baba {

// Tries the plays with the fewest moves so far plus `weight` times a guess at the rest. With weight
// 0 the route is a shortest one, and otherwise it is shortened afterwards.
// Out of budget, the route leads to the most promising state.
SearchResult solve_by_moves(const Problem& problem, double weight, SearchBudget& budget);

// Tries the plays with the fewest actions first, and stores states that differ only by a walk as
// one. The cheapest way to prove that there is no route.
SearchResult solve_by_actions(const Problem& problem, SearchBudget& budget);

// Tries first what is unlike anything seen so far, on as many threads as the budget allows. By far
// the fastest on hard levels. The route is shortened afterwards. It does not count rule changes.
SearchResult solve_quickly(const Problem& problem, SearchBudget& budget);

// What a thread holds besides its states: mostly the engine's cache of rule sets.
constexpr std::uint64_t kThreadBytes = std::uint64_t{32} << 20;

// The part of the memory budget that is not for states. It leaves room for the interpreter, so
// that the budget bounds the whole process, unless that would leave too little to search with.
constexpr std::uint64_t overhead(const SearchLimits& limits, int threads) {
  constexpr std::uint64_t kProcessBytes = std::uint64_t{40} << 20;
  return std::min(kProcessBytes + kThreadBytes * threads, limits.memory_bytes / 8 * 7);
}

}  // namespace puzzlehand::baba
