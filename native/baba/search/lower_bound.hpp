// A number of turns that passing the level takes at least, from where the tiles are.
#pragma once

#include "baba/search/problem.hpp"
#include "baba/search/words.hpp"

namespace puzzlehand::baba {

// While nothing is WIN, that word must be brought to the end of a row of three. Where tiles move
// only by being pushed, each turn moves some of them one cell, all the same way. So the turns
// across and the turns along add up, and none of them is a walk. For one thread.
class LowerBound {
 public:
  static constexpr std::uint32_t kMost = 254, kNever = 255;

  LowerBound(const Problem& problem, const Words& words);

  // For a state that has not reached the goal, so at least 1.
  std::uint32_t turns_left(const State& state) {
    return applies_ && !state.rules->gives(effects(kWin)) ? turns_to_write(state.board) : 1;
  }
  std::uint64_t bytes() const { return measured_ * grid_.size(); }

 private:
  // Where a tile can be pushed from one cell, if only fixed cells were in its way.
  struct Reach {
    std::vector<std::uint8_t> pushes;  // For each cell.
    std::array<int, 2> at, low, high;  // Its coordinates, and the least and most that they can be.
    Cell cell;
    bool is_stuck() const { return low == high; }
  };
  struct Tile {
    Slot slot;
    WordType type;
    const Reach* reach;
  };

  const Reach& reach_from(Cell cell);
  std::uint32_t turns_to_write(const Board& board);
  std::uint32_t turns_to_line_up(const std::array<const Reach*, 3>& row, int axis) const;

  const Grid& grid_;
  bool applies_;
  std::vector<std::uint8_t> is_fixed_;
  std::vector<Reach> reaches_;  // For each cell; empty until needed.
  std::uint64_t measured_ = 0;
  std::vector<Tile> openers_, joiners_, wins_;  // The tiles that could be first, second and last.
};

}  // namespace puzzlehand::baba
