// Makes a route shorter, with no claim that it becomes the shortest.
#pragma once

#include <string>

#include "baba/search/problem.hpp"
#include "common/search_budget.hpp"

namespace puzzlehand::baba {

// `route` must solve the problem, and so does the result. It stops after trying about `effort`
// actions, or when the budget's time is up.
std::string shorten(const Problem& problem, std::string route, SearchBudget& budget,
                    std::uint64_t effort);

}  // namespace puzzlehand::baba
