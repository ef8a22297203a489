// The first pass of movement: YOU, YOU2 and 3D answer the input.
#include "baba/movement/pass.hpp"
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

void list_player(Turn& turn, Pass& pass, Actor who, Direction way) {
  const Name lock = turn.lock_against(who, way);
  const Effects hindrances = turn.among(who, effects(kSleep, kStill, lock));
  if (who.is_unit() && !(hindrances & effects(kSleep))) turn.board.face(who.slot, way);
  if (hindrances == 0) return pass.add(who, Gait::kAhead, way, 0);

  std::vector<Blockage>* const blockages = turn.workspace.movement.blockages;
  if (blockages == nullptr || !who.is_unit()) return;
  const Name reason = turn.has(who, kSleep)   ? Name{kSleep}
                      : turn.has(who, kStill) ? Name{kStill}
                                              : lock;
  blockages->push_back({who.slot, {}, turn.grid.next(who.cell, way), kNoSlot, reason});
}

// The second player's keys move YOU while no unit is YOU2, and no rule says that EMPTY is.
Name steered_by(Turn& turn, Input input) {
  if (input < Input::kRight2) return kYou;
  return !turn.list(kYou2).empty() || turn.rules().may(kEmpty, effects(kYou2)) ? kYou2 : kYou;
}

// For the 3D unit that has the camera: up walks, left and right turn, down hands the camera on.
void steer_camera(Turn& turn, Pass& pass, Direction key) {
  const Slot holder = camera_holder(turn);
  if (holder == kNoSlot) return;
  const Actor who = turn.unit(holder);
  if (key == kDown) {
    pass_camera_on(turn);
    turn.board.changed = true;  // Undo records it, even if the camera comes round to the same unit.
  }
  if (key == kUp) return list_player(turn, pass, who, turn.facing(who));
  if (key == kDown || turn.has(who, kSleep)) return;
  turn.board.face(who.slot, rotated(turn.facing(who), key == kLeft ? 1 : -1));
}

}  // namespace

void move_players(Turn& turn, Input input) {
  turn.workspace.movement.attempts = 0;
  turn.workspace.movement.shoves = 0;
  turn.workspace.movement.strays.clear();
  const Direction way = direction_of(input);
  if (way == kNoDirection || !turn.rules().gives(kPlayers)) return;
  const Name player = steered_by(turn, input);
  if (turn.has(kTheLevel, player) && !turn.is_stuck(kTheLevel, way)) {
    turn.state.level_facing = way;
    turn.board.changed = true;  // The picture slides, which undo takes back.
  }
  Pass pass(turn);
  for (const Actor who : turn.actors(player)) list_player(turn, pass, who, way);
  if (turn.rules().gives(effects(k3d))) steer_camera(turn, pass, way);
  pass.run();
}

}  // namespace puzzlehand::baba
