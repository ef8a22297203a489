// One Snowman room as common/batch.hpp plays and draws it.
#pragma once

#include <array>
#include <utility>

#include "common/batch.hpp"
#include "snowman/game.hpp"

namespace puzzlehand::snowman {

class Stage {
 public:
  using State = Game;
  static constexpr int kActions = kDirections;

  Stage(const Game& game, const Canvas& canvas);

  // Nothing in this game is random.
  State start(std::uint64_t /*seed*/) const { return start_; }
  Standing step(State& state, int action) const;
  void draw(const State& state, std::uint8_t* planes) const;

 private:
  const Game start_;
  const Canvas& canvas_;
  const std::array<std::pair<Cell, std::size_t>, 5> cell_planes_;
  const std::size_t inside_plane_, player_plane_;
};

}  // namespace puzzlehand::snowman
