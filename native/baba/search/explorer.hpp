// The search that finds routes fast, and proves nothing.
#pragma once

#include <atomic>

#include "baba/search/problem.hpp"
#include "common/search_budget.hpp"

namespace puzzlehand::baba {

// What the threads share. Each explores by itself: what one finds in a moment another may never
// find, so that gains more than sharing one search would.
struct Exploration {
  const Problem& problem;
  SearchBudget& budget;
  std::string route_to_beat;  // If there is one, only a shorter route counts.
  std::atomic<std::uint64_t> bytes{0};
  std::atomic<bool> is_over{false};
};

// Threads differ in their weights. kUnsolvable means only that it has run out of hashes, or of
// states that could beat the route.
SearchResult explore(Exploration& exploration, int thread, std::uint64_t seed);

}  // namespace puzzlehand::baba
