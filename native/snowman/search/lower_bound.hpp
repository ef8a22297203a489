// A number of pushes that a position needs at least. It is 0 only for a finished room.
#pragma once

#include <cstdint>
#include <vector>

#include "snowman/search/ball_reach.hpp"

namespace puzzlehand::snowman {

constexpr int kLost = 1 << 29;

// The cheapest way to share the balls out into snowmen and bring each three together.
// A push moves one ball, so a position's children share most of that work.
class LowerBound {
 public:
  // Every position given later must have come from `start`. It takes a share of the memory.
  LowerBound(const Board& start, std::uint64_t memory_bytes);

  void set_parent(const Position& parent);
  // For the parent itself, and for the parent after one `make`. kLost if it cannot be finished.
  int of_parent(const Position& parent);
  int of_child(const Position& child);

  std::uint64_t bytes() const;

 private:
  // The ways to share out more balls than this are too many to try.
  static constexpr std::size_t kMostBalls = 12;
  static constexpr int kKnownTrioBits = 16;

  // Some of the parent's loose balls, one bit each.
  using BallSet = unsigned;

  struct KnownTrio {
    std::uint64_t balls = 0;
    int pushes = 0;
  };

  BallSet all_loose() const { return (1u << loose_.size()) - 1; }
  BallSet set_of(Ball ball) const;
  int cheapest_sharing(BallSet balls);
  int cheapest_sharing_with(Ball ball, BallSet others);
  int trio(Ball first, Ball second, Ball third);
  int snowman(Ball base, Ball middle, Ball head);

  BallReach reach_;
  std::vector<Ball> loose_;  // the parent's balls that are not in a snowman, sorted
  std::vector<int> known_sharings_;
  std::vector<KnownTrio> known_trios_;
};

}  // namespace puzzlehand::snowman
