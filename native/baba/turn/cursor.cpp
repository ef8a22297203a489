// SELECT: a map's cursor walks on paths and open levels, and rides the level that it is on.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

Slot open_level_at(const Turn& turn, Cell cell) {
  for (const Slot slot : turn.board.at(cell)) {
    if (turn.board[slot].is(kLinked) && !turn.board[slot].is(kHidden)) return slot;
  }
  return kNoSlot;
}

}  // namespace

void note_cursors(Turn& turn) {
  if (!turn.level.is_map()) return;
  turn.workspace.cursors_on_icons.clear();
  for (const Slot cursor : turn.list(kSelect)) {
    const Slot icon = open_level_at(turn, turn.board[cursor].cell);
    if (icon != kNoSlot) turn.workspace.cursors_on_icons.emplace_back(cursor, icon);
  }
}

void move_cursors(Turn& turn, Input input) {
  if (!turn.level.is_map()) return;
  for (const auto& [cursor, icon] : turn.workspace.cursors_on_icons) {
    if (turn.has(cursor, kSelect)) turn.board.move(cursor, turn.board[icon].cell);
  }
  const Direction way = direction_of(input);
  if (way == kNoDirection) return;
  turn.list(kSelect);
  std::vector<Slot>& cursors = turn.workspace.holders;
  std::sort(cursors.begin(), cursors.end());
  cursors.erase(std::unique(cursors.begin(), cursors.end()), cursors.end());
  for (const Slot cursor : cursors) {
    const Cell ahead = turn.grid.next(turn.board[cursor].cell, way);
    if (turn.is_stuck(turn.unit(cursor), way)) continue;
    if (!turn.level.is_path(ahead) && open_level_at(turn, ahead) == kNoSlot) continue;
    turn.board.move(cursor, ahead);
    turn.board.face(cursor, way);
  }
}

}  // namespace puzzlehand::baba
