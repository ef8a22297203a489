// Many episodes that are stepped and drawn together, for training.
//
// A game plugs in a Stage: one level, made ready for playing and drawing.
//
//   Stage(const Game& start, const Canvas& canvas);
//   Stage::State, Stage::kActions
//   State start(std::uint64_t seed) const;
//   Standing step(State& state, int action);
//   void draw(const State& state, std::uint8_t* planes) const;  // Onto zeros.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace puzzlehand {

// What a step did to its episode.
enum class Standing : std::uint8_t { kPlaying, kPassed, kLost };

// The layout of one observation: planes of 0 and 1, each `height` rows of `width` cells.
struct Canvas {
  std::vector<std::string> planes;
  int width = 0;
  int height = 0;

  std::size_t area() const { return static_cast<std::size_t>(width) * height; }
  std::size_t size() const { return area() * planes.size(); }
  std::size_t cell(int x, int y) const { return static_cast<std::size_t>(y) * width + x; }

  // Where a plane begins.
  std::size_t plane(std::string_view name) const {
    const auto found = std::find(planes.begin(), planes.end(), name);
    if (found == planes.end()) throw std::invalid_argument("no plane for " + std::string(name));
    return area() * static_cast<std::size_t>(found - planes.begin());
  }

  void require_room(int level_width, int level_height) const {
    if (level_width > width || level_height > height) {
      throw std::invalid_argument("a level is larger than the planes");
    }
  }
};

// For one thread at a time. Whatever throws has changed nothing.
template <typename Stage>
class Batch {
 public:
  template <typename Game>
  Batch(const std::vector<const Game*>& levels, Canvas canvas, std::size_t size)
      : canvas_(std::move(canvas)), episodes_(size) {
    for (const Game* level : levels) stages_.emplace_back(*level, canvas_);
  }

  std::size_t size() const { return episodes_.size(); }
  const Canvas& canvas() const { return canvas_; }

  void start(std::size_t slot, std::size_t level, std::uint64_t seed) {
    Stage& stage = stages_.at(level);
    episodes_.at(slot).emplace(Episode{&stage, stage.start(seed), {}, Standing::kPlaying});
  }

  // The actions that have been played since the start.
  const std::vector<std::uint8_t>& actions(std::size_t slot) const { return begun(slot).actions; }

  // Plays an action in each episode that is neither over nor `resting`.
  void step(const std::int64_t* actions, const bool* resting, std::uint8_t* standings) {
    for (std::size_t slot = 0; slot < size(); ++slot) {
      if (resting[slot]) continue;
      begun(slot);
      if (actions[slot] < 0 || actions[slot] >= Stage::kActions) {
        throw std::invalid_argument("no such action");
      }
    }
    for (std::size_t slot = 0; slot < size(); ++slot) {
      std::optional<Episode>& episode = episodes_[slot];
      if (!resting[slot] && episode->standing == Standing::kPlaying) {
        episode->actions.push_back(static_cast<std::uint8_t>(actions[slot]));
        episode->standing = episode->stage->step(episode->state, episode->actions.back());
      }
      standings[slot] = static_cast<std::uint8_t>(episode ? episode->standing : Standing::kPlaying);
    }
  }

  // Writes `size()` observations, one after another.
  void draw(std::uint8_t* planes) const {
    for (std::size_t slot = 0; slot < size(); ++slot, planes += canvas_.size()) {
      const Episode& episode = begun(slot);
      std::fill_n(planes, canvas_.size(), std::uint8_t{0});
      episode.stage->draw(episode.state, planes);
    }
  }

 private:
  struct Episode {
    Stage* stage;
    typename Stage::State state;
    std::vector<std::uint8_t> actions;
    Standing standing;
  };

  const Episode& begun(std::size_t slot) const {
    if (!episodes_.at(slot)) throw std::invalid_argument("an episode has not been started");
    return *episodes_[slot];
  }

  const Canvas canvas_;
  std::deque<Stage> stages_;  // A deque never moves them.
  std::vector<std::optional<Episode>> episodes_;
};

}  // namespace puzzlehand
