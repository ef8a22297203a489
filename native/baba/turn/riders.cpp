// After movement, SHIFT units turn whatever now rides on them.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {

void turn_riders(Turn& turn) {
  if (!turn.rules().gives(effects(kShift))) return;
  for (const Slot belt : turn.list(kShift, turn.crowded())) {
    if (!turn.touches_anything(belt) || turn.is_doomed(belt)) continue;
    for (const Slot rider : turn.board.at(turn.board[belt].cell)) {
      if (turn.touches(belt, rider)) turn.board.face(rider, turn.board[belt].facing);
    }
  }
}

}  // namespace puzzlehand::baba
