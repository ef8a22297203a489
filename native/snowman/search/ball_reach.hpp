// How far one ball is from each part of a snowman on each cell, if no other ball were in its way.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "snowman/search/position.hpp"

namespace puzzlehand::snowman {

// Pushes. Three of these can be added, and the sum is under kNever only if all three are.
using Distance = std::int16_t;
constexpr Distance kNever = 10'000;
constexpr Distance kFarthest = 3'000;

// Indexed by floor cell. The middle and the head count the push that stacks them.
struct Reach {
  std::vector<Distance> base, middle, head;
};

// A ball needs floor behind it to be pushed. On a cell that has snow in the starting board it may
// grow or not, as another ball may have been there first. So these distances are never too long.
class BallReach {
 public:
  BallReach(Board start, std::uint64_t memory_bytes);

  int floor_index(int cell) const { return floor_index_[cell]; }
  // Whether no ball can ever leave the cell.
  bool is_corner(int cell) const;
  // Valid until `trim`.
  const Reach& of(Ball ball);
  // Forgets all that was worked out, if it has outgrown its memory.
  void trim();
  std::uint64_t bytes() const { return known_ * floor_count_ * 3 * sizeof(Distance); }

 private:
  bool can_push(int cell, int direction) const;
  Reach explore(Ball from) const;

  Board start_;
  std::uint64_t memory_bytes_;
  std::vector<int> floor_index_;
  std::uint64_t floor_count_ = 0;
  std::vector<std::unique_ptr<Reach>> reach_;
  std::uint64_t known_ = 0;
};

}  // namespace puzzlehand::snowman
