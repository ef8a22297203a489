// HOLD: what touches a HOLD unit is put in that unit's cell each turn, and takes no step of its
// own.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

Notes::Key holder_note(std::uint32_t id) { return Notes::key(Topic::kHolder, id); }

// Whether it can go where its holder now is.
bool can_keep_up(Turn& turn, Slot held, Slot holder) {
  const Cell from = turn.board[held].cell, to = turn.board[holder].cell;
  const Grid& grid = turn.grid;
  const Direction way = way_towards(grid.x(to) - grid.x(from), grid.y(to) - grid.y(from));
  return turn.touches(held, holder) && (from == to || !turn.is_stuck(turn.unit(held), way));
}

}  // namespace

void hold(Turn& turn) {
  Board& board = turn.board;
  Notes& notes = turn.state.notes;
  const std::vector<Slot>& holders = turn.list(kHold);
  for (const Slot holder : holders) {
    for (const Slot slot : board.at(board[holder].cell)) {
      if (turn.touches(holder, slot)) notes.set(holder_note(board[slot].id), board[holder].id);
    }
  }

  std::vector<Slot>& held = turn.workspace.others;
  held.clear();
  for (const std::uint32_t id : notes.subjects(Topic::kHolder)) {
    const Slot slot = board.find(id);
    slot == kNoSlot ? notes.set(holder_note(id), 0) : held.push_back(slot);
  }
  std::sort(held.begin(), held.end());
  for (const Slot slot : held) {
    const Slot holder = board.find(notes.get(holder_note(board[slot].id)));
    const bool still_holds = std::count(holders.begin(), holders.end(), holder) != 0;
    if (turn.spend(holders.size()) && still_holds && can_keep_up(turn, slot, holder)) {
      board.move(slot, board[holder].cell);
    } else {
      notes.set(holder_note(board[slot].id), 0);
    }
  }
}

}  // namespace puzzlehand::baba
