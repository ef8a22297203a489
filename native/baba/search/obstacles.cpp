#include "baba/search/obstacles.hpp"

#include <algorithm>

namespace puzzlehand::baba {

int Obstacles::count(const State& state, Slot player) {
  if (player == kNoSlot) return kMost;
  walks_.draw(state, player);
  spread(state);
  const Board& board = state.board;
  int fewest = kMost;
  for (const Rule* rule : state.rules->giving(kWin)) {
    board.each(Board::row(rule->subject.name),
               [&](Slot slot) { fewest = std::min<int>(fewest, crossed_[board[slot].cell]); });
  }
  // The word has yet to be used, which counts as one more.
  board.each(Board::kWords, [&](Slot slot) {
    if (board[slot].kind != tile_kind(kWin)) return;
    fewest = std::min(fewest, crossed_[board[slot].cell] + 1);
  });
  return fewest;
}

void Obstacles::spread(const State& state) {
  const Grid& grid = state.level->grid;
  crossed_.assign(grid.size(), kMost);
  const auto reach = [&](Cell cell, int crossed) {
    if (crossed >= crossed_[cell] || grid.is_edge(cell)) return;
    crossed_[cell] = static_cast<std::uint8_t>(crossed);
    pending_[crossed].push_back(cell);
  };
  for (const Name noun : walks_.terrain().players()) {
    state.board.each(Board::row(noun), [&](Slot slot) { reach(state.board[slot].cell, 0); });
  }
  for (int crossed = 0; crossed < kMost; ++crossed) {
    while (!pending_[crossed].empty()) {
      const Cell from = pending_[crossed].back();
      pending_[crossed].pop_back();
      for (Direction way = 0; way < 4; ++way) {
        const Cell cell = grid.next(from, way);
        const Ground ground = walks_[cell];
        const bool is_impassable = ground != kFloor && !(ground & kEventful);
        reach(cell, crossed + is_impassable + ((ground & kFirm) != 0));
      }
    }
  }
}

}  // namespace puzzlehand::baba
