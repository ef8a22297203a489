// The board as a search sees it: a step is a walk and then one push.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "common/state_table.hpp"
#include "snowman/board.hpp"

namespace puzzlehand::snowman {

enum class Measure { kPushes, kMoves };

struct Push {
  int stand;
  int direction;
  int walk;  // the steps that take the player to `stand`
};

class Position {
 public:
  // Counting pushes, positions that differ only by a walk have the same key.
  Position(Board board, Measure measure);

  const Board& board() const { return board_; }
  const std::vector<Ball>& balls() const { return balls_; }
  int count_of(Cell size) const { return size_counts_[size >> 1]; }
  int snow_count() const { return snow_count_; }
  std::uint64_t snow_hash() const { return snow_hash_; }
  int cost_of(const Push& push) const { return measure_ == Measure::kMoves ? push.walk + 1 : 1; }

  void write_key(StateKey& key);
  void load(const std::uint8_t* key);
  // The balls alone as one number, or 0 if they are too many for that.
  std::uint64_t ball_code() const;

  // Every push that the player can walk to.
  void list_pushes(std::vector<Push>& pushes);
  // Makes the push. `take_back` undoes the last one made, once.
  void make(const Push& push);
  void take_back();
  // The ball that it moved, before and after.
  std::pair<Ball, Ball> moved_ball() const { return last_.ball; }

  // The keys to press for pushes that lead from here through each of the states in turn.
  std::string route_through(const std::vector<StateKey>& states);

 private:
  struct LastPush {
    int player, next, beyond;
    Cell next_before, beyond_before;
    std::pair<Ball, Ball> ball;
  };

  // Finds the cells that the player can walk to, and returns the first in reading order.
  int flood();
  std::string walk_to(int cell) const;
  std::uint32_t code_of(Ball ball) const { return floor_index_[cell_of(ball)] << 2 | (ball & 3); }
  int snow_bits_in(std::size_t word) const;
  void set_snow(int cell, bool snow);
  void replace_ball(Ball from, Ball to);

  Board board_;
  Measure measure_;
  std::vector<Ball> balls_;  // sorted
  std::array<int, 3> size_counts_{};

  // Keys number only the cells where something can be.
  std::vector<int> floor_cells_;
  std::vector<std::uint32_t> floor_index_;
  int cell_bits_ = 1;

  // One bit for each cell that had snow at first.
  std::vector<int> snow_cells_, snow_bit_of_;
  std::vector<std::uint32_t> snow_bits_;
  int snow_count_ = 0;
  std::uint64_t snow_hash_ = 0;

  LastPush last_{};
  static constexpr int kUnreached = -1;
  std::vector<int> steps_to_, reached_;
  std::size_t reached_count_ = 0;
};

}  // namespace puzzlehand::snowman
