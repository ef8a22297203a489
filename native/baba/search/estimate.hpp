// A guess at the moves left to a goal. It only steers, so it may be wrong either way.
#pragma once

#include <unordered_map>

#include "baba/search/referee.hpp"

namespace puzzlehand::baba {

// For one thread. The problem must outlive it.
class Estimate {
 public:
  explicit Estimate(const Problem& problem);

  // `is_worded`: whether the goal's words are already as it wants them.
  std::uint32_t operator()(const State& state, bool is_worded);
  std::uint64_t bytes() const {
    return pushes_.size() * grid_.size() * sizeof(Distances::value_type);
  }

 private:
  using Distances = std::vector<std::uint16_t>;  // For each cell.

  const Distances& pushes_from(Cell source);
  std::uint32_t pushes_to_line_up(const Board& board);
  std::uint32_t steps_to_target(const State& state) const;

  const Goal& goal_;
  const Grid& grid_;
  std::vector<bool> blocked_;  // By the edge, a fixed unit or a wall.
  std::unordered_map<Cell, Distances> pushes_;
  std::vector<std::vector<const Distances*>> tiles_;  // For each of the goal's words.
};

}  // namespace puzzlehand::baba
