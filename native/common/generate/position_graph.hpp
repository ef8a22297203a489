// Every position that can be reached from a start, and how far each one is from a win.
#pragma once

#include <algorithm>
#include <vector>

#include "common/generate/measure.hpp"

namespace puzzlehand::generate {

// A position's distance is the fewest turning points on any winning route, shortest or not, so its
// depth is at least that. Positions that differ by a walk count as one.
template <typename Position>
class PositionGraph {
 public:
  static constexpr int kLost = -1;

  // The start gets id 0. False if it cannot be won, or if there are more than `most_positions`.
  template <typename Sketch>
  bool explore(const Sketch& sketch, PositionId most_positions) {
    table_.clear();
    table_.insert(sketch.without_walks(sketch.start));
    edges_.clear();
    last_edge_into_.assign(1, kNoEdge);
    last_winning_edge_ = kNoEdge;
    for (PositionId id = 0; id < size(); ++id) {
      if (size() > most_positions) return false;
      sketch.each_event(Position(table_[id]), [&](const Position& next, const MoveResult& move) {
        add_edge(id, next, move);
      });
    }
    if (last_winning_edge_ == kNoEdge) return false;
    find_distances();
    return true;
  }

  PositionId size() const { return table_.size(); }
  const Position& operator[](PositionId id) const { return table_[id]; }
  int distance(PositionId id) const { return best_[id].turning_points; }
  int count_winnable() const {
    const auto is_winnable = [](const RoutesFrom& routes) {
      return routes.turning_points != kLost;
    };
    return static_cast<int>(std::count_if(best_.begin(), best_.end(), is_winnable));
  }
  bool can_win_from(const Position& position) const {
    const PositionId id = table_.find(position);
    return id != kNoPosition && distance(id) != kLost;
  }

  // Whether some route wins from `start` through positions that are all `allowed`.
  template <typename Allowed>
  bool wins_within(PositionId start, Allowed&& allowed) {
    seen_.assign(size(), false);
    pending_.clear();
    const auto follow = [&](EdgeId id) {
      for (; id != kNoEdge; id = edges_[id].earlier) {
        const PositionId from = edges_[id].from;
        if (seen_[from]) continue;
        seen_[from] = true;
        if (allowed(table_[from])) pending_.push_back(from);
      }
    };
    follow(last_winning_edge_);
    while (!pending_.empty()) {
      const PositionId id = pending_.back();
      if (id == start) return true;
      pending_.pop_back();
      follow(last_edge_into_[id]);
    }
    return false;
  }

 private:
  using EdgeId = std::uint32_t;
  static constexpr EdgeId kNoEdge = ~EdgeId{0};
  struct Edge {
    PositionId from;
    EdgeId earlier;  // Into the same position.
    MoveResult move;
  };
  // The best routes from a position.
  struct RoutesFrom {
    int turning_points = kLost;
    Cells first_pushed;  // By any of them, if a push of the same piece just before saves one.
  };

  void add_edge(PositionId from, const Position& next, const MoveResult& move) {
    EdgeId* last = &last_winning_edge_;
    if (!move.won) {
      const auto [id, is_new] = table_.insert(next);
      if (is_new) last_edge_into_.push_back(kNoEdge);
      last = &last_edge_into_[id];
    }
    edges_.push_back({from, *last, move});
    *last = static_cast<EdgeId>(edges_.size() - 1);
  }

  // Breadth first, backwards from the wins. A position is taken again whenever it improves.
  void find_distances() {
    best_.assign(size(), RoutesFrom{});
    pending_.clear();
    later_.clear();
    go_back(last_winning_edge_, {0, {}});
    while (!pending_.empty() || !later_.empty()) {
      if (pending_.empty()) pending_.swap(later_);
      const PositionId id = pending_.back();
      pending_.pop_back();
      go_back(last_edge_into_[id], best_[id]);
    }
  }

  void go_back(EdgeId id, const RoutesFrom after) {
    for (; id != kNoEdge; id = edges_[id].earlier) {
      const auto& [from, earlier, move] = edges_[id];
      const bool turns = move.changed_rules || move.pushed_from;
      const bool saves = static_cast<bool>(move.pushed_to & after.first_pushed);
      RoutesFrom route{after.turning_points + turns - saves, after.first_pushed};
      if (move.pushed_from) route.first_pushed = move.changed_rules ? Cells{} : move.pushed_from;

      RoutesFrom& best = best_[from];
      if (best.turning_points == route.turning_points) {
        if (!(route.first_pushed & ~best.first_pushed)) continue;
        best.first_pushed |= route.first_pushed;
      } else if (best.turning_points == kLost || route.turning_points < best.turning_points) {
        best = route;
      } else {
        continue;
      }
      (route.turning_points == after.turning_points ? pending_ : later_).push_back(from);
    }
  }

  PositionTable<Position> table_;
  std::vector<Edge> edges_;
  std::vector<EdgeId> last_edge_into_;
  EdgeId last_winning_edge_ = kNoEdge;
  std::vector<RoutesFrom> best_;
  std::vector<bool> seen_;
  std::vector<PositionId> pending_, later_;
};

}  // namespace puzzlehand::generate
