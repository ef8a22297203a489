// Puts cells back in unit order, and thins out tall stacks of one kind.
#include "baba/turn/phases.hpp"

namespace puzzlehand::baba {
namespace {

void thin_out(Turn& turn, Cell cell) {
  Board& board = turn.board;
  if (board.height(cell) <= turn.level.stack_limit) return;
  std::vector<int>& counts = turn.workspace.kind_counts;
  counts.resize(std::max<std::size_t>(counts.size(), object_kind(turn.level.vocabulary.size())));
  for (const Slot slot : board.at(cell)) counts[board[slot].kind] = 0;
  for (const Slot slot : board.at(cell)) {
    if (++counts[board[slot].kind] > turn.level.stack_limit && board.tag(slot).link == 0) {
      board.remove(slot);
    }
  }
}

void sort_and_thin_out(Turn& turn) {
  turn.board.each(turn.workspace.shortcuts ? Board::kUntidy : Board::kPresent, [&](Slot slot) {
    const Cell cell = turn.board[slot].cell;
    turn.board.sort(cell);
    thin_out(turn, cell);
  });
}

}  // namespace

void tidy(Turn& turn) {
  turn.forget_power();
  if (!turn.board.none(Board::kUntidy) || !turn.workspace.shortcuts) sort_and_thin_out(turn);
}

}  // namespace puzzlehand::baba
