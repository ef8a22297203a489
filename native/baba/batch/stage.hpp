// One Baba level as common/batch.hpp plays and draws it.
#pragma once

#include <array>

#include "baba/game.hpp"
#include "baba/search/referee.hpp"
#include "baba/search/space.hpp"
#include "common/batch.hpp"

namespace puzzlehand::baba {

// Every kind of unit that play can bring about in a level.
std::vector<Kind> possible_kinds(const Level& level);

class Stage {
 public:
  using State = baba::State;
  using Workspace = Engine;
  static constexpr int kActions = kInputCount;

  // The legend names `inside`, each facing and each possible unit. It may also name properties.
  Stage(const Game& game, const Canvas& canvas, const Legend& legend);
  Stage(const Stage&) = delete;

  const Canvas& canvas() const { return canvas_; }
  State start(std::uint64_t seed) const { return level_->start(seed); }
  Standing step(State& state, int action, Engine& engine);
  void draw(const State& state, std::uint8_t* planes) const;

 private:
  struct Point {
    std::int16_t x, y;
  };

  const std::shared_ptr<const Level> level_;
  const Canvas canvas_;
  Ink inside_;
  std::array<Ink, 4> facings_;
  std::array<Ink, 4> properties_;
  Effects shown_properties_ = 0;
  std::vector<Ink> kinds_;
  std::vector<Point> points_;  // For each cell, to save a division.

  // An episode ends where a search for a pass would stop.
  const Problem problem_;
  Referee referee_;
  Space space_;
};

}  // namespace puzzlehand::baba
