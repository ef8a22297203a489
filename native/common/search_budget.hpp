// What a search may spend, and how it is told to stop. The same for every game.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>
#include <thread>
#include <utility>

namespace puzzlehand {

struct SearchLimits {
  double seconds = std::numeric_limits<double>::infinity();
  std::uint64_t states = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t memory_bytes = std::uint64_t{1} << 30;
  int threads = 1;
};

enum class SearchStatus { kSolved, kUnsolvable, kBudget };

struct SearchResult {
  SearchStatus status = SearchStatus::kBudget;
  std::string route;
  bool optimal = false;
  int at_least = 0;  // Out of budget: what an optimal search has shown any route to cost.
};

// Any thread may use it. Only the thread that made it calls `report`.
class SearchBudget {
 public:
  // Called a few times a second with the states so far. Returns false to stop the search.
  using Report = std::function<bool(std::uint64_t)>;

  explicit SearchBudget(SearchLimits limits, Report report = {})
      : limits_(limits), report_(std::move(report)) {}

  const SearchLimits& limits() const { return limits_; }
  std::uint64_t states() const { return states_.load(std::memory_order_relaxed); }
  void add_states(std::uint64_t count) { states_.fetch_add(count, std::memory_order_relaxed); }
  bool has_room_for_a_state() const { return states() < limits_.states; }
  void stop() { stopped_.store(true, std::memory_order_relaxed); }
  bool stopped() const { return stopped_.load(std::memory_order_relaxed); }

  // Like `spent`, for work that stores no states.
  bool is_overdue() {
    const double elapsed = std::chrono::duration<double>(Clock::now() - start_).count();
    if (elapsed >= limits_.seconds) stop();
    if (report_ && std::this_thread::get_id() == owner_ && elapsed >= next_report_) {
      next_report_ = elapsed + kReportSeconds;
      if (!stopped() && !report_(states())) stop();
    }
    return stopped();
  }

  // Whether the search must end now, given the memory it holds. Once true, it stays true.
  // It reads the clock (about 25 ns), so ask about once for each state expanded.
  bool spent(std::uint64_t bytes_held) {
    if (!has_room_for_a_state() || bytes_held >= limits_.memory_bytes) stop();
    return is_overdue();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr double kReportSeconds = 0.1;

  const SearchLimits limits_;
  const Report report_;
  const Clock::time_point start_ = Clock::now();
  const std::thread::id owner_ = std::this_thread::get_id();
  double next_report_ = kReportSeconds;
  std::atomic<std::uint64_t> states_{0};
  std::atomic<bool> stopped_{false};
};

}  // namespace puzzlehand
