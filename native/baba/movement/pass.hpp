// One pass of movement: a list of movers, and who goes first among them.
#pragma once

#include "baba/movement/traffic.hpp"

namespace puzzlehand::baba {

class Pass {
 public:
  explicit Pass(Turn& turn, bool shifting = false);

  bool lists(Actor who) { return buffers_.of(who).listed == list_; }
  // Lists a mover. If it is listed already it gets one more step, unless `steps` is 0.
  void add(Actor who, Gait gait, Direction way, int steps = 1);
  // Lists it afresh, even if it is listed already.
  void add_again(Actor who, Gait gait, Direction way, int steps = 1);
  // Rounds of one step each, until all steps are taken.
  void run();

  Traffic traffic;

 private:
  // A mover's rank rises as it is held up; the lowest rank present always goes next.
  enum Rank : std::uint8_t { kFresh, kPushing, kWaiting, kLastTry, kTurned, kLate, kFinished };

  void run_round();
  Rank sweep(std::uint8_t rank);
  void attempt(Mover& mover);
  Direction aim(Mover& mover);
  bool stays_put(const Mover& mover, Direction facing);
  void hold_up(Mover& mover, Direction way);
  void finish(Mover& mover);

  Turn& turn_;
  MovementBuffers& buffers_;
  Stamp list_;
  bool anyone_waiting_ = false;
};

}  // namespace puzzlehand::baba
