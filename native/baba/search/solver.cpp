#include "baba/search/solver.hpp"

#include <future>
#include <system_error>

#include "baba/search/a_star.hpp"
#include "baba/search/explorer.hpp"
#include "baba/search/route_to_beat.hpp"
#include "baba/search/shorten.hpp"

namespace puzzlehand::baba {
namespace {

// A brief exploration may look at one state for this many that the exact search has stored.
constexpr std::uint64_t kStatesPerExplored = 40;
// The states that an exact search may take to improve on a route. Small levels need no more.
constexpr std::uint64_t kStatesToPerfect = 20'000;
// The effort put into shortening a route grows with what it took to find.
constexpr std::uint64_t kLeastShortening = 60'000, kMostShortening = 300'000;
// A try at beating a route may take this many states for each of its moves, and half as many again
// after each failure.
constexpr std::uint64_t kStatesPerMoveToBeat = 100, kMostToBeat = 100'000;
constexpr int kMostTriesToBeat = 24;
// The failures in a row that end the tries. A search towards a goal is one step of many, in play.
constexpr int kFailuresForALevel = 5, kFailuresForAGoal = 1;

constexpr std::uint64_t kLeastAsideBytes = 24 << 20;

// For a search on the side, whose states are not kept and so do not count against the budget.
SearchBudget aside_from(SearchBudget& budget, std::uint64_t states) {
  SearchLimits limits;
  limits.states = states;
  limits.memory_bytes = std::max(budget.limits().memory_bytes / 16, kLeastAsideBytes);
  return SearchBudget(limits, [&budget](std::uint64_t) { return !budget.is_overdue(); });
}

// A route that a brief exploration finds, shortened.
std::optional<std::string> explore_briefly(const Problem& problem, const std::string& route_to_beat,
                                           std::uint64_t states, std::uint64_t seed,
                                           SearchBudget& budget) {
  SearchBudget aside = aside_from(budget, states);
  Exploration exploration{problem, aside, route_to_beat};
  const SearchResult result = explore(exploration, 0, seed);
  if (result.status != SearchStatus::kSolved) return std::nullopt;
  return shorten(problem, result.route, budget, std::min(states * 16, kMostShortening));
}

// Whenever the time runs out, it has the best route so far.
SearchResult polished(SearchResult result, const Problem& problem, int most_failures,
                      SearchBudget& budget) {
  if (result.status != SearchStatus::kSolved || result.optimal || budget.is_overdue())
    return result;
  const std::uint64_t effort = std::min(kLeastShortening + 2 * budget.states(), kMostShortening);
  result.route = shorten(problem, result.route, budget, effort);

  SearchBudget aside = aside_from(budget, kStatesToPerfect);
  const SearchResult exact = run_a_star(problem, {true, 0, result.route, {}}, aside);
  if (exact.status == SearchStatus::kSolved) result = exact;

  std::uint64_t states = kStatesPerMoveToBeat * result.route.size();
  for (int tries = 0, failures = 0; tries < kMostTriesToBeat && failures < most_failures; ++tries) {
    states = std::min(states, kMostToBeat);
    if (result.optimal || result.route.size() >= RouteToBeat::kLongest || budget.is_overdue())
      break;
    const auto route =
        explore_briefly(problem, result.route, states, static_cast<std::uint64_t>(tries), budget);
    if (route && route->size() < result.route.size()) {
      result.route = *route;
      failures = 0;
    } else {
      states += states / 2;
      ++failures;
    }
  }
  return result;
}

// However one thread's search ends, it ends the others'.
SearchResult explore_until_over(Exploration& exploration, int thread) {
  SearchResult result;
  try {
    result = explore(exploration, thread, static_cast<std::uint64_t>(thread));
  } catch (const std::bad_alloc&) {
    // The system has less memory than the budget allows.
  }
  exploration.is_over = true;
  return result;
}

}  // namespace

SearchResult solve_by_moves(const Problem& problem, double weight, SearchBudget& budget) {
  Order order{true, weight, {}, {}};
  std::string explored;
  const bool can_explore = !problem.scope.max_rule_changes;
  if (weight == 0 && can_explore) {
    order.find_any_route = [&](std::uint64_t states) {
      const auto route =
          explore_briefly(problem, explored, states / kStatesPerExplored, states, budget);
      if (route && route->size() < RouteToBeat::kLongest) explored = *route;
      return route;
    };
  }
  const SearchResult result = run_a_star(problem, order, budget);
  return can_explore ? polished(result, problem, kFailuresForAGoal, budget) : result;
}

SearchResult solve_by_actions(const Problem& problem, SearchBudget& budget) {
  return run_a_star(problem, {false, 0, {}, {}}, budget);
}

SearchResult solve_quickly(const Problem& problem, SearchBudget& budget) {
  if (problem.start.outcome != Outcome::kNone) return solve_by_actions(problem, budget);
  const SearchLimits& limits = budget.limits();
  // At least half of the memory is for states.
  const auto affordable = static_cast<int>(limits.memory_bytes / 2 / kThreadBytes);
  const int threads = std::max(1, std::min(limits.threads, affordable));
  Exploration exploration{problem, budget, "", {overhead(limits, threads)}};
  std::vector<std::future<SearchResult>> others;
  try {
    for (int thread = 1; thread < threads; ++thread) {
      others.push_back(
          std::async(std::launch::async, explore_until_over, std::ref(exploration), thread));
    }
  } catch (const std::system_error&) {
    // The system gives no more threads; those that started will do.
  }
  SearchResult best = explore_until_over(exploration, 0);
  for (std::future<SearchResult>& other : others) {
    const SearchResult result = other.get();
    if (best.status == SearchStatus::kBudget || result.status == SearchStatus::kSolved) {
      best = result;
    }
  }
  // Hashes are blind to the order of units, so running out of them proves nothing yet.
  if (best.status == SearchStatus::kUnsolvable) best = solve_by_actions(problem, budget);
  return polished(best, problem, kFailuresForALevel, budget);
}

}  // namespace puzzlehand::baba
