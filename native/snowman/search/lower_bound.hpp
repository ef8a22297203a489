// A number of pushes that a position needs at least. It is 0 only for a finished room.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "common/bits.hpp"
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

  // Some of the parent's loose balls, one bit each.
  using BallSet = unsigned;

  // Remembers recent answers, and more of them the more often it is asked in vain.
  class Memo {
   public:
    template <typename Function>
    int get(std::uint64_t balls, Function&& work_out) {
      if (misses_ > 2 * entries_.size() && bits_ < most_bits_) entries_.assign(1U << ++bits_, {});
      Entry& entry = entries_[balls * 0x9E3779B97F4A7C15ULL >> (64 - bits_)];
      if (entry.balls != balls) {
        entry = {balls, work_out()};
        ++misses_;
      }
      return entry.pushes;
    }
    explicit Memo(std::uint64_t most_bytes)
        : most_bits_(std::min(18, bits_for(most_bytes / sizeof(Entry)))) {}
    std::uint64_t bytes() const { return entries_.size() * sizeof(Entry); }

   private:
    struct Entry {
      std::uint64_t balls = 0;
      int pushes = 0;
    };

    int bits_ = 10, most_bits_;
    std::vector<Entry> entries_ = std::vector<Entry>(1U << bits_);
    std::uint64_t misses_ = 0;
  };

  bool is_cornered(const Position& child) const;
  int sharing_of_child(const Position& child);
  BallSet all_loose() const { return (1u << loose_.size()) - 1; }
  BallSet set_of(Ball ball) const;
  int cheapest_sharing(BallSet balls);
  int cheapest_sharing_with(Ball ball, BallSet others);
  int trio(Ball first, Ball second, Ball third);
  int snowman(Ball base, Ball middle, Ball head);

  BallReach reach_;
  std::vector<Ball> loose_;  // the parent's balls that are not in a snowman, sorted
  std::vector<int> known_sharings_;
  Memo known_trios_, known_wholes_;
};

}  // namespace puzzlehand::snowman
