// A level's par and depth, by a breadth-first search of every move.
#pragma once

#include <optional>

#include "common/generate/cells.hpp"
#include "common/generate/position_table.hpp"

namespace puzzlehand::generate {

struct Measures {
  int par = 0;    // The fewest moves that win.
  int depth = 0;  // The fewest turning points on any route of that length.
};

// What a move did, as far as turning points go.
struct MoveResult {
  Cells pushed_from, pushed_to;
  bool changed_rules = false;
  bool won = false;
};

// The best routes to a position. One with a turning point more can never overtake them, so the
// rest are forgotten.
struct RoutesTo {
  int turning_points = 0;
  Cells last_pushed;  // By any of those routes.

  RoutesTo after(const MoveResult& move) const {
    const bool turns =
        move.changed_rules || (move.pushed_from && !(move.pushed_from & last_pushed));
    return {turning_points + turns, move.pushed_from ? move.pushed_to : last_pushed};
  }

  void merge(const RoutesTo& other) {
    if (other.turning_points < turning_points) *this = other;
    if (other.turning_points == turning_points) last_pushed |= other.last_pushed;
  }
};

// `each_move(position, visit)` calls `visit(next position, MoveResult)` for each move. Some route
// must win.
template <typename Position, typename EachMove>
Measures measure(const Position& start, EachMove&& each_move) {
  PositionTable<Position> table;
  table.insert(start);
  std::vector<RoutesTo> routes(1);
  std::optional<Measures> best;
  PositionId id = 0;
  for (int moves = 1; !best && id < table.size(); ++moves) {
    for (const PositionId next_layer = table.size(); id < next_layer; ++id) {
      each_move(Position(table[id]), [&](const Position& next, const MoveResult& move) {
        const RoutesTo route = routes[id].after(move);
        if (move.won) {
          if (!best || route.turning_points < best->depth) best = {moves, route.turning_points};
        } else if (const auto [next_id, is_new] = table.insert(next); is_new) {
          routes.push_back(route);
        } else if (next_id >= next_layer) {
          routes[next_id].merge(route);
        }
      });
    }
  }
  return best.value();
}

}  // namespace puzzlehand::generate
