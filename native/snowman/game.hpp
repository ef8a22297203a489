// A room being played: steps, undo and the board hash.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "snowman/board.hpp"

namespace puzzlehand::snowman {

class Game {
 public:
  explicit Game(Board start);

  const Board& board() const { return board_; }
  // Each ball keeps its place in this list, wherever it goes.
  const std::vector<Ball>& balls() const { return balls_; }
  bool won() const { return unfinished_piles_ == 0; }
  std::uint64_t board_hash() const;

  // What a press would do, without doing it.
  Press preview(int direction) const;
  Effect step(int direction);
  // Plays U D L R, W (wait) and Z (undo) until the room is won. Returns the letters played.
  std::size_t play(std::string_view route);
  // Takes back the last step that was not blocked.
  bool undo();
  void restart();

  // The steps that undo can take back, oldest first, and how many of them moved a ball.
  std::string route() const;
  std::size_t pushes() const;

 private:
  struct Turn {
    std::uint8_t direction;
    Effect effect;
    Cell next_before;
    Cell beyond_before;
  };

  void move_ball(int from, Cell from_holds, int to, Cell to_holds);
  void set_cell(int index, Cell cell);
  std::uint64_t cell_hash(int index) const;

  Board board_;
  std::vector<Ball> balls_;
  std::vector<Turn> history_;
  int unfinished_piles_ = 0;
  std::uint64_t cells_hash_ = 0;
};

}  // namespace puzzlehand::snowman
