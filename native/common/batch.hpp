// Many episodes that are stepped and drawn together, for training.
//
// A game plugs in a Stage: one level, made ready for playing and drawing.
//
//   Stage(const Game& start, const Canvas& canvas, const Legend& legend);
//   Stage::State, Stage::kActions
//   Stage::Workspace  // Buffers and caches that a batch's episodes share.
//   const Canvas& canvas() const;
//   State start(std::uint64_t seed) const;
//   Standing step(State& state, int action, Workspace& workspace);
//   void draw(const State& state, std::uint8_t* planes) const;  // Onto zeros.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <vector>

#include "common/canvas.hpp"

namespace puzzlehand {

// What a step did to its episode.
enum class Standing : std::uint8_t { kPlaying, kPassed, kLost };

// For one thread at a time, as are its stages. Whatever throws has changed nothing.
template <typename Stage>
class Batch {
 public:
  Batch(std::size_t size, int actions)
      : actions_(std::min(actions, int{Stage::kActions})), episodes_(size) {}

  std::size_t size() const { return episodes_.size(); }

  void start(std::size_t slot, std::shared_ptr<Stage> stage, std::uint64_t seed) {
    if (!stage) throw std::invalid_argument("no stage");
    Episode& episode = episodes_.at(slot);
    episode.state = stage->start(seed);
    episode.stage = std::move(stage);
    episode.actions.clear();
    episode.standing = Standing::kPlaying;
  }

  // The actions that have been played since the start.
  const std::vector<std::uint8_t>& actions(std::size_t slot) const { return begun(slot).actions; }

  // Plays an action in each episode that is neither over nor `resting`.
  void step(const std::int64_t* actions, const bool* resting, std::uint8_t* standings) {
    for (std::size_t slot = 0; slot < size(); ++slot) {
      if (!resting[slot]) begun(slot);
      if (actions[slot] < 0 || actions[slot] >= actions_) {
        throw std::invalid_argument("no such action");
      }
    }
    for (std::size_t slot = 0; slot < size(); ++slot) {
      Episode& episode = episodes_[slot];
      if (!resting[slot] && episode.standing == Standing::kPlaying) {
        episode.actions.push_back(static_cast<std::uint8_t>(actions[slot]));
        episode.standing = episode.stage->step(*episode.state, episode.actions.back(), workspace_);
      }
      standings[slot] = static_cast<std::uint8_t>(episode.standing);
    }
  }

  // `planes` has `bytes` for each episode. Those of episodes not `chosen` are left as they are.
  void draw(std::uint8_t* planes, std::size_t bytes, const bool* chosen) const {
    for (std::size_t slot = 0; slot < size(); ++slot, planes += bytes) {
      if (!chosen[slot]) continue;
      const Episode& episode = begun(slot);
      if (episode.stage->canvas().size() != bytes) {
        throw std::invalid_argument("the array has the wrong size");
      }
      std::fill_n(planes, bytes, std::uint8_t{0});
      episode.stage->draw(*episode.state, planes);
    }
  }

 private:
  struct Episode {
    std::shared_ptr<Stage> stage;
    std::optional<typename Stage::State> state;
    std::vector<std::uint8_t> actions;
    Standing standing = Standing::kPlaying;
  };

  const Episode& begun(std::size_t slot) const {
    if (!episodes_.at(slot).stage) throw std::invalid_argument("an episode has not been started");
    return episodes_[slot];
  }

  const int actions_;
  std::vector<Episode> episodes_;
  typename Stage::Workspace workspace_;
};

}  // namespace puzzlehand
