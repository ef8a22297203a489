// SELECT: a map's cursor steps onto paths and open levels, and rides the level that it is on.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

bool bears_cursor(const Board& board, Slot slot) {
  return board.tag(slot).status >= Status::kOpen && !board[slot].is(kHidden);
}

// Each once, in unit order.
const std::vector<Slot>& list_cursors(Turn& turn) {
  turn.list(kSelect);
  std::vector<Slot>& cursors = turn.workspace.holders;
  std::sort(cursors.begin(), cursors.end());
  cursors.erase(std::unique(cursors.begin(), cursors.end()), cursors.end());
  return cursors;
}

void mount(Turn& turn, Slot cursor, Slot ground) {
  const bool is_linked = turn.board.tag(ground).link != 0;
  turn.state.notes.set(Notes::key(Topic::kRidden, turn.board[cursor].id),
                       is_linked ? turn.board[ground].id : 0);
}

void step(Turn& turn, Slot cursor, Direction pressed) {
  const Actor who = turn.unit(cursor);
  const Direction way = turn.steered(who, pressed);
  if (turn.is_stuck(who, way)) return;
  const Cell ahead = turn.grid.next(who.cell, way);
  for (const Slot ground : turn.board.at(ahead)) {
    if (!bears_cursor(turn.board, ground)) continue;
    turn.board.move(cursor, ahead);
    turn.board.face(cursor, way);
    return mount(turn, cursor, ground);
  }
}

}  // namespace

void mount_cursors(Turn& turn) {
  const Board& board = turn.board;
  if (!turn.level.has_links()) return;
  for (const Slot cursor : list_cursors(turn)) {
    for (const Slot ground : board.at(board[cursor].cell)) {
      if (ground == cursor || board.tag(ground).link == 0 || !bears_cursor(board, ground)) continue;
      mount(turn, cursor, ground);
      break;
    }
  }
}

void move_cursors(Turn& turn, Input input) {
  const Direction pressed = direction_of(input);
  if (pressed == kNoDirection) return;
  for (const Slot cursor : list_cursors(turn)) step(turn, cursor, pressed);
}

void carry_cursors(Turn& turn) {
  if (!turn.level.has_links()) return;
  Notes& notes = turn.state.notes;
  for (const std::uint32_t id : notes.subjects(Topic::kRidden)) {
    const Notes::Key note = Notes::key(Topic::kRidden, id);
    const Slot cursor = turn.board.find(id), ground = turn.board.find(notes.get(note));
    if (cursor == kNoSlot || ground == kNoSlot || !turn.has(cursor, kSelect)) {
      notes.set(note, 0);
    } else {
      turn.board.move(cursor, turn.board[ground].cell);
    }
  }
}

}  // namespace puzzlehand::baba
