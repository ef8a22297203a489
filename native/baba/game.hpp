// A state with undo.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "baba/history.hpp"

namespace puzzlehand::baba {

// Play is deterministic, so history is just its events, with a copy of the state now and then:
// undo replays from the last copy. Copies of a game share their past and are otherwise independent.
class Game {
 public:
  Game(std::shared_ptr<const Level> level, std::uint64_t seed);

  const std::shared_ptr<const Level>& level() const { return level_; }
  const State& state() const { return state_; }
  // How many turns undo can take back.
  std::size_t undo_depth() const { return undo_depth_; }
  // What leads here from the start.
  std::vector<Event> history() const;

  void step(Engine& engine, Input input) { play(engine, Event(static_cast<std::uint32_t>(input))); }
  void play(Engine& engine, Event event);
  // Goes back to just before the last turn that changed something.
  bool undo(Engine& engine);
  void restart();

 private:
  struct Played {
    Event event;
    bool changed;
  };
  // The events since a checkpoint.
  struct Stretch {
    std::array<Played, 64> turns;
    std::size_t size = 0;
  };
  struct Checkpoint;

  void add_checkpoint();

  std::shared_ptr<const Level> level_;
  State state_;
  std::shared_ptr<Checkpoint> checkpoint_;
  Stretch recent_;
  std::size_t undo_depth_ = 0;
};

}  // namespace puzzlehand::baba
