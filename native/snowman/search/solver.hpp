// The searches. Each gives the same answer on every machine unless its time runs out.
#pragma once

#include "common/search_budget.hpp"
#include "snowman/search/position.hpp"

namespace puzzlehand::snowman {

// A solution with the fewest pushes, or the fewest moves.
SearchResult solve_optimally(const Board& start, Measure measure, SearchBudget& budget);

// Any solution, soon. Like solve_optimally, it says kUnsolvable only when nothing is left to try.
SearchResult solve_quickly(const Board& start, SearchBudget& budget);

}  // namespace puzzlehand::snowman
