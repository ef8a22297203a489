// A small room as sets of cells, which is how the generator holds and plays one.
#pragma once

#include <array>

#include "common/generate/measure.hpp"
#include "snowman/rules.hpp"

namespace puzzlehand::snowman::sketching {

using namespace generate;

// All of a room but its walls.
struct Pieces {
  Cells small, medium, large;
  Cells snow;
  Cells player;

  Cells balls() const { return small | medium | large; }
  Cells snowmen() const { return small & medium & large; }
  int ball_count() const { return count(small) + count(medium) + count(large); }
  std::array<Cells*, 5> sets() { return {&small, &medium, &large, &snow, &player}; }

  // Whether the balls are too big, or too small for the snow that is left.
  bool has_wrong_sizes() const {
    const int wanted = ball_count() / 3, smalls = count(small), larges = count(large);
    return smalls < wanted || larges > wanted || smalls - larges > count(snow);
  }

  Cell at(Cells cell) const {
    return static_cast<Cell>((small & cell ? kSmall : 0) | (medium & cell ? kMedium : 0) |
                             (large & cell ? kLarge : 0) | (snow & cell ? kSnow : 0));
  }

  void set(Cells cell, Cell holds) {
    small = with(small, cell, holds & kSmall);
    medium = with(medium, cell, holds & kMedium);
    large = with(large, cell, holds & kLarge);
    snow = with(snow, cell, holds & kSnow);
  }
};

struct Sketch {
  using Position = Pieces;

  Cells floor;
  Pieces start;

  // Calls `visit(next position, MoveResult)` for each move that does not plainly lose.
  template <typename Visit>
  void each_move(const Pieces& now, Visit&& visit) const {
    for (const Cells cell : Each(around(now.player) & floor & ~now.balls())) {
      Pieces next = now;
      next.player = cell;
      visit(next, MoveResult{});
    }
    each_push(now, visit);
  }

  // Makes `player` all the cells that the player can walk to.
  Pieces without_walks(Pieces pieces) const {
    pieces.player = flood(pieces.player, floor & ~pieces.balls());
    return pieces;
  }

  // Like `each_move`, from and to positions `without_walks`.
  template <typename Visit>
  void each_event(const Pieces& now, Visit&& visit) const {
    each_push(
        now, [&](const Pieces& next, const MoveResult& move) { visit(without_walks(next), move); });
  }

 private:
  template <typename Visit>
  void each_push(const Pieces& now, Visit&& visit) const {
    const Cells open = floor & ~now.snowmen();
    const Cells corners = ~(open << 1 & open >> 1) & ~(open << kStride & open >> kStride);
    for (int way = 0; way < kWays; ++way) {
      for (const Cells from : Each(ahead(now.player, way) & now.balls() & behind(open, way))) {
        const Cells to = ahead(from, way);
        const Press result = press(now.at(from), now.at(to));
        if (is_blocked(result.effect)) continue;
        if (to & corners && lacks_a_lower_ball(result.beyond)) continue;
        Pieces next = now;
        next.set(from, result.next);
        next.set(to, result.beyond);
        next.player = moves_player(result.effect) ? from : behind(from, way);
        if (to & now.snow && next.has_wrong_sizes()) continue;
        visit(next, MoveResult{from, to, false, next.balls() == next.snowmen()});
      }
    }
  }
};

}  // namespace puzzlehand::snowman::sketching
