// One Snowman room as common/batch.hpp plays and draws it.
#pragma once

#include <array>

#include "common/batch.hpp"
#include "snowman/game.hpp"

namespace puzzlehand::snowman {

class Stage {
 public:
  using State = Game;
  struct Workspace {};
  static constexpr int kActions = kDirections;

  Stage(const Game& game, const Canvas& canvas, const Legend& legend);

  const Canvas& canvas() const { return canvas_; }
  // Nothing in this game is random.
  State start(std::uint64_t /*seed*/) const { return start_; }
  Standing step(State& state, int action, Workspace& /*workspace*/) const;
  void draw(const State& state, std::uint8_t* planes) const;

 private:
  const Game start_;
  const Canvas canvas_;
  const Ink inside_, wall_, snow_, player_;
  const std::array<Ink, 3> balls_;  // Small, medium and large.
};

}  // namespace puzzlehand::snowman
