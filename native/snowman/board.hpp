// A position: what each cell holds and where the player stands.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "snowman/rules.hpp"

namespace puzzlehand::snowman {

// Directions are 0 right, 1 up, 2 left and 3 down; these are their letters in a route.
constexpr std::string_view kDirectionLetters = "RULD";
constexpr int kDirections = 4;

// A ball's cell and size in one number, which sorts by cell and then from the top of a pile down.
using Ball = std::uint32_t;
constexpr Ball make_ball(int cell, Cell size) { return static_cast<Ball>(cell) << 2 | size >> 1; }
constexpr int cell_of(Ball ball) { return static_cast<int>(ball >> 2); }
constexpr Cell size_of(Ball ball) { return static_cast<Cell>(1 << (ball & 3)); }

class Board {
 public:
  // `rows` hold # . ' and 1 to 7. The player may stand in a wall, which is how the real game
  // has its entrances. Throws std::invalid_argument for anything that is not a board.
  Board(const std::vector<std::string>& rows, int player_x, int player_y);

  int width() const { return stride_ - 2 * kMargin; }
  int height() const { return static_cast<int>(cells.size()) / stride_ - 2 * kMargin; }
  int index(int x, int y) const { return (y + kMargin) * stride_ + x + kMargin; }
  int x_of(int cell) const { return cell % stride_ - kMargin; }
  int y_of(int cell) const { return cell / stride_ - kMargin; }
  int offset(int direction) const {
    const int length = direction % 2 ? -stride_ : 1;
    return direction < 2 ? length : -length;
  }
  std::vector<std::string> rows() const;
  std::vector<Ball> balls() const;  // sorted

  std::vector<Cell> cells;
  int player = 0;

 private:
  // A press looks two cells ahead, so with this much wall around, it needs no bounds check.
  static constexpr int kMargin = 2;

  int stride_ = 0;
};

}  // namespace puzzlehand::snowman
