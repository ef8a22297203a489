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

// The second player's keys move YOU while nothing is YOU2.
Name steered_by(Turn& turn, Input input) {
  if (input < Input::kRight2) return kYou;
  bool found = !turn.list(kYou2).empty() || turn.has(kTheLevel, kYou2);
  turn.each_empty(effects(kYou2), [&](Actor) { found = true; });
  return found ? kYou2 : kYou;
}

// One 3D unit at a time has the camera: up walks, left and right turn, down hands the camera on.
void steer_camera(Turn& turn, Pass& pass, Direction key) {
  const std::vector<Slot>& candidates = turn.list(k3d);
  if (candidates.empty()) return;
  Notes& notes = turn.state.notes;
  const Slot holder = turn.board.find(notes.get(Notes::key(Topic::kCamera)));
  auto camera = std::find(candidates.begin(), candidates.end(), holder);
  if (camera == candidates.end()) camera = candidates.begin();
  if (key == kDown && ++camera == candidates.end()) camera = candidates.begin();
  const Actor who = turn.unit(*camera);
  notes.set(Notes::key(Topic::kCamera), candidates.size() > 1 ? turn.board[who.slot].id : 0);
  turn.board.changed |= key == kDown && candidates.size() > 1;
  if (key == kUp) return list_player(turn, pass, who, turn.facing(who));
  if (key == kDown || turn.has(who, kSleep)) return;
  turn.board.face(who.slot, rotated(turn.facing(who), key == kLeft ? 1 : -1));
}

}  // namespace

void move_players(Turn& turn, Input input) {
  turn.workspace.movement.attempts = 0;
  turn.workspace.movement.shoves = 0;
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
