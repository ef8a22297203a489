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
  static constexpr int kActions = kInputCount;

  Stage(const Game& game, const Canvas& canvas);
  Stage(const Stage&) = delete;

  State start(std::uint64_t seed) const { return level_->start(seed); }
  Standing step(State& state, int action);
  void draw(const State& state, std::uint8_t* planes) const;

 private:
  const std::shared_ptr<const Level> level_;
  // An episode ends where a search for a pass would stop.
  const Problem problem_;
  Referee referee_;
  Space space_;

  std::vector<std::size_t> cell_offsets_;  // Within a plane.
  std::vector<std::size_t> kind_planes_;
  std::array<std::size_t, 4> facing_planes_;
  std::size_t inside_plane_;
  std::vector<std::uint8_t> inside_;
};

}  // namespace puzzlehand::baba
