// How far a state is from winning, in the walls and hazards that lie in the way.
#pragma once

#include "baba/search/space.hpp"

namespace puzzlehand::baba {

// For one thread.
class Obstacles {
 public:
  explicit Obstacles(Space& space) : walks_(space.new_walks()) {}

  // The fewest between any player and something that is WIN, or that word. A wall counts twice.
  int count(const State& state, Slot player);

 private:
  static constexpr int kMost = 7;

  void spread(const State& state);

  Walks walks_;
  std::vector<std::uint8_t> crossed_;             // For each cell.
  std::array<std::vector<Cell>, kMost> pending_;  // By what was crossed on the way.
};

}  // namespace puzzlehand::baba
