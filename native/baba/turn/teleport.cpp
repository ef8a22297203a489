// TELE: what touches a pad jumps to another pad of the same name.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

Slot other_pad(Turn& turn, const std::vector<Slot>& pads, Slot from) {
  const auto is_exit = [&](Slot pad) {
    return pad != from && turn.board[pad].noun() == turn.board[from].noun();
  };
  turn.spend(pads.size());
  const auto exits = static_cast<std::size_t>(std::count_if(pads.begin(), pads.end(), is_exit));
  unsigned skipped = turn.dice.roll(exits);
  for (const Slot pad : pads) {
    if (is_exit(pad) && skipped-- == 0) return pad;
  }
  return kNoSlot;
}

}  // namespace

void teleport(Turn& turn) {
  if (!turn.rules().gives(effects(kTele)) || turn.list(kTele, turn.crowded()).empty()) return;
  const std::vector<Slot>& pads = turn.list(kTele);
  std::vector<Slot>&arrived = turn.workspace.victims, &travellers = turn.workspace.others;
  arrived.clear();
  for (const Slot pad : pads) {
    if (!turn.touches_anything(pad) || turn.is_doomed(pad)) continue;
    travellers.clear();
    for (const Slot slot : turn.board.at(turn.board[pad].cell)) {
      if (turn.touches(pad, slot) && turn.board[slot].noun() != turn.board[pad].noun()) {
        travellers.push_back(slot);
      }
    }
    for (const Slot slot : travellers) {
      if (!turn.spend(arrived.size())) return;
      if (std::count(arrived.begin(), arrived.end(), slot) || turn.has(slot, kStill)) continue;
      const Slot exit = other_pad(turn, pads, pad);
      if (exit == kNoSlot) break;
      turn.board.move(slot, turn.board[exit].cell);
      arrived.push_back(slot);
    }
  }
}

}  // namespace puzzlehand::baba
